//! The sound of MP4 and WebM films, as `ffmpeg` decodes it.

use carom::prelude::*;

use crate::*;

const RATE: f64 = 48_000.0;
const TONE: Sound = Sound::tone(Wave::Sine, 440.0, 0.25).looped();

/// Plays [`TONE`] from one step to another. Its own time runs slow, which its sounds mustn't heed.
struct Hum([u32; 2], u32);

impl Game for Hum {
    fn settings(&self) -> Settings {
        Settings::new(32.0, 32.0).with_background(Color::TRANSPARENT)
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        step.set_time_scale(0.5);
        match self.0.map(|at| at == self.1) {
            [true, _] => step.play(&TONE),
            [_, true] => step.stop(&TONE),
            _ => {}
        }
        self.1 += 1;
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn samples(folder: &Folder, name: &str) -> Vec<f32> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(folder.path(name));
    let bytes = ffmpeg.args("-ac 1 -ar 48000 -f f32le -".split(' ')).output().unwrap().stdout;
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

/// When the sound starts and ends, and its hertz.
fn heard(samples: &[f32]) -> [f64; 3] {
    let loud: Vec<_> = samples.iter().enumerate().filter(|(_, level)| level.abs() > 0.05).collect();
    let [start, end] = [loud[0].0, loud[loud.len() - 1].0].map(|sample| sample as f64 / RATE);
    let turns = loud.windows(2).filter(|pair| pair[0].1 * pair[1].1 < 0.0).count();
    [start, end, turns as f64 / 2.0 / (end - start)]
}

fn probe(folder: &Folder, name: &str, entries: &str) -> Vec<String> {
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args(["-v", "error", "-of", "default=nw=1:nk=1", "-show_entries", entries]);
    text(&ffprobe.arg(folder.path(name)).output().unwrap().stdout)
        .lines()
        .map(String::from)
        .collect()
}

#[track_caller]
fn assert_tone(samples: &[f32], start: f64, end: f64) {
    let found @ [from, to, hertz] = heard(samples);
    // A stopped sound takes 10 ms to fade.
    assert!((from - start).abs() < 0.003 && (-0.003..0.012).contains(&(to - end)), "{found:?}");
    assert!((hertz - 440.0).abs() < 4.0, "{found:?}");
}

#[test]
fn a_tone_is_at_its_time_and_pitch_at_any_frame_rate() {
    let folder = Folder::new("");
    for (name, codecs) in [("x.mp4", ["h264", "aac"]), ("x.webm", ["vp9", "opus"])] {
        // At one frame a second, all of it comes after the last frame's moment.
        for fps in [1.0, 25.0] {
            Film::new().seconds(2.0).fps(fps).save(Hum([75, 105], 0), folder.path(name)).unwrap();
            assert_eq!(probe(&folder, name, "stream=codec_name"), codecs);
            assert_tone(&samples(&folder, name), 1.25, 1.75);
        }
    }
}

#[test]
fn a_sound_that_began_before_the_film_is_heard_from_midway() {
    let folder = Folder::new("");
    let film = Film::new().start(10.0).seconds(1.0).fps(10.0);
    film.save(Hum([6, 630], 0), folder.path("x.webm")).unwrap();
    assert_tone(&samples(&folder, "x.webm"), 0.0, 0.5);
    assert_eq!(probe(&folder, "x.webm", "stream_tags=alpha_mode"), ["1"]);
}

#[test]
fn the_sound_is_as_long_as_the_picture_whether_it_ends_early_or_plays_on() {
    let folder = Folder::new("");
    // 1.23 s at 10 frames a second is 12 frames.
    let film = || Film::new().seconds(1.23).fps(10.0);
    for end in [12, 600] {
        film().save(Hum([0, end], 0), folder.path("x.mp4")).unwrap();
        assert_eq!(probe(&folder, "x.mp4", "stream=duration"), ["1.200000"; 2]);
        film().save(Hum([0, end], 0), folder.path("x.webm")).unwrap();
        assert_eq!(samples(&folder, "x.webm").len(), 57_600);
    }
}

#[test]
fn a_scene_has_a_sound_track_only_if_the_film_holds_a_sound() {
    let folder = Folder::new(&format!("{BALL}[[rule]]\nwhen = 'time > 1.005'\nsound = 'beep'"));
    for (start, streams) in [(0.0, &["video"][..]), (0.75, &["video", "audio"]), (3.0, &["video"])]
    {
        folder.succeed(&format!("render scene.toml -o {start}.mp4 --seconds 0.5 --start {start}"));
        assert_eq!(probe(&folder, &format!("{start}.mp4"), "stream=codec_type"), streams);
    }
    assert!((heard(&samples(&folder, "0.75.mp4"))[0] - 0.25).abs() < 0.003);
    assert_eq!(folder.files(), ["0.75.mp4", "0.mp4", "3.mp4", "scene.toml"]);
}
