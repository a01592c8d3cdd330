use std::fs;

use carom::{Recording, Stick};

use crate::*;

/// A dot that wanders at random, and jumps to each click. It goes wrong from a time on.
struct Wanderer {
    at: Vec2,
    wrong_from: f64,
}

const SOUND: Wanderer = Wanderer { at: Vec2::ZERO, wrong_from: f64::INFINITY };

impl Game for Wanderer {
    fn update(&mut self, step: &mut Step) -> carom::Result {
        self.at = step.input.click().unwrap_or(self.at) + step.random.direction();
        self.at += step.input.arrows() * if step.time < self.wrong_from { 1.0 } else { 2.0 };
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.at, 5.0);
    }
}

/// A play's file, and where it ended.
fn recorded() -> (Vec<u8>, Headless<Wanderer>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut play = Headless::with_seed(SOUND, u64::MAX).unwrap();
    play.record(file.path()).unwrap().click((100.1, 200.0 / 3.0)).advance(0.7).unwrap();
    play.hold(Key::Right).type_text("é\"\n").advance(2.3).unwrap();
    (fs::read(file.path()).unwrap(), play)
}

#[test]
fn a_replay_is_the_same_to_the_bit() -> carom::Result {
    let (bytes, play) = recorded();
    let replay = Headless::replay(SOUND, &Recording::from_bytes(&bytes)?)?;
    assert_eq!((replay.game().at, replay.state_hash()), (play.game().at, play.state_hash()));
    Ok(())
}

#[test]
fn a_replay_that_goes_differently_says_when() -> carom::Result {
    let changed = Wanderer { wrong_from: 1.7, ..SOUND };
    let error = Headless::replay(changed, &Recording::from_bytes(&recorded().0)?).err().unwrap();
    assert!(error.to_string().contains("between 1.50 s and 2.00 s"), "{error}");
    Ok(())
}

#[test]
fn a_recording_cut_anywhere_plays_up_to_its_last_whole_line() -> carom::Result {
    let (bytes, _) = recorded();
    for end in 0..bytes.len() {
        let whole = bytes[..=end].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let cut = Recording::from_bytes(&bytes[..end])?;
        assert_eq!(cut.seconds(), Recording::from_bytes(&bytes[..whole])?.seconds());
        Headless::replay(SOUND, &cut)?;
    }
    Ok(())
}

/// This is the format as it was first released, so it must always read the same.
#[test]
fn every_kind_of_line_is_read_and_written_back() -> carom::Result {
    let text = r#"{"t": 0.0, "type": "pointermove", "x": 1.5, "y": 2.0}
{"t": 0.0, "type": "pointerdown", "x": 1.5, "y": 2.0, "pointerId": 3, "button": 2}
{"t": 0.0, "type": "pointerup", "x": 1.5, "y": 2.0}
{"t": 0.0, "type": "pointerleave"}
{"t": 0.0, "type": "wheel", "deltaX": 0.0, "deltaY": 100.0}
{"t": 0.0, "type": "keydown", "code": "ArrowUp"}
{"t": 0.0, "type": "keyup", "code": "KeyW"}
{"t": 0.0, "type": "text", "data": "z"}
{"t": 0.0, "type": "paddown", "pad": 1, "button": 0}
{"t": 0.0, "type": "padup", "pad": 0, "button": 9}
{"t": 0.0, "type": "padmove", "pad": 0, "stick": 1, "x": -1.0, "y": 0.5}
{"t": 0.0, "type": "blur"}
{"t": 0.0, "type": "focus"}
"#;
    let at = Vec2::new(1.5, 2.0);
    let events = [
        Event::PointerMove { id: 0, at },
        Event::PointerDown { id: 3, at, button: Mouse::Right },
        Event::PointerUp { id: 0, at, button: Mouse::Left },
        Event::PointerLeave { id: 0 },
        Event::Wheel((0, 100).into()),
        Event::KeyDown(Key::Up),
        Event::KeyUp(Key::W),
        Event::Text("z".into()),
        Event::PadDown { player: 1, button: Pad::South },
        Event::PadUp { player: 0, button: Pad::Start },
        Event::PadMove { player: 0, stick: Stick::Right, to: (-1.0, 0.5).into() },
        Event::Blur,
        Event::Focus,
    ];
    let mut replay = Headless::replay(probe(|_| {}), &Recording::from_bytes(text.as_bytes())?)?;
    assert_eq!(replay.step()?.game().steps[0].input.events(), events);

    let (file, mut play) = (tempfile::NamedTempFile::new()?, Headless::new(probe(|_| {}))?);
    events.into_iter().fold(play.record(file.path())?, Headless::send).step()?;
    assert!(fs::read_to_string(file.path())?.contains(text));
    Ok(())
}

#[test]
fn an_event_acts_from_the_first_step_at_or_after_its_time() -> carom::Result {
    let text = "\u{feff}{\"t\": 0.101, \"type\": \"keyup\", \"code\": \"Space\"}\r\n\r\n\
                {\"t\": 0.05, \"type\": \"keydown\", \"code\": \"Space\"}";
    let mut play = Headless::replay(probe(|_| {}), &Recording::from_bytes(text.as_bytes())?)?;
    let steps = play.advance(1.0)?.game().steps.iter().enumerate();
    let held: Vec<usize> =
        steps.filter(|(_, s)| s.input.held(Key::Space)).map(|(n, _)| n).collect();
    assert_eq!(held, [3, 4, 5, 6]);
    Ok(())
}

#[test]
fn a_wrong_line_is_named() {
    for (line, words) in [
        (r#"{"t": 1, "type": "keydown", "code": "w"}"#, "line 2: `code` is \"w\""),
        (r#"{"t": -1, "type": "blur"}"#, "line 2: `t`"),
        (r#"{"t": 1, "type": "pointerdown", "x": 1}"#, "line 2: `y` is missing"),
        (r#"{"format": 2.0}"#, "upgrade"),
        ("t = 1", "line 2: it must be one JSON object"),
    ] {
        let error = Recording::from_bytes(format!("\n{line}\n").as_bytes()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
