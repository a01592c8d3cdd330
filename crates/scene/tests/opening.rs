//! A scene in a program.

use carom::ErrorKind;
use carom::prelude::*;
use carom_scene::Scene;

#[test]
fn a_program_opens_a_scene_with_its_pictures_and_reads_it() -> carom::Result {
    let folder = tempfile::tempdir()?;
    Headless::new(World::new(4.0, 4.0))?.save_picture(folder.path().join("dot.png"))?;
    let (path, text) = (
        folder.path().join("drop.toml"),
        "\u{feff}world.gravity = [0, 8]\r\n[[body]]\r\nname = 'ball'\r\ncircle = 9\r\nimage = 'dot.png'\r\n",
    );
    std::fs::write(&path, text)?;
    let mut play = Headless::new(Scene::open(&path)?)?;
    let scene = play.advance(2.0)?.game_mut();
    assert_eq!((scene.settings().title.as_str(), scene.body("bell")), ("drop", None));
    assert!((scene.get("ball.y - 240")? - 16.0).abs() < 1e-9);
    assert!((scene.world().body(scene.body("ball").unwrap()).speed() - 16.0).abs() < 1e-9);
    assert_eq!(scene.get("bell.y").unwrap_err().kind(), ErrorKind::Malformed);

    std::fs::write(&path, text.replace("circle", "circel"))?;
    let error = Scene::open(&path).unwrap_err();
    assert!(error.to_string().contains("drop.toml: line ") && error.kind() == ErrorKind::Malformed);
    assert_eq!(Scene::open(folder.path().join("no.toml")).unwrap_err().kind(), ErrorKind::NotFound);
    Ok(())
}
