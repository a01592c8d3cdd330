use crate::*;

fn pixel(play: &mut Play, x: u32, y: u32) -> Color {
    play.picture().unwrap().pixel(x, y).unwrap()
}

#[test]
fn a_lesson_in_metres_looks_as_it_does_in_pixels() -> carom::Result {
    let look = "bounce = 0.8\nfill = 'red'\nstroke = 'black'\narrows = ['velocity']\ntrail = 1\n\
                [[text]]\ntext = 'Up'\n";
    let mut metres = play(&format!(
        "view = {{ scale = 100, y = 'up' }}\n[world]\ngravity = [0, -9.8]\nwalls = {{ top = 'none' }}\n\
         [[body]]\ncircle = 0.2\nposition = [1, 4]\nvelocity = [2, 5]\n{look}position = [3, 1]"
    ));
    let mut pixels = play(&format!(
        "[world]\ngravity = [0, 980]\nwalls = {{ top = 'none' }}\n\
         [[body]]\ncircle = 20\nposition = [100, 80]\nvelocity = [200, -500]\n{look}position = [300, 380]"
    ));
    let (a, b) = (metres.advance(2.0)?.picture()?, pixels.advance(2.0)?.picture()?);
    let worst = a.rgba().iter().zip(b.rgba()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst < Some(16), "{worst:?}");
    let rested = body(metres.advance(20.0)?, 0);
    assert_eq!((rested.position().y, rested.velocity().y), (0.2, 0.0));
    Ok(())
}

#[test]
fn a_path_replaces_the_shape_and_turns_with_it() {
    let path = "path = 'M0 -5 h60 v10 h-60 z'\nangle = 90\nfill = 'red'";
    let mut play = play(&format!("[[body]]\ncircle = 20\n{path}"));
    assert_eq!(
        [pixel(&mut play, 320, 290), pixel(&mut play, 330, 240)],
        [Color::RED, Color::WHITE]
    );
}

#[test]
fn frames_are_read_from_beside_the_scene_and_follow_time_or_distance() -> carom::Result {
    let folder = tempfile::tempdir()?;
    let strip = "size = [40, 20]\nbackground = 'red'\n\
                 [[body]]\nrect = [20, 20]\nposition = [30, 10]\nfill = 'blue'";
    play(strip).save_picture(folder.path().join("strip.png"))?;
    let mut options = Options::default();
    options.folder = folder.path().into();
    let colors = |pace: &str| {
        let body =
            "[[body]]\nrect = [200, 200]\nvelocity = [-10, 0]\nimage = 'strip.png'\nframes = 2";
        let scene = Scene::read(&format!("{body}\nframe_rate = {pace}"), &options).unwrap();
        let mut play = Headless::new(scene).unwrap();
        [0.25, 0.5, 0.5].map(|seconds| pixel(play.advance(seconds).unwrap(), 320, 240))
    };
    assert_eq!(colors("2"), [Color::RED, Color::BLUE, Color::RED]);
    assert_eq!(colors("{ roll = 20 }"), [Color::BLUE, Color::BLUE, Color::RED]);
    Ok(())
}

#[test]
fn a_wrong_look_says_why() {
    let with = |keys: &str| format!("[[body]]\ncircle = 5\n{keys}");
    refuses(&with("image = 'missing.png'"), &["`body1.image`", "missing.png"]);
    refuses(&with("image = 'carom:ball'\nframes = 3"), &["doesn't divide"]);
    refuses(&with("frames = 3"), &["has no `image`"]);
    refuses(&with("path = 'M0 0 L'"), &["`body1.path`"]);
    refuses("view = { scale = 0 }", &["`view.scale`"]);
}
