//! Saves and data files, as a test meets them. `runtime` has rewinds, and `cli` the real file.

use carom::{ErrorKind, Recording};

use crate::*;

struct Saver(&'static str, fn(&mut Step) -> carom::Result);

impl Game for Saver {
    fn settings(&self) -> Settings {
        Settings::default().with_saves(self.0)
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        self.1(step)
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn doubler() -> Saver {
    Saver("doubler", |step| {
        let number: f64 = step.load("number")?.unwrap_or(0.1);
        step.random = Random::new(number.to_bits());
        step.erase("old")?;
        step.save("number", 2.0 * number)
    })
}

#[test]
fn a_play_starts_from_what_another_saved_and_its_recording_holds_that() -> carom::Result {
    let mut first = Headless::with_saves(doubler(), [("old", "x"), ("name", "Zoë \"Z\"\n")])?;
    assert_eq!(first.step()?.saves(), [("name", "Zoë \"Z\"\n"), ("number", "0.2")]);
    let (mut second, file) =
        (Headless::with_saves(doubler(), first.saves())?, tempfile::NamedTempFile::new()?);
    second.record(file.path())?.step()?.step()?;
    let replay = Headless::replay(doubler(), &Recording::open(file.path())?)?;
    assert_eq!(replay.saves(), [("name", "Zoë \"Z\"\n"), ("number", "0.8")]);

    let text = std::fs::read_to_string(file.path())?.replace("\"0.2\"", "\"0.3\"");
    let changed = Headless::replay(doubler(), &Recording::from_bytes(text.as_bytes())?);
    assert_eq!(changed.err().map(|error| error.kind()), Some(ErrorKind::Diverged));
    Ok(())
}

#[test]
fn a_wrong_use_of_saves_is_named() {
    let refusal = |game: Saver| {
        let play = Headless::with_saves(game, [("name", "Ada")]);
        play.and_then(|mut play| play.step().map(drop)).unwrap_err().to_string()
    };
    assert!(refusal(Saver("../up", |_| Ok(()))).contains("\"../up\"; it must be"));
    assert!(
        refusal(Saver("a", |step| step.load::<u32>("name").map(drop))).contains("`name` isn't")
    );
    assert!(
        refusal(Saver("a", |step| step.save("big", "x".repeat(1_000_000)))).contains("megabyte")
    );
    let many = |step: &mut Step| (0..1000).try_for_each(|n| step.save(&n.to_string(), n));
    assert!(refusal(Saver("a", many)).contains("`999`"));
    assert!(refusal(Saver("a", |step| step.save("zero", '\0'))).contains("U+0000"));
    let unnamed =
        |step: &mut Step| assert!(step.save("a", 1).is_err() && step.load::<u8>("a").is_err());
    assert_eq!(Headless::new(probe(unnamed)).unwrap().step().unwrap().game().steps.len(), 1);
}

#[test]
fn a_data_file_reads_the_same_however_it_was_saved() -> carom::Result {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, "\u{feff}é\r\nb\r\n")?;
    assert_eq!((&*carom::read_text(&file)?, carom::read_bytes(&file)?.len()), ("é\nb\n", 10));
    std::fs::write(&file, b"\xff\xfea\0")?;
    assert_eq!(carom::read_text(&file).unwrap_err().kind(), ErrorKind::Malformed);
    assert_eq!(Image::open(&file).unwrap_err().kind(), ErrorKind::Malformed);
    let missing = carom::read_text("no/such.txt").unwrap_err();
    assert!(missing.kind() == ErrorKind::NotFound && missing.to_string().contains("no/such.txt"));
    Ok(())
}
