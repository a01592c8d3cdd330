//! Which scenes the light web player may have.

use super::*;

const BALL: &str = "[[body]]\nname = 'ball'\ncircle = 9\n";
const BOX: &str = "[[body]]\nrect = [9, 9]\n";
const WEDGE: &str = "[[body]]\npolygon = [[0, 0], [9, 0], [0, 9]]\n";

fn feature(text: &str) -> Option<&'static str> {
    Scene::read(text, &Options::default()).unwrap().feature()
}

#[test]
fn a_scene_that_stays_on_parabolas_needs_no_feature() {
    for text in [
        format!("world.walls = 'wrap'\n{BALL}turns = true\nspin = 9\narrows = ['velocity']"),
        format!("{BALL}count = 9\ncollide = 'walls'\n{BOX}count = 9\nposition = 'scatter'"),
        format!("{BOX}{WEDGE}fixed = true\nposition = [9, 9]\n{WEDGE}spin = 9\ncollide = 'none'"),
        format!("{BALL}[[text]]\ntext = '{{ball.angle}}'\n[[slider]]\nvalue = 'ball.friction'"),
    ] {
        assert_eq!(feature(&text), None, "{text}");
    }
}

#[test]
fn a_scene_that_may_leave_them_needs_smooth() {
    for text in [
        format!("{BALL}drag = {{ any = [0, 1] }}"),
        format!("world.attraction = 1\n{BALL}"),
        format!("{BALL}[[slider]]\nvalue = 'ball.drag'"),
        format!("{BALL}[[slider]]\nvalue = 'world.attraction'"),
        format!("{BALL}[[slider]]\nvalue = 'world.electric.x'"),
        format!("{BALL}[[plot]]\nvalues = [{{ value = 'ball.grip' }}]"),
        format!("{BALL}arrows = ['normal']"),
        format!("{BALL}arrows = ['acceleration']"),
        format!("{BALL}axis = 'x'"),
        format!("{BALL}turns = true\ntorque = 1"),
        format!("{BOX}angle = 9"),
        format!("{BOX}turns = true"),
        format!("{BOX}[[slider]]\nvalue = 'body1.angle'"),
        format!("{WEDGE}collide = 'walls'"),
        format!(
            "joint = [{{ kind = 'rod', bodies = ['body1', 'body2'] }}]\n{BOX}{BOX}position = [9, 9]"
        ),
        "[[body]]\ncurve = [[0, 0], [9, 9]]".to_owned(),
        format!("{BALL}count = 2"),
        format!("{BALL}velocity = ['2 * 3', 0]"),
        format!("{BALL}force = [1, 0]"),
        format!("{BALL}[[text]]\ntext = '{{ball.x - 2}}'"),
        format!("{BALL}[[text]]\nshow.if = 'ball.x'"),
        format!("{BALL}[[plot]]\nvalues = ['wall.hits']"),
        format!("{BALL}[[slider]]\nvalue = 'ball.velocity.angle'"),
        format!("{BALL}[[slider]]\nvalue = 'ball.x'\nrestart = false"),
        format!("{BALL}[[rule]]\nat = 1"),
        "view.scale = 1e9".to_owned(),
        "variables = {}".to_owned(),
        "theme = 'light'".to_owned(),
        "view.origin = [9, 9]".to_owned(),
        "world.stroke = 'red'".to_owned(),
        "[[text]]\nmath = 'x'".to_owned(),
        "[[plot]]\nvalues = ['time']\nunit = 's'".to_owned(),
        "[[slider]]\nvalue = 'world.bounce'\nunit = '%'".to_owned(),
        format!("{BALL}trail = {{ fade = false }}"),
        format!("{BALL}arrows = ['net']"),
        format!("{BALL}{BOX}fixed = true\ncollide = {{ any = ['none', 'all'] }}"),
        format!("world.walls = {{ left = 'Wrap', right = 'Wrap' }}\n{BOX}count = 2"),
    ] {
        assert_eq!(feature(&text), Some("smooth"), "{text}");
    }
    assert_eq!(feature(&format!("world.solver = 'rigid'\n{BALL}count = 2")), Some("rigid"));
}

#[test]
fn a_value_from_outside_the_file_counts() {
    let mut options = Options::default();
    options.overrides.push(("ball.drag".into(), "1".into()));
    assert_eq!(Scene::read(BALL, &options).unwrap().feature(), Some("smooth"));
}
