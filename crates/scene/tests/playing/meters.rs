//! Hits, impulse, pressure and heat.

use super::*;

const CRATE: &str = "[[body]]\nname = 'crate'\nrect = [20, 40]\nmass = 2\nposition = [100, 460]\n";

#[test]
fn a_body_at_rest_presses_with_its_weight_and_has_no_hits() {
    let formulas = [
        "wall.bottom.impulse",
        "crate.impulse",
        "wall.bottom.pressure",
        "crate.pressure",
        "crate.hits",
        "world.heat",
    ];
    for (extra, seconds) in [("", 0.5), ("", 2.51), ("drag = 1", 2.51)] {
        let found = values(&format!("world.gravity = [0, 100]\n{CRATE}{extra}"), formulas, seconds);
        close(found, [200.0 * seconds, 200.0 * seconds, 200.0 / 640.0, 10.0, 0.0, 0.0], 1e-9);
    }
}

#[test]
fn the_floor_takes_all_the_momentum_that_gravity_gives() {
    let text = "world = { gravity = [0, 720], bounce = 0.5 }\n[[body]]\nname = 'ball'\ncircle = 10\nmass = 3\nposition = [99, 110]";
    close(
        values(text, ["ball.hits", "ball.impulse", "world.heat"], 1.5),
        [1.0, 3.0 * 1080.0, 0.75 * 3.0 * 720.0 * 360.0],
        1e-12,
    );
    close(
        values(text, ["wall.impulse", "world.heat"], 5.0),
        [3.0 * 720.0 * 5.0, 3.0 * 720.0 * 360.0],
        1e-9,
    );
    let bowl = "world.gravity = [0, 720]\nbody = [{ name = 'bowl', arc = { radius = 110, from = -9, to = 189 }, position = [320, 99] }, \
                { name = 'ball', circle = 10, mass = 1, position = [420, 99] }]";
    // N = 3·g·sin θ, and over a quarter swing ∫ sin θ dt is √(L / 2g) · ∫ √(sin θ) dθ.
    let quarter = 1.854_074_677_301_372 * (100.0f64 / 720.0).sqrt();
    let [impulse] = values(
        &format!("{bowl}\nrule = [{{ at = {quarter}, stop = true }}]"),
        ["bowl.impulse"],
        1.0,
    );
    close([impulse], [3.0 * 720.0 * (100.0f64 / 1440.0).sqrt() * 1.198_140_234_735_592], 1e-8);
}

#[test]
fn a_gas_has_the_pressure_that_its_energy_gives() {
    let text = "[[body]]\nname = 'gas'\ncount = 4000\ncircle = 0.01\nmass = 1\nposition = 'scatter'\ncollide = 'walls'\n\
                velocity = { length = 2000, angle = { min = 0, max = 360 } }";
    let [pressure, energy] = values(text, ["wall.pressure", "gas.kinetic"], 2.0);
    close([pressure], [energy / (640.0 * 480.0)], 0.01);
}

#[test]
fn work_from_outside_is_not_heat() {
    let belt =
        "[[body]]\nrect = [9000, 20]\nposition = [0, 490]\nvelocity = [50, 0]\ndriven = true";
    let bat = "[[body]]\nrect = [20, 99]\nposition = [0, 460]\nvelocity = [90, 0]\ndriven = true";
    let tow = "[[body]]\ncircle = 1\nposition = [200, 460]\nvelocity = [90, 0]\ndriven = true\n[[joint]]\nkind = 'spring'\nstiffness = 50\nbodies = ['crate', 'body2']";
    #[rustfmt::skip]
    let cases = [
        ("", "acceleration = [30, 5]", 0.0), ("", "force = ['if(x > 150, -90, 300 * cos(time))', '-vy + 1']", 0.0),
        ("", "turns = true\ntorque = 99", 0.0), ("", bat, 0.0), ("", tow, 0.0),
        // What catches up with a wind or a belt turns ½·m·v² into heat, and gains as much.
        (", wind = [50, 0]", "drag = 20", 2500.0), (", gravity = [0, 100], friction = 0.7", belt, 2500.0),
        ("", "velocity = [50, 0]\n[[rule]]\nevery = 0.13\nset.crate.vx = 'crate.vx * 2'", 0.0),
    ];
    for (world, more, wanted) in cases {
        println!("{more}");
        let [heat, kinetic] = values(
            &format!("world = {{ walls = 'none'{world} }}\n{CRATE}{more}"),
            ["world.heat", "crate.kinetic"],
            2.0,
        );
        assert!(
            kinetic > 1.0 && (heat - wanted).abs() < 1e-7 * kinetic.max(1e3),
            "{heat} {kinetic}"
        );
    }
}

#[test]
fn lifting_a_body_by_hand_makes_no_heat() {
    let mut play = play(&format!(
        "world.gravity = [0, 720]\n{CRATE}[[control]]\nkind = 'grab'\n[[text]]\ntext = '{{world.heat}}'"
    ));
    play.send(press((100, 460))).step().unwrap().point((200, 100)).advance(1.0).unwrap();
    close([value(&play, "crate.y"), value(&play, "world.heat")], [100.0, 0.0], 1e-5);
}

#[test]
fn what_cannot_be_measured_is_refused() {
    refuses("world.solver = 'rigid'\nvariables.a = 'wall.pressure'", &["exact"]);
    refuses("world = { walls = 'wrap', gravity = [0, 9] }\nvariables.a = 'world.heat'", &["wraps"]);
    let mut late = play(CRATE).advance(1.0).unwrap().game().clone();
    assert!(
        late.formula("", "crate.hits").is_ok()
            && late.formula("", "world.heat").unwrap_err().remedy.contains("from the start")
    );
}

#[test]
fn thrust_is_work_too() {
    let mut play =
        play("variables.a = 'world.heat'\n[[body]]\ncircle = 9\n[[control]]\nkind = 'thrust'");
    play.hold(Key::Up).advance(1.0).unwrap();
    close([value(&play, "body1.speed"), value(&play, "world.heat")], [180.0, 0.0], 1e-9);
}

#[test]
fn many_lasting_contacts_are_sampled_and_that_is_said() {
    let mut play = play(
        "world.gravity = [0, 100]\nvariables.a = 'wall.bottom.pressure'\n[[body]]\ncount = 60\nrect = [8, 8]\nmass = 1\nposition = { from = [9, 476], step = [10, 0] }",
    );
    assert!(play.advance(1.5).unwrap().game().approximation().unwrap().contains("once a step"));
    close([value(&play, "wall.bottom.pressure")], [6000.0 / 640.0], 1e-9);
}
