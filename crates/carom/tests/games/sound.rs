use carom::Cue;
use carom_sound::Mixer;

use crate::*;

/// A sound's first second at 48 kHz.
fn heard(sound: Sound) -> Vec<[f32; 2]> {
    let mut mixer = Mixer::new(48_000);
    mixer.cue(Cue::Play(sound));
    (0..48_000).map(|_| mixer.frame()).collect()
}

/// The waves and the peak on one side.
fn measure(frames: &[[f32; 2]], side: usize) -> (usize, f32) {
    let levels: Vec<f32> = frames.iter().map(|frame| frame[side]).collect();
    let clear: Vec<bool> = levels.iter().filter(|n| n.abs() > 0.01).map(|n| *n > 0.0).collect();
    let waves = clear.windows(2).filter(|pair| pair[0] && !pair[1]).count();
    (waves, levels.into_iter().fold(0.0, f32::max))
}

#[test]
fn a_test_reads_the_sounds_that_were_played() -> carom::Result {
    const BEEP: Sound = Sound::tone(Wave::Sine, 440.0, 0.1);
    let mut play = Headless::new(probe(|step| match step.input.click() {
        Some(_) => step.play(&BEEP.volume(0.5)),
        None if step.input.pressed(Key::S) => step.stop(&BEEP),
        None => {}
    }))?;
    play.click((1, 1)).click((1, 1)).advance(0.5)?.press(Key::S).step()?;
    assert_eq!((play.times_played(&BEEP), play.cues().last()), (2, Some(&Cue::Stop(BEEP))));
    Ok(())
}

#[test]
fn a_tone_has_its_pitch_length_and_side() {
    for wave in [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw] {
        let frames = heard(Sound::tone(wave, 200.0, 1.0).pitch(2.0).pan(1.0));
        assert!(measure(&frames[..12_000], 1).0.abs_diff(100) <= 1, "{wave:?}");
        assert_eq!((measure(&frames, 0).1, measure(&frames[24_000..], 1).1), (0.0, 0.0));
    }
}

#[test]
fn a_loop_lasts_until_it_is_stopped() {
    let (hum, mut mixer) = (Sound::tone(Wave::Sine, 100.0, 0.1).looped(), Mixer::new(8000));
    mixer.cue(Cue::Play(hum.clone()));
    let before: Vec<_> = (0..8000).map(|_| mixer.frame()).collect();
    mixer.cue(Cue::Stop(hum));
    let after: Vec<_> = (0..8000).map(|_| mixer.frame()).collect();
    assert!(measure(&before[7000..], 0).1 > 0.1 && measure(&after[100..], 0).1 == 0.0);
}

#[test]
fn files_sound_the_same_however_they_were_saved() -> carom::Result {
    let source = "aevalsrc=0.5*sin(2*PI*440*t)|0.25*sin(2*PI*220*t):d=0.5";
    for (options, name) in [
        ("", "a.wav"),
        ("-c:a pcm_u8 -ar 22050", "a.wav"),
        ("-c:a pcm_s24le -ar 96000", "a.wav"),
        ("-c:a pcm_f32le", "a.wav"),
        ("-c:a pcm_s32le -ac 2 -rf64 always", "a.wav"),
        ("-c:a pcm_f64le", "a.wav"),
        // As into a pipe, where the length can't be written afterwards.
        ("-seekable 0", "a.wav"),
        ("-c:a libvorbis", "a.ogg"),
    ] {
        let sound = Sound::from_bytes(&made_by_ffmpeg(source, options, name))?;
        assert!((sound.seconds() - 0.5).abs() < 0.001, "{options}: {}", sound.seconds());
        let frames = heard(sound);
        for (side, waves, peak) in [(0, 220, 0.5), (1, 110, 0.25)] {
            let found = measure(&frames, side);
            assert!(
                found.0.abs_diff(waves) <= 1 && (found.1 - peak).abs() < 0.04,
                "{options}: {found:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_chunk_of_odd_length_is_passed_over_with_or_without_its_padding() -> carom::Result {
    let wav = made_by_ffmpeg("sine=d=0.1", "", "a.wav");
    for note in [&b"note\x03\0\0\0abc\0"[..], b"note\x03\0\0\0abc"] {
        let noted = Sound::from_bytes(&[&wav[..12], note, &wav[12..]].concat())?;
        assert!(heard(noted) == heard(Sound::from_bytes(&wav)?));
    }
    Ok(())
}

#[test]
fn three_bytes_in_a_sample_of_four_are_as_loud_as_two() -> carom::Result {
    let wav = |width: u8, bits: u8, sample: &[u8]| {
        let format = [1, 0, 1, 0, 0x80, 0xbb, 0, 0, 0, 0, 0, 0, width, 0, bits, 0];
        let start = [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], b"data\0\0\0\0"].concat();
        Sound::from_bytes(&[start, sample.repeat(100)].concat())
    };
    for sound in [wav(2, 16, &[0, 0x40])?, wav(4, 24, &[0, 0, 0x40, 0])?] {
        assert_eq!(heard(sound)[50], [0.5; 2]);
    }
    Ok(())
}

#[test]
fn an_ogg_has_its_own_length_to_the_frame() -> carom::Result {
    for frames in [100, 2205, 44_100, 100_001] {
        let options = format!("-af atrim=end_sample={frames} -c:a libvorbis");
        let sound = Sound::from_bytes(&made_by_ffmpeg("sine=r=44100:d=3", &options, "a.ogg"))?;
        assert_eq!((sound.seconds() * 44_100.0).round(), f64::from(frames));
    }
    Ok(())
}

#[test]
fn a_file_that_is_no_sound_is_refused() {
    let wav = made_by_ffmpeg("sine=d=0.1", "", "a.wav");
    let packed = made_by_ffmpeg("sine=d=0.1", "-c:a adpcm_ms", "a.wav");
    for bytes in [&b""[..], b"ID3", b"OggS nonsense", &wav[..30], &wav[..wav.len() / 2], &packed] {
        assert!(Sound::from_bytes(bytes).unwrap_err().to_string().starts_with("it isn't"));
    }
}
