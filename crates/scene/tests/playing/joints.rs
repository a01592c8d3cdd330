//! Joints, from a scene file.

use super::*;

const HOOK: &str = "[world]
gravity = [0, 720]
[[body]]
name = 'hook'
circle = 5
position = [320, 50]
fixed = true
[[body]]
name = 'ball'
circle = 10
mass = 2
position = [320, 150]
[[joint]]
bodies = ['hook', 'ball']
";

/// Masses of 3 and 2, which gravity moves at 144 px/s².
const ATWOOD: &str = "world.gravity = [0, 720]
body = [
    { name = 'a', rect = [20, 20], position = [280, 300], mass = 3 },
    { name = 'b', rect = [20, 20], position = [360, 300], mass = 2 },
]
[[joint]]
name = 'cord'
kind = 'pulley'
bodies = ['a', 'b']
stroke = 'red'
";
const OVER: &str = "over = [[280, 100], [360, 100]]\n";
const GRAB: &str = "\n[[control]]\nkind = 'grab'";

/// The hook and the ball with this joint, under each solver.
fn under_both(joint: &str) -> [Play; 2] {
    let solvers = ["[world]", "[world]\nsolver = 'rigid'"];
    solvers.map(|world| play(&format!("{}{joint}", HOOK.replace("[world]", world))))
}

#[test]
fn a_damped_spring_settles_where_it_bears_the_weight() -> carom::Result {
    for mut play in under_both("kind = 'spring'\nstiffness = 36\ndamping = 12\nlength = 60") {
        near(body(play.advance(6.0)?, 1).position(), (320, 50 + 60 + 2 * 720 / 36), 0.5);
    }
    Ok(())
}

#[test]
fn a_joint_is_drawn_in_its_colour() -> carom::Result {
    let picture = play(&format!("{HOOK}kind = 'rod'\nstroke = 'red'")).picture()?;
    assert_eq!([320, 330].map(|x| picture.pixel(x, 100)), [Color::RED, Color::WHITE].map(Some));
    Ok(())
}

#[test]
fn a_motor_turns_at_its_rate() -> carom::Result {
    for mut play in under_both("kind = 'pin'\nat = [320, 150]\nmotor = 90") {
        assert!((body(play.advance(2.0)?, 1).angle().to_degrees() - 180.0).abs() < 1.0);
    }
    Ok(())
}

#[test]
fn copies_are_joined_each_to_the_next() {
    let links = "[[body]]\nname = 'link'\ncount = 4\ncircle = 4\nposition = { from = [330, 150], step = [20, 0] }";
    let text =
        format!("{HOOK}kind = 'rope'\n{links}\n[[joint]]\nkind = 'rod'\nbodies = ['hook', 'link']");
    let play = play(&text);
    let lengths: Vec<f64> =
        play.game().world().joints().map(|joint| joint.length().round()).collect();
    assert_eq!(lengths, [100.0, 100.0, 20.0, 20.0, 20.0]);
}

#[test]
fn a_pulley_has_the_tension_of_atwoods_machine() {
    let text = "{a.ay} {b.y} {cord.tension} {cord.length} {cord.potential} {a.net.y}";
    assert_eq!(shown(&format!("{ATWOOD}{OVER}"), text, 1.0), "144 228 1728 480 0 432");
}

#[test]
fn a_pulley_is_one_wheel_or_two_with_the_rope_over_the_top() {
    let reds = |text: &str, points: [(u32, u32); 4]| {
        let picture = play(text).picture().unwrap();
        points.map(|(x, y)| picture.pixel(x, y).unwrap().to_rgba()[1] < 30)
    };
    let points = [(280, 200), (360, 200), (320, 60), (320, 200)];
    assert_eq!(reds(&format!("{ATWOOD}{OVER}"), points), [true, true, true, false]);
    let wide = format!("{ATWOOD}{OVER}").replace("360", "560");
    let points = [(280, 200), (560, 200), (420, 84), (420, 100)];
    assert_eq!(reds(&wide, points), [true, true, true, false]);
    let edge = format!("{ATWOOD}over = [[340, 100], [360, 120]]").replace("280, 300", "40, 100");
    let points = [(330, 100), (360, 130), (340, 140), (330, 96)];
    assert_eq!(reds(&edge, points), [true, true, true, false]);
}

#[test]
fn a_rope_gives_back_its_bounce() {
    // It falls 90 pixels in half a second, to a speed of 360.
    let rope = format!("{HOOK}name = 'rope'\nkind = 'rope'\nlength = 190\nbounce = 0.5");
    assert_eq!(shown(&rope, "{ball.vy} {rope.length} {rope.tension}", 0.75), "0 167.5 0");
}

#[test]
fn a_spring_is_read_and_its_energy_counts() {
    let spring = format!("{HOOK}name = 's'\nkind = 'spring'\nstiffness = 36\nlength = 90");
    let text = "{s.length} {s.angle} {s.tension} {s.potential} {s.stiffness} {s.damping}";
    assert_eq!(shown(&spring, text, 0.0), "100 90 360 1800 36 0");
    assert_eq!(shown(&spring, "{world.energy}", 7.0), (1800 + 2 * 720 * 330).to_string());
}

