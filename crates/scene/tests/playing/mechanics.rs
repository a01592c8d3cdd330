//! Tracks, axes, fields and forces, from a scene file.

use std::f64::consts::PI;

use super::*;

const CHARGE: &str = "[[body]]\nname = 'ion'\ncircle = 2\nmass = 2\ncharge = 3\n";
const BOWL: &str = "world = { gravity = [0, 720], bounce = 0 }
[[body]]
arc = { radius = 110, from = 0, to = 180 }
position = [320, 200]
stroke = 'red'
";

#[test]
fn a_bowl_bears_three_times_the_weight_of_a_ball_from_its_rim() -> carom::Result {
    let mut play = play(&format!("{BOWL}[[body]]\ncircle = 10\nmass = 1\nposition = [420, 200]"));
    let ball = body(play.advance(0.5)?, 1);
    let drop = ball.position().y - 200.0;
    assert!(
        drop > 50.0 && (ball.normal_force().length() - 3.0 * 720.0 * drop / 100.0).abs() < 1e-6
    );
    Ok(())
}

#[test]
fn tracks_are_drawn_as_lines_are() -> carom::Result {
    let curve = "[[body]]\ncurve = [[0, 0], [100, 50], [200, 0]]\nstroke = 'red'";
    let picture = play(&format!("{BOWL}{curve}")).picture()?;
    // The natural spline is ¹¹⁄₁₆ of the way down at a quarter of the way along.
    let points = [(320, 310), (320, 290), (320, 90), (100, 49), (50, 34), (50, 25)];
    let red = points.map(|(x, y)| picture.pixel(x, y).unwrap().to_rgba()[1] < 30);
    assert_eq!(red, [true, false, false, true, true, false]);
    Ok(())
}

#[test]
fn an_axis_is_a_word_or_an_angle() {
    for (axis, moved) in [("'x'", "320 240"), ("'y'", "320 290"), ("45", "345 265")] {
        let bead = format!("world.gravity = [0, 100]\n{CHARGE}axis = {axis}");
        assert_eq!(shown(&bead, "{ion.x} {ion.y}", 1.0), moved);
    }
}

#[test]
fn quadratic_drag_gives_a_top_speed() {
    let drop =
        format!("world = {{ gravity = [0, 900], walls = 'none' }}\n{CHARGE}quadratic_drag = 0.09");
    assert_eq!(shown(&drop, "{ion.vy} {ion.quadratic_drag}", 2.0), "100 0.09");
}

#[test]
fn a_positive_charge_circles_clockwise_on_the_screen_whichever_way_y_runs() {
    for (y, below) in [("down", "280"), ("up", "200")] {
        let ion = format!("view.y = '{y}'\nworld.magnetic = 2\n{CHARGE}velocity = [60, 0]");
        let text = "{ion.x} {ion.y} {world.magnetic} {ion.charge}";
        assert_eq!(shown(&ion, text, PI / 3.0), format!("320 {below} 2 3"));
    }
}

#[test]
fn charges_keep_their_energy_in_a_field_and_among_themselves() {
    let ions = format!(
        "world = {{ electric = [10, 0], coulomb = 1000 }}\n{CHARGE}count = 2\n\
         position = {{ from = [300, 240], step = [0, 30] }}"
    );
    let energy = (2 * 3 * 10 * 340 + 1000 * 9 / 30).to_string();
    assert_eq!(shown(&ions, "{world.potential}", 0.0), energy);
    assert_eq!(shown(&ions, "{world.energy} {ion.vx}", 2.0), format!("{energy} 30"));
}

#[test]
fn sliders_set_fields_and_charges() -> carom::Result {
    let sliders = "slider = [{ value = 'world.electric.y' }, { value = 'ion.charge' }]\n";
    let mut play = play(&format!("{sliders}{CHARGE}"));
    play.click((116, 50)).step()?.click((202, 106)).advance(0.1)?;
    near(body(&play, 0).acceleration(), (0, 6 * 50 / 2), 1e-9);
    Ok(())
}

/// A crate of weight 200 that slides to the right.
const CRATE: &str = "world = { gravity = [0, 100], friction = 0.5, bounce = 0 }
[[body]]
name = 'crate'
rect = [8, 8]
mass = 2
position = [100, 476]
velocity = [100, 0]
";

#[test]
fn the_forces_on_a_sliding_crate_are_read_from_the_start() {
    let text = "{crate.normal.y} {crate.grip.x} {crate.net}";
    assert_eq!([0.0, 1.0].map(|time| shown(CRATE, text, time)), ["-200 -100 100"; 2]);
    assert_eq!(shown(CRATE, text, 3.0), "-200 0 0");
}

#[test]
fn a_force_is_drawn_to_its_scale() -> carom::Result {
    let arrows = "arrows = ['normal', 'friction']\narrow_scale = 0.5";
    let picture = play(&format!("{CRATE}{arrows}")).picture()?;
    let points = [(100, 382), (100, 372), (56, 476), (46, 476)];
    let inked = points.map(|(x, y)| picture.pixel(x, y) != Some(Color::WHITE));
    assert_eq!(inked, [true, false, true, false]);
    Ok(())
}

#[test]
fn mistakes_in_mechanics_are_named() {
    refuses("[[body]]\narc = 5", &["`body1.arc`", "{ radius"]);
    refuses("[[body]]\narc = { radius = 5, from = 0 }", &["has no `to`"]);
    refuses("[[body]]\narc = { raduis = 5, from = 0, to = 9 }", &["`radius`?"]);
    refuses("[[body]]\narc = { radius = 5, from = 0, to = 400 }", &["`body1.arc`", "360"]);
    refuses("[[body]]\ncurve = [[0, 0]]", &["`body1.curve`", "from 2"]);
    refuses(&format!("{CHARGE}axis = [1, 0]"), &["`ion.axis`", "an angle"]);
    refuses(&format!("{CHARGE}quadratic_drag = -1"), &["`ion.quadratic_drag` is -1"]);
    refuses("world = { solver = 'rigid', magnetic = 1 }", &["`world.magnetic`", "exact"]);
    refuses(&format!("world.solver = 'rigid'\n{CHARGE}"), &["charge", "exact"]);
}
