//! The rigid solver, from a scene file.

use super::*;

const HOOK: &str = "[world]
solver = 'rigid'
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

#[test]
fn a_damped_spring_settles_where_it_bears_the_weight() -> carom::Result {
    let mut play =
        play(&format!("{HOOK}kind = 'spring'\nstiffness = 36\ndamping = 12\nlength = 60"));
    play.advance(6.0)?;
    near(body(&play, 1).position(), (320, 50 + 60 + 2 * 720 / 36), 0.5);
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
    let mut play = play(&format!("{HOOK}kind = 'pin'\nat = [320, 150]\nmotor = 90"));
    play.advance(2.0)?;
    assert!((body(&play, 1).angle().to_degrees() - 180.0).abs() < 1.0);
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
fn mistakes_in_a_joint_are_named() {
    refuses(
        &format!("{}kind = 'rod'", HOOK.replace("'rigid'", "'exact'")),
        &[r#"solver = "rigid""#],
    );
    refuses(&format!("{HOOK}kind = 'roap'"), &["pin, rod, rope, spring"]);
    refuses(&format!("{HOOK}kind = 'rod'\nstiffness = 5"), &["stiffness"]);
    refuses(&format!("{HOOK}kind = 'pin'\nlimits = [30, -30]"), &["upper limit"]);
    refuses(&format!("{}kind = 'rod'", HOOK.replace("'ball']", "'bal']")), &["`ball`"]);
    refuses(&format!("{}kind = 'rod'", HOOK.replace("'ball']", "'hook']")), &["two different"]);
    refuses(&format!("{}kind = 'rod'", HOOK.replace(", 'ball']", "]")), &["fewer than two"]);
}
