//! The real window, on a virtual display.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use carom::{Headless, Recording};
use carom_scene::{Options, Scene};

use crate::*;

/// A program that is stopped when the test ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Window {
    _carom: Running,
    _server: Running,
    display: String,
    id: String,
}

impl Window {
    fn open(folder: &Folder, density: &str) -> Self {
        Self::of(folder.command("run scene.toml"), "scene", density)
    }

    fn of(mut carom: Command, title: &str, density: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1300x800x24 -nolisten tcp -noreset".split(' '));
        let server = server.stdout(Stdio::piped()).spawn();
        let mut server =
            Running(server.expect("these tests need Xvfb; `cargo xtask test` installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        carom.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", density);
        let carom = Running(carom.spawn().unwrap());
        let mut window = Self { _carom: carom, _server: server, display, id: String::new() };
        window.id = window.titled(&format!("{title}$"));
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// Waits for a window whose title starts so, and gives its id.
    fn titled(&self, start: &str) -> String {
        eventually(&format!("the title is {start}"), || {
            let found = self.xdotool(&format!("search --onlyvisible --name ^{start}"));
            if found.is_empty() { Err(()) } else { Ok(found) }
        })
    }

    fn xdotool(&self, args: &str) -> String {
        let output =
            Command::new("xdotool").args(args.split(' ')).env("DISPLAY", &self.display).output();
        text(&output.unwrap().stdout).trim().to_owned()
    }

    fn resize(&self, width: usize, height: usize) {
        self.xdotool(&format!("windowmove {0} 0 0 windowsize {0} {width} {height}", self.id));
    }

    /// Waits until a screenshot of this size passes the test.
    #[track_caller]
    fn shows(
        &self,
        what: &str,
        (width, height): (usize, usize),
        test: impl Fn(&[u8], [f64; 3]) -> bool,
    ) {
        let grab = format!(
            "-v error -f x11grab -draw_mouse 0 -video_size {width}x{height} -i {} -frames:v 1 -f rawvideo -pix_fmt rgba -",
            self.display
        );
        eventually(what, || {
            let pixels = Command::new("ffmpeg").args(grab.split(' ')).output().unwrap().stdout;
            let ink = ink(&pixels, width);
            test(&pixels, ink).then_some(()).ok_or(ink)
        });
    }
}

#[track_caller]
fn eventually<T, E: std::fmt::Debug>(what: &str, attempt: impl Fn() -> Result<T, E>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(found) => return found,
            Err(last) => {
                assert!(start.elapsed().as_secs() < 30, "it never happened that {what}: {last:?}");
            }
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn is_disc([area, x, y]: [f64; 3], radius: f64, center: (f64, f64)) -> bool {
    (area / (std::f64::consts::PI * radius * radius) - 1.0).abs() < 0.01
        && (x - center.0).hypot(y - center.1) < 0.1
}

#[test]
fn a_fitted_scene_is_scaled_sharply_between_bars() {
    let folder = Folder::new(&BALL.replace("[70, 0]", "[0, 0]"));
    let window = Window::open(&folder, "2");
    window.shows("a dense screen gets twice the pixels", (400, 200), |_, ink| {
        is_disc(ink, 20.0, (40.0, 100.0))
    });
    window.resize(1, 1);
    window.resize(800, 600);
    window.shows("the scene is four times its size", (800, 600), |pixels, _| {
        let (bar, rest) = pixels.split_at(800 * 100 * 4);
        let scene = &rest[..800 * 400 * 4];
        let blurred = scene.iter().step_by(4).filter(|red| (1..255).contains(*red)).count();
        bar.iter().step_by(4).all(|&red| red == 0x11)
            && is_disc(ink(scene, 800), 40.0, (80.0, 200.0))
            && blurred < 300
    });
}

#[test]
fn a_filling_scene_moves_its_walls() {
    let falling = "[world]\ngravity = [4000, 4000]\nbounce = 0\n";
    let window = Window::open(&Folder::new(&format!("resize = 'fill'\n{BALL}{falling}")), "1");
    for (width, height) in [(700, 500), (120, 60)] {
        window.resize(width, height);
        let corner = (width as f64 - 10.0, height as f64 - 10.0);
        window.shows("the ball rests in the corner", (width, height), |_, ink| {
            is_disc(ink, 10.0, corner)
        });
    }
}

#[test]
fn f5_starts_over() {
    // The ball leaves for good after three seconds.
    let window = Window::open(&Folder::new(&format!("{BALL}collide = 'none'")), "1");
    window.shows("the ball is there", (200, 100), |_, [area, ..]| area > 100.0);
    window.shows("the ball has gone", (200, 100), |_, [area, ..]| area == 0.0);
    window.xdotool("key F5");
    window.shows("the ball is back", (200, 100), |_, [area, ..]| area > 100.0);
}

/// The recording so far, once it holds a state from after the last of so many lines of a type.
fn recording(folder: &Folder, count: usize, kind: &str) -> String {
    eventually("the play is recorded", || {
        let text = fs::read_to_string(folder.path("play.jsonl")).unwrap();
        let rest = text.split(kind).skip(count).last().unwrap_or_default();
        if rest.contains("hash") && rest.ends_with('\n') { Ok(text) } else { Err(text) }
    })
}

#[test]
fn real_clicks_score_in_a_resized_chase_and_replay_to_the_same_state() -> carom::Result {
    let folder = Folder::new("");
    let window = Window::of(folder.command("run chase --record play.jsonl"), "Carom", "1");
    window.resize(1000, 600);
    window.shows("the header is scaled between bars", (1000, 600), |pixels, _| {
        [99, 100, 899, 900].map(|x| pixels[4 * (78 * 1000 + x)]) == [0x11, 0x30, 0x30, 0x11]
    });
    // A net of clicks that is finer than the square, until it has caught it twice.
    let net =
        (0..35).map(|n| format!("mousemove {} {} click 1", 200 + n % 7 * 100, 150 + n / 7 * 100));
    let (net, casts) = (net.collect::<Vec<_>>().join(" "), std::cell::Cell::new(0));
    let text = eventually("the score is 2", || {
        window.xdotool(&net);
        casts.update(|casts| casts + 1);
        let text = recording(&folder, 35 * casts.get(), "pointerup");
        let played = Recording::from_bytes(text.as_bytes()).unwrap();
        let score = Headless::replay(chase::new().unwrap(), &played).unwrap().texts().remove(2);
        if score.parse::<u32>().unwrap() >= 2 { Ok(text) } else { Err(score) }
    });
    assert!(text.contains(r#""pointerdown", "x": 80.0, "y": 120.0"#), "{text}");
    let unpressed = text.replace("pointerdown", "pointermove");
    assert!(
        Headless::replay(chase::new()?, &Recording::from_bytes(unpressed.as_bytes())?).is_err()
    );
    Ok(())
}

#[test]
fn real_keys_fly_the_ship_and_replay_to_the_same_state() -> carom::Result {
    let folder = Folder::new("");
    let window = Window::of(folder.command("run ship --record play.jsonl"), "Ship", "1");
    window.xdotool("keydown Right sleep 0.3 keyup Right keydown Up sleep 0.5 keyup Up");
    let played = Recording::from_bytes(recording(&folder, 2, "keyup").as_bytes())?;
    let scene = Scene::read(include_str!("../../demos/ship.toml"), &Options::default())?;
    let replay = Headless::replay(scene, &played)?;
    let ship = crate::demos::body(&replay, "ship");
    assert!(ship.angle().to_degrees() > 0.0 && ship.velocity().length() > 0.0);
    assert!((ship.velocity().unit() - carom::Vec2::polar(1.0, ship.angle())).length() < 1e-9);
    Ok(())
}

#[test]
fn real_keys_work_a_slider_and_replay_to_the_same_value() -> carom::Result {
    let source = format!("{BALL}[[slider]]\nvalue = 'world.bounce'\nstep = 0.001");
    let folder = Folder::new(&source);
    let window = Window::of(folder.command("run scene.toml --record play.jsonl"), "scene", "1");
    window.shows("the slider is drawn", (200, 100), |_, [area, ..]| area > 400.0);
    window.xdotool("key Tab Home Right Right Right");
    let text = recording(&folder, 4, "pointerup");
    let scene = Scene::read(&source, &Options::default())?;
    let shown = Headless::replay(scene, &Recording::from_bytes(text.as_bytes())?)?.texts();
    assert!(shown.contains(&"0.003".into()) && !text.contains("keydown"), "{shown:?} {text}");
    Ok(())
}

#[test]
fn the_gallery_is_picked_from_by_keys_or_pointer() {
    let folder = Folder::new("");
    let window = Window::of(folder.command(""), "Carom", "1");
    window.xdotool(&format!("windowmove {} 0 0", window.id));
    for (action, title) in
        [("mousemove 250 110 click 1", "arena"), ("key Up Right Return", "chase")]
    {
        window.xdotool(action);
        window.titled(title);
        window.xdotool("key Escape");
        window.titled("Carom$");
    }
}

#[test]
fn with_no_audio_device_a_game_says_so_once_and_plays_on() {
    let folder = Folder::new("");
    let mut carom = folder.command("run breakout --record play.jsonl");
    carom.env("ALSA_CONFIG_PATH", folder.path("scene.toml"));
    carom.env("PULSE_SERVER", format!("unix:{}", folder.path("nothing").display()));
    carom.stderr(fs::File::create(folder.path("said.txt")).unwrap());
    let window = Window::of(carom, "Breakout", "1");
    window.xdotool("key space sleep 0.2 key space");
    eventually("it has played for five seconds", || {
        let seconds = Recording::open(folder.path("play.jsonl")).unwrap().seconds();
        if seconds >= 5.0 { Ok(()) } else { Err(seconds) }
    });
    let said = fs::read_to_string(folder.path("said.txt")).unwrap();
    assert!(said.lines().count() == 1 && said.contains("plays on without sound"), "{said}");
}

/// Whether a ball of radius 10 is at this x, and below the timeline nothing else shows.
fn ball_at(x: f64, width: usize) -> impl Fn(&[u8], [f64; 3]) -> bool {
    move |pixels, _| is_disc(ink(&pixels[4 * 50 * width..], width), 10.0, (x, 30.0))
}

fn has_moved(pixels: &[u8], _: [f64; 3]) -> bool {
    ink(&pixels[4 * 50 * 1200..], 1200)[1] > 90.0
}

#[test]
fn a_window_rewinds_steps_and_saves() {
    let folder = Folder::new(
        &BALL
            .replace("[20, 50]", "[20, 80]")
            .replace("[70, 0]", "[60, 0]")
            .replace("[200, 100]", "[1200, 200]"),
    );
    let window = Window::open(&folder, "1");
    window.shows("it plays", (1200, 120), has_moved);
    window.xdotool(&format!("key F8 mousemove --window {} 30 20 click 1", window.id));
    window.shows("the timeline goes back to the start", (1200, 120), ball_at(20.0, 1200));
    window.xdotool("key F9 F9 F9 F9 F9 F9 F9 F7 F7");
    window.shows("it has gone five steps", (1200, 120), ball_at(25.0, 1200));
    window.xdotool("key F3");
    let saved = eventually("a picture is saved", || carom::Image::open(folder.path("carom.png")));
    assert!(is_disc(ink(saved.rgba(), 1200), 10.0, (25.0, 80.0)));
    window.xdotool("key F8");
    window.shows("it plays on", (1200, 120), has_moved);
    window.xdotool("key F4");
    let gif = eventually("a GIF is saved", || fs::File::open(folder.path("carom.gif")));
    assert!(gif::Decoder::new(gif).unwrap().into_iter().count() >= 25);
}

#[test]
fn a_watched_scene_reloads_and_outlives_a_mistake() {
    let still = |x: u32| {
        BALL.replace("[20, 50]", &format!("[{x}, 80]"))
            .replace("[70, 0]", "[0, 0]")
            .replace("[200, 100]", "[400, 300]")
    };
    let folder = Folder::new(&still(20));
    let window = Window::of(folder.command("run scene.toml --watch"), "scene", "1");
    window.shows("it plays", (400, 120), ball_at(20.0, 400));
    fs::write(folder.path("scene.toml"), still(90)).unwrap();
    window.shows("it reloads", (400, 120), ball_at(90.0, 400));
    fs::write(folder.path("scene.toml"), still(20) + "bounse = 1").unwrap();
    window.shows("the mistake shows", (400, 300), |pixels, _| {
        pixels.chunks(4).any(|pixel| pixel[0] > 110 && pixel[1] < 40)
    });
    window.shows("the good scene stays", (400, 120), ball_at(90.0, 400));
    fs::write(folder.path("new"), still(150)).unwrap();
    fs::rename(folder.path("new"), folder.path("scene.toml")).unwrap();
    window.shows("a save by renaming clears the mistake", (400, 300), ball_at(150.0, 400));
}

#[test]
fn a_watched_scene_sees_a_picture_that_is_made_after_it_is_named() {
    let folder = Folder::new(
        "size = [400, 300]\n[[body]]\ncircle = 50\nposition = [200, 60]\nimage = 'late.png'",
    );
    let mut carom = folder.command("run scene.toml --watch");
    carom.stderr(fs::File::create(folder.path("said.txt")).unwrap());
    let window = Window::of(carom, "scene", "1");
    assert!(fs::read_to_string(folder.path("said.txt")).unwrap().contains("late.png"));
    folder.succeed("render gravity -o late.png --set background=blue");
    window.shows("the picture shows", (400, 120), |pixels, _| {
        pixels[4 * (60 * 400 + 200)..][..3] == [0, 0, 255]
    });
}

#[test]
fn a_game_reads_a_save_of_format_1_and_keeps_its_best_score_there() {
    let (folder, name) = (Folder::new(""), "carom/carom-cavern.save.json");
    fs::create_dir(folder.path("carom")).unwrap();
    fs::write(folder.path(name), include_str!("../kept/carom-cavern.save.json")).unwrap();
    let mut carom = folder.command("run cavern --record play.jsonl");
    carom.env("XDG_DATA_HOME", folder.path(""));
    let window = Window::of(carom, "Cavern", "1");
    window.xdotool("keydown Right");
    eventually("it has saved a better score", || {
        let file: serde_json::Value =
            serde_json::from_slice(&fs::read(folder.path(name)).unwrap()).unwrap();
        let best: u32 = file["values"]["best"].as_str().unwrap().parse().unwrap();
        if best >= 20 && file["values"]["name"] == "Zoë" { Ok(()) } else { Err(file) }
    });
    let recording = fs::read_to_string(folder.path("play.jsonl")).unwrap();
    assert!(recording.contains(r#""saved": [["best","10"],["name","Zoë"]]"#), "{recording}");
}

/// Plays a still ball with `--gpu`, and gives what the command has said so far.
fn on_the_gpu(folder: &Folder, settings: &[(&str, &str)]) -> (Window, impl Fn() -> String) {
    let (mut carom, said) = (folder.command("run scene.toml --gpu"), folder.path("said.txt"));
    carom.envs(settings.iter().copied()).stderr(std::fs::File::create(&said).unwrap());
    let window = Window::of(carom, "scene", "1");
    window.shows("the ball is there", (200, 100), |_, ink| is_disc(ink, 10.0, (20.0, 50.0)));
    (window, move || std::fs::read_to_string(&said).unwrap())
}

#[test]
fn the_gpu_follows_any_resize_and_leaves_a_vast_window_to_the_processor() {
    let folder = Folder::new(&BALL.replace("[70, 0]", "[0, 0]"));
    let (window, said) = on_the_gpu(&folder, &[]);
    let is_between_bars = |pixels: &[u8], _| {
        let (bar, rest) = pixels.split_at(800 * 100 * 4);
        bar.iter().step_by(4).all(|&red| red == 0x11)
            && is_disc(ink(&rest[..800 * 400 * 4], 800), 40.0, (80.0, 200.0))
    };
    for (width, height) in [(1, 1), (1200, 3), (333, 777), (800, 600)] {
        window.resize(width, height);
    }
    window.shows("the scene is four times its size", (800, 600), is_between_bars);
    assert!(!said().contains("the processor"), "{}", said());

    window.resize(32_767, 100);
    eventually("it falls back", || {
        said().contains("the processor will draw").then_some(()).ok_or_else(&said)
    });
    window.resize(800, 600);
    window.shows("the processor draws the same", (800, 600), is_between_bars);
    assert_eq!(said().matches("the processor").count(), 1, "{}", said());
}

#[test]
fn with_no_gpu_it_says_so_in_one_line_and_plays() {
    let folder = Folder::new(&BALL.replace("[70, 0]", "[0, 0]"));
    let (_window, said) = on_the_gpu(&folder, &[("VK_ICD_FILENAMES", "none.json")]);
    assert_eq!(
        said(),
        "Warning: no GPU with Vulkan, Metal or Direct3D 12 was found, so the processor will draw.\n"
    );
}
