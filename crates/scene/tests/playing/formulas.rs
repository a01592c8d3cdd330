//! Variables, formulas in keys and in text, force laws, and units.

use std::f64::consts::TAU;

use super::*;

const BALL: &str = "[[body]]\nname = 'ball'\ncircle = 10\nmass = 1\n";

fn with(text: &str, set: &[(&str, &str)]) -> Result<Play, carom_scene::Diagnostic> {
    let mut options = Options::default();
    options.overrides = set.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    Scene::read(text, &options).map(|scene| Headless::new(scene).unwrap())
}

#[test]
fn any_number_may_be_a_formula_on_what_has_been_made() {
    let text = "size = ['2 * w', 'w']\nworld.gravity = [0, 'g']\n\
        variables = { far = 'hook.x + L', L = 'w / 4', w = 400, g = 10, start = 'world.energy', way = 90 }\n\
        [[body]]\nname = 'hook'\ncircle = 'g'\nposition = ['50%', 'L']\nfixed = true\n\
        [[body]]\nname = 'bob'\ncount = 'g / 5'\ncircle = 5\nmass = { min = 'g', max = 'g' }\naxis = 'way'\n\
        position = { from = ['far', 'hook.y'], step = ['world.gravity * 2', 0] }\n\
        [[joint]]\nname = 'rope'\nkind = 'rope'\nbodies = ['hook', 'bob[0]']\nlength = 'bob[1].x - hook.x'";
    close(
        values(text, ["bob[1].x", "bob.count", "start"], 0.0),
        [520.0, 2.0, 2.0 * 10.0 * 10.0 * 300.0],
        0.0,
    );
    assert_eq!(play(text).game().world().joints().next().unwrap().length(), 120.0);
}

#[test]
fn a_mistake_is_shown_at_its_place_in_the_formula() {
    #[rustfmt::skip]
    let cases = [
        ("velocity = ['2 * sped', 0]", "sped", "`speed`"), ("velocity = ['2 * (3', 0]", "(", "no `)`"),
        ("bounce = 'speed'", "'speed'", "comes to 3"), ("drag = '1 / (speed - 3)'", "'1 / (speed - 3)'", "no finite value"),
        ("angle = 'ball.x'", "'ball.x'", "isn't made yet"), ("force = ['-vxx', 0]", "vxx", "`vx`"),
        ("force = ['2 * ball.ax', 0]", "ball.ax", "can't follow"), ("force = ['fps', 0]", "fps", "differs from run to run"),
        ("force = [1, 0]\nfixed = true", "1", "neither fixed"), ("[[text]]\ntext = 'x {1} {2 + bal.x:.1}'", "bal.x", "`ball`"),
        ("[[plot]]\nvalues = ['1 + ball.sped']", "ball.sped", "`speed`"), ("[[slider]]\nvalue = 'ball.hits'", "'ball.hits'", "can't be set"),
    ];
    for (tail, place, words) in cases {
        let text = format!("variables.speed = 3\n{BALL}{tail}");
        let error = Scene::read(&text, &Options::default()).unwrap_err();
        assert!(
            &text[error.span.clone().unwrap()] == place && error.to_string().contains(words),
            "{tail}: {error:?}"
        );
    }
    refuses(
        "variables = { a = 'b', b = 'c + 1', c = 'a' }",
        &["`variables.a`", "`b`, which needs `c`, which needs `a`"],
    );
    refuses("variables.time = 1", &["taken"]);
    refuses("variables.'a b' = 1", &["letters"]);
    refuses(&format!("variables.ball = 1\n{BALL}"), &["name of a body"]);
    refuses(
        "body = [{ circle = 1, count = 2 }, { circle = 1, count = 3 }]\nvariables.a = 'sum(body1.x * body2.x)'",
        &["two bodies"],
    );
}

#[test]
fn ten_thousand_variables_may_stand_in_a_chain() {
    let chain: String = (1..10_000).map(|n| format!("v{} = 'v{n} + 1'\n", n - 1)).collect();
    assert_eq!(values(&format!("[variables]\n{chain}v9999 = 0"), ["v0"], 0.0), [9999.0]);
}

#[test]
fn text_shows_small_numbers_and_dashes() {
    let text = "{1.602e-19} {-0.004} {12345.678:.2e} {1e20} {1 / 0} {0} {0.001:.1}";
    assert_eq!(shown("", text, 0.0), "1.6e-19 -0.004 1.23e4 1e20 – 0 0.0");
    let odd = "[[body]]\nname = 'red-ball 2'\ncircle = 9";
    assert_eq!(shown(odd, "{red-ball 2.x} {red-ball 2.x-20}", 0.0), "320 300");
    let mut play = play("[[text]]\ntext = 'late'\nshow.if = 'time > 1'");
    assert!(play.texts().is_empty() && play.advance(1.1).unwrap().texts() == ["late"]);
}