#[test]
fn a_chain_gives_its_mean_or_one_link() {
    let end = "[[body]]\nname = 'end'\ncircle = 9\nmass = 1\nposition = [320, 200]";
    let chain =
        format!("{}name = 'chain'\nkind = 'rod'\n{end}", HOOK.replace("'ball']", "'ball', 'end']"));
    let text = "{chain[0].tension} {chain[1].tension} {chain.length}";
    assert_eq!(shown(&chain, text, 0.5), "2160 720 75");
    refuses(&format!("{chain}\n[[text]]\ntext = '{{chain[2].length}}'"), &["there are 2"]);
}

#[test]
fn a_slider_and_an_override_set_a_named_joint() -> carom::Result {
    let spring = format!("{HOOK}name = 's'\nkind = 'spring'\nstiffness = 36\ndamping = 17\n");
    let mut options = Options::default();
    options.overrides.push(("s.stiffness".into(), "72".into()));
    let slider = "[[slider]]\nvalue = 's.length'\nmin = 0\nmax = 200\narea = [0, 0, 228, 48]";
    let mut play = Headless::new(Scene::read(&format!("{spring}{slider}"), &options)?)?;
    assert_eq!(play.advance(1.0)?.texts(), ["s.length", "100"], "it shows the length at rest");
    play.click((164, 30)).advance(6.0)?;
    near(body(&play, 1).position(), (320, 50 + 150 + 2 * 720 / 72), 1e-3);
    Ok(())
}

#[test]
fn a_grabbed_bob_comes_to_rest_nearest_the_pointer_and_swings_from_there() -> carom::Result {
    for kind in ["'rod'", "'rope'", "'pin'\nat = [320, 50]"] {
        let mut play = play(&format!("{HOOK}kind = {kind}{GRAB}"));
        play.send(press((320, 150))).step()?.point((560, 370)).advance(1.0)?;
        near(body(&play, 1).position(), (380, 130), 0.01);
        near(body(&play, 1).velocity(), (0, 0), 0.1);
        let swing = body(play.send(lift((560, 370))).advance(0.5)?, 1);
        let drop = swing.kinetic_energy() / (2.0 * 720.0);
        assert!(drop > 10.0 && (swing.position().y - 130.0 - drop).abs() < 0.01, "{kind}");
    }
    Ok(())
}

#[test]
fn a_chain_that_is_pulled_straight_is_not_set_ringing() -> carom::Result {
    let end = "[[body]]\nname = 'end'\ncircle = 9\nmass = 2\nposition = [320, 250]";
    let chain = HOOK.replace("'ball']", "'ball', 'end']");
    let mut play = play(&format!("{chain}kind = 'rod'\n{end}{GRAB}"));
    play.send(press((320, 250))).step()?;
    for step in 1..=60 {
        play.point((320 + 5 * step, 250 + 3 * step)).step()?;
    }
    let way = Vec2::new(300.0, 380.0).unit() * 200.0;
    near(body(play.advance(2.0)?, 2).position(), Vec2::new(320.0, 50.0) + way, 2.0);
    assert!(body(&play, 1).speed() < 100.0, "{}", body(&play, 1).speed());
    Ok(())
}

#[test]
fn a_wheel_on_a_pin_is_turned_by_its_rim() -> carom::Result {
    let wheel = HOOK.replace("circle = 10", "circle = 50");
    let mut play = play(&format!("{wheel}kind = 'pin'\nat = [320, 150]{GRAB}"));
    play.send(press((360, 150))).step()?.point((320, 190)).advance(2.0)?;
    assert!((body(&play, 1).angle().to_degrees() - 90.0).abs() < 0.1);
    Ok(())
}

#[test]
fn mistakes_in_a_joint_are_named() {
    refuses(ATWOOD, &["has no `over`"]);
    refuses(&format!("{ATWOOD}over = [[9, 9]]"), &["`joint.over` isn't two points"]);
    refuses(&format!("world.solver = 'rigid'\n{ATWOOD}{OVER}"), &["can't be made", "exact"]);
    refuses(&format!("{HOOK}kind = 'rod'\nbounce = 1"), &["`joint.bounce` is not a key"]);
    refuses(&format!("{HOOK}kind = 'rod'\nname = 'ball'"), &["another body or joint"]);
    let with = |table| format!("{ATWOOD}{OVER}{table}");
    refuses(&with("[[text]]\ntext = '{cord.tensoin}'"), &["`tension`?"]);
    refuses(&with("[[text]]\ntext = '{cords.tension}'"), &["`cord`?"]);
    refuses(&with("[[slider]]\nvalue = 'cord.tension'"), &["can't be set"]);
    refuses(&with("[[slider]]\nvalue = 'cord.stiffness'"), &["only a spring"]);
    refuses(&with("[[control]]\nkind = 'kick'\nbody = 'cord'"), &["that is a joint"]);
    refuses(&format!("{HOOK}kind = 'roap'"), &["pin, rod, rope, spring"]);
    refuses(&format!("{HOOK}kind = 'rod'\nstiffness = 5"), &["stiffness"]);
    refuses(&format!("{HOOK}kind = 'pin'\nlimits = [30, -30]"), &["upper limit"]);
    refuses(&format!("{}kind = 'rod'", HOOK.replace("'ball']", "'bal']")), &["`ball`"]);
    refuses(&format!("{}kind = 'rod'", HOOK.replace("'ball']", "'hook']")), &["two different"]);
    refuses(&format!("{}kind = 'rod'", HOOK.replace(", 'ball']", "]")), &["fewer than two"]);
}