#[test]
fn a_force_reads_variables_and_other_bodies_as_they_change() {
    let text = format!(
        "world.walls = 'none'\nvariables.k = 4\n{BALL}position = [0, 0]\ncollide = 'none'\nforce = ['k * (lead.x - x)', 'world.bounce']\n\
         [[body]]\nname = 'lead'\ncircle = 1\nposition = [0, 0]\nvelocity = [10, 0]\ncollide = 'none'\n\
         [[rule]]\nat = 'pi'\nset = {{ k = 0, world.bounce = 0 }}"
    );
    // It lags by 5·sin(2t), and at π is level with the lead and at rest.
    close(values(&text, ["ball.x", "ball.vy"], 1.0), [10.0 - 5.0 * 2f64.sin(), 1.0], 1e-12);
    close(values(&text, ["ball.x", "ball.vy"], 5.0), [5.0 * TAU, TAU / 2.0], 1e-12);
    fails(
        &format!("{BALL}force = [0, 'ln(1 - time)']"),
        2.0,
        &["line 5", "`ball.force`", "ln(1 - time)", "at 1 s"],
    );
}

#[test]
fn a_slider_sets_the_launch_and_what_is_made_from_its_variable_follows() {
    let text = |more: &str| {
        format!(
            "repeat = 2\nvariables = {{ v = 50, twice = '2 * v', start = 'ball.vx' }}\n{BALL}position = [100, 400]\nvelocity = ['twice', 0]\n\
             force = [0, 'time']\n[[slider]]\nvalue = 'v'\nmax = 100\n{more}"
        )
    };
    let state =
        |play: &Play| ["time", "twice", "start", "ball.vx", "ball.vy"].map(|it| value(play, it));
    let mut waits = play(&text(""));
    waits.advance(1.0).unwrap().click((210, 50)).advance(0.5).unwrap();
    close(state(&waits), [1.5, 200.0, 100.0, 100.0, 1.125], 1e-12);
    close(state(waits.advance(1.5).unwrap()), [1.0, 200.0, 200.0, 200.0, 0.5], 1e-12);
    let mut restarts = play(&text("restart = true"));
    restarts.advance(1.0).unwrap().click((210, 50)).advance(0.5).unwrap();
    close(state(&restarts), [0.5, 200.0, 200.0, 200.0, 0.125], 1e-12);
}

#[test]
fn a_slider_does_not_go_where_the_scene_could_not_start() {
    let mut play = play(
        "variables.m = 2\n[[body]]\ncircle = 9\nmass = 'm'\n[[slider]]\nvalue = 'm'\nrestart = true",
    );
    assert_eq!(value(play.click((210, 50)).advance(0.1).unwrap(), "body1.mass"), 4.0);
    assert_eq!(value(play.click((20, 50)).advance(0.1).unwrap(), "body1.mass"), 4.0);
    assert_eq!(play.texts(), ["m", "4.00"]);
    assert!(play.game().warnings()[0].problem.contains("`m` slid to 0"));
}

#[test]
fn set_takes_whatever_a_slider_can() {
    let text = format!(
        "view.y = 'up'\nworld.gravity = [0, -9.8]\nvariables = {{ v = 5, p = 'ball.momentum' }}\n{BALL}velocity = ['v', 0]\n\
         [[body]]\ncircle = 1\nposition = [9, 9]\n[[joint]]\nname = 'spring'\nkind = 'spring'\nbodies = ['ball', 'body2']"
    );
    #[rustfmt::skip]
    let cases = [
        ("v", "7", "p", 7.0), ("variables.v", "2 * 4", "ball.vx", 8.0), ("ball.speed", "2 * v", "p", 10.0),
        ("ball.velocity.angle", "90", "ball.vy", 5.0), ("ball.heading", "180", "ball.vx", -5.0), ("ball.velocity", "-3", "ball.vx", -3.0),
        ("world.gravity", "-1.6", "world.gravity.y", -1.6), ("world.gravity", "1.6", "world.gravity.y", -1.6),
        ("world.gravity.y", "2", "world.gravity.y", 2.0), ("spring.stiffness", "3", "spring.stiffness", 3.0), ("ball.x", "50", "ball.x", 50.0),
    ];
    for (key, given, formula, wanted) in cases {
        close([value(&with(&text, &[(key, given)]).unwrap(), formula)], [wanted], 1e-15);
    }
    for (key, given, words) in [
        ("vv", "1", "no variable"),
        ("ball.speed", "1e99", "can't have"),
        ("ball.velocity.z", "1", "parts"),
    ] {
        let error = with(&text, &[(key, given)]).map(drop).unwrap_err();
        assert!(
            error.span.is_none()
                && error.problem.len() + error.remedy.len() > 0
                && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn what_a_page_sets_is_kept_when_the_scene_starts_over() {
    let mut play = play(&format!(
        "repeat = 1\nvariables = {{ v = 5, w = 'v + 1' }}\n{BALL}velocity = ['v', 0]"
    ));
    play.step().unwrap().send(Event::Set { name: "v".into(), value: 8.0 }).step().unwrap();
    assert_eq!([value(&play, "w"), value(&play, "ball.vx")], [9.0, 5.0]);
    assert_eq!(value(play.advance(1.5).unwrap(), "ball.vx"), 8.0);
    assert!(play.game().check_setting("ball.bounce", 7.0).is_err());
}

#[test]
fn a_planet_and_an_electron_keep_their_periods_in_si_units() {
    let (gm, radius) = (6.674e-11 * 1.989e30, 1.496e11f64);
    let year = TAU * (radius.powi(3) / gm).sqrt();
    let orbit = |view: &str, world: &str, center: &str, moon: &str| {
        format!(
            "view = {{ {view} }}\nworld = {{ walls = 'none', {world} }}\nvariables.period = 0\n\
             [[body]]\nname = 'sun'\nfixed = true\n{center}\n[[body]]\nname = 'moon'\n{moon}\n\
             [[rule]]\nwhen = 'moon.y > sun.y'\nset.period = 'time'"
        )
    };
    let earth = orbit(
        "scale = 1e-9, speed = 1e7",
        "attraction = 6.674e-11",
        "circle = 7e8\nmass = 1.989e30",
        "circle = 6.4e6\nmass = 5.97e24\noffset = [1.496e11, 0]\nvelocity = [0, 'sqrt(world.attraction * sun.mass / 1.496e11)']",
    );
    close(
        values(&earth, ["period", "time", "moon.energy"], 4.0),
        [year, 4e7, -gm * 5.97e24 / 2.0 / radius],
        1e-10,
    );

    let (pull, mass, bohr) = (8.988e9 * 1.602e-19f64.powi(2), 9.109e-31, 5.29e-11f64);
    let speed = (pull / mass / bohr).sqrt();
    let electron = format!(
        "circle = 1e-12\nmass = 9.109e-31\noffset = [5.29e-11, 0]\nvelocity = [0, {speed:e}]\n"
    );
    let by_law =
        ["x", "y"].map(|x| format!("-{pull:e} * ({x} - sun.{x}) / hypot(x - sun.x, y - sun.y)^3"));
    for (world, more) in [
        ("coulomb = 8.988e9", "charge = -1.602e-19".to_owned()),
        ("bounce = 1", format!("force = {by_law:?}")),
    ] {
        let atom = orbit(
            "scale = 3e12, speed = 5e-17",
            world,
            "circle = 1e-15\nmass = 1.67e-27\ncharge = 1.602e-19",
            &(electron.clone() + &more),
        );
        let [period, force] = values(&atom, ["period", "moon.net"], 4.0);
        close([period * speed / (TAU * bohr), force * bohr * bohr / pull], [1.0; 2], 1e-10);
    }
}

#[test]
fn every_key_and_quantity_has_its_units() {
    // The same scene, with lengths a billion times as great, masses to suit, and time a thousand times as slow.
    let scene = |l: f64, t: f64| {
        let (m, v, a) = (l * l, l / t, l / t / t);
        format!(
            "view = {{ scale = {:e}, speed = {t:e} }}\nvariables = {{ l = {l:e}, t = {t:e}, m = {m:e}, v = {v:e}, a = {a:e} }}\n\
             world = {{ gravity = [0, '500 * a'], wind = ['30 * v', 0], electric = ['9 * m * a / l^2', 0], magnetic = '1 / t', area = [0, 0, '600 * l', '400 * l'] }}\n\
             body = [{{ name = 'hook', arc = {{ radius = '9 * l', from = 0, to = 90 }}, position = ['300 * l', '99 * l'] }},\n\
             {{ name = 'ball', circle = '9 * l', mass = '2 * m', charge = 'l^2', drag = '0.1 / t', quadratic_drag = '1e-3 / l', bounce = 0.5, spin = '99 / t', turns = true,\
                torque = '50 * m * a * l', position = {{ length = '400 * l', angle = 40 }}, velocity = ['99 * v', 0], acceleration = ['a', 0], force = ['m * vy / t', 0] }}]\n\
             joint = [{{ name = 'spring', kind = 'spring', bodies = ['hook', 'ball'], length = '200 * l', stiffness = '3 * m / t^2', damping = '0.1 * m / t', anchors = [['l', 0], [0, 'l']] }}]",
            1.0 / l
        )
    };
    #[rustfmt::skip]
    let formulas = [
        "ball.x / l", "ball.speed / v", "ball.ay / a", "ball.angle", "ball.spin * t", "ball.heading", "world.energy / m / v^2", "world.heat / m / v^2",
        "ball.momentum / m / v", "wall.bottom.impulse / m / v", "wall.bottom.pressure * t^2 / m", "spring.tension / m / a", "spring.length / l", "time / t",
    ];
    let plain = values(&scene(1.0, 1.0), formulas, 1.5);
    assert!(plain.iter().all(|value| value.abs() > 0.1), "{plain:?}");
    close(values(&scene(1e9, 1e3), formulas, 1.5), plain, 1e-8);
    close(values(&scene(1e-9, 1e-3), formulas, 1.5), plain, 1e-8);
}
