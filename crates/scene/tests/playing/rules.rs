//! When rules fire, and what they do.

use carom::Cue;

use super::*;

/// A ball at (100, 240) that goes right at 1,000 px/s, in a scene of this rate with the variables `n` and `t`.
fn flight(rate: u32, more: &str) -> String {
    format!(
        "world.rate = {rate}\nvariables = {{ n = 0, t = 0 }}\n\
         [[body]]\nname = 'ball'\ncircle = 10\nmass = 1\nposition = [100, 240]\nvelocity = [1000, 0]\n{more}"
    )
}

const NOTE: &str = "set = { n = 'n + 1', t = 'time' }";

#[test]
fn each_trigger_fires_at_its_true_time_at_any_rate() {
    #[rustfmt::skip]
    let cases = [
        ("hit = ['ball']", 2.0, 1.15), ("hit = ['ball', 'wall.right']", 1.0, 0.53), ("hit = ['wall.left', 'ball']", 1.0, 1.15),
        ("when = 'ball.x > 300'", 1.0, 0.2), ("when = 'abs(ball.x - 300) < 0.001'", 2.0, 0.859999), ("when = 'ball.x == 300'", 2.0, 0.86),
        ("when = 'ball.x > 629.999'", 1.0, 0.529999), ("when = 'ball.vx < 0'", 1.0, 0.53), ("when = 'ball.x < 200'", 1.0, 0.96),
        ("when = 'wall.hits == 2'", 1.0, 1.15), ("when = 'ball.x == 300'\nif = 'ball.vx > 0'", 1.0, 0.2), ("hit = ['ball']\nonce = true", 1.0, 0.53),
        ("at = 0.123", 1.0, 0.123), ("at = 0", 1.0, 0.0), ("at = 't + 0.5'", 2.0, 1.0), ("every = 0.1", 12.0, 1.2), ("every = 0.001", 1200.0, 1.2),
        ("every = '0.1 * (n + 1)'", 4.0, 1.0),
    ];
    for (trigger, count, time) in cases {
        // With a quantity among what it sets, the world must stop for it.
        for (rate, note) in [1, 7, 60].into_iter().flat_map(|rate| {
            [NOTE.to_owned(), NOTE.replace('}', ", ball.spin = 'n' }")].map(|it| (rate, it))
        }) {
            println!("{trigger} {rate} {note}");
            close(
                values(&flight(rate, &format!("[[rule]]\n{trigger}\n{note}")), ["n", "t"], 1.2),
                [count, time],
                1e-9,
            );
        }
    }
}

#[test]
fn what_swings_many_times_in_a_step_is_counted_each_time() {
    let fast = "force = ['-1e6 * (x - 100)', 0]\n[[rule]]\nset.n = 'n + 1'\nwhen =";
    for condition in ["ball.x > 100.999", "sin(1000 * time) > 0.999", "time % (pi / 500) > 0.006"] {
        assert_eq!(
            values(&flight(7, &format!("{fast} '{condition}'")), ["n"], 0.629),
            [100.0],
            "{condition}"
        );
    }
    let gate = "[[body]]\nname = 'gate'\nrect = [2, 99]\nposition = [300, 240]\nfixed = true\nsensor = true";
    assert_eq!(
        values(&flight(2, &format!("{gate}\n[[rule]]\nwhen = 'gate.inside'\n{NOTE}")), ["n"], 1.0),
        [2.0]
    );
}

#[test]
fn a_moment_within_a_step_shows_what_had_happened_by_then() {
    let text =
        flight(1, "[[rule]]\nat = 0.25\nset.n = 1\n[[rule]]\nat = 0.5\nremove = 'ball'\nset.n = 2");
    close(values(&text, ["n", "ball.count", "ball.x"], 0.2), [0.0, 1.0, 300.0], 1e-12);
    close(values(&text, ["n", "ball.count", "ball.x"], 0.4), [1.0, 1.0, 500.0], 1e-12);
    let [n, count, x] = values(&text, ["n", "ball.count", "ball.x"], 0.5);
    assert!((n, count) == (2.0, 0.0) && x.is_nan());
}

#[test]
fn a_slide_stops_and_a_sensor_is_left_at_their_true_times() {
    let slide = "world = { gravity = [0, 700], friction = 0.5, rate = 7 }\nvariables = { n = 0, t = 0 }\n\
        [[body]]\nname = 'crate'\nrect = [20, 20]\nposition = [100, 470]\nvelocity = [300, 0]\n[[rule]]\nwhen = 'crate.speed == 0'\n";
    close(
        values(&(slide.replace("0.5,", "0.55,") + NOTE), ["n", "t"], 2.0),
        [1.0, 300.0 / 385.0],
        1e-9,
    );
    let gate = "[[body]]\nname = 'gate'\nrect = [20, 99]\nposition = [300, 240]\nfixed = true\nsensor = true\n[[rule]]\n";
    for (trigger, time) in [("hit = ['gate']", 0.18), ("when = 'gate.inside == 0'", 0.22)] {
        let found = values(
            &flight(7, &format!("{gate}{trigger}\n{NOTE}")),
            ["n", "t", "gate.hits", "ball.hits"],
            0.5,
        );
        close(found, [1.0, time, 1.0, 0.0], 1e-9);
    }
}

#[test]
fn rules_at_one_instant_go_in_file_order_and_can_read_what_is_removed() {
    let text = flight(
        60,
        "[[body]]\nname = 'brick'\ncount = 2\nrect = [20, 20]\nfixed = true\nposition = { from = [400, 230], step = [0, 20] }\n\
         [[rule]]\nwhen = 'brick.count < 2'\nset.n = '10 * n + 1'\n\
         [[rule]]\nhit = ['brick', 'ball']\nremove = 'this'\nset.n = '10 * n + 2'\n\
         [[rule]]\nhit = ['ball', 'brick']\nset = { n = '10 * n + 3', t = 'other.x + this.vx' }",
    );
    let [n, t] = values(&text, ["n", "t"], 0.3);
    assert!([213.0, 21233.0].contains(&n) && t == -600.0, "{n} {t}");
}

#[test]
fn spawn_and_reset_make_copies_as_the_file_and_the_variables_say() {
    let text = "variables.v = 10\n[[body]]\nname = 'dot'\ncircle = 1\nposition = [10, { min = 10, max = 400 }]\nvelocity = ['v', 0]\nforce = [0, 'mass']\n\
        [[rule]]\nevery = 1\nif = 'time < 3.5'\nset.v = '2 * v'\nspawn = 'dot'\n[[rule]]\nat = 3.5\nremove = 'dot[0]'\n[[rule]]\nat = 5\nreset = 'dot'";
    close(
        values(text, ["dot.count", "sum(dot.vx)", "dot[3].x", "dot[2].vy"], 4.0),
        [3.0, 140.0, 90.0, 2.0],
        1e-12,
    );
    let first = values(text, ["dot.y"], 0.0)[0];
    close(values(text, ["dot.count", "dot.x", "dot[0].y"], 6.0), [1.0, 90.0, first + 0.5], 1e-12);

    let swing = "world.gravity = [0, 720]\nbody = [{ circle = 1, position = [320, 50], fixed = true }, { name = 'bob', circle = 9, position = [420, 50] }]\n\
        joint = [{ name = 'rod', kind = 'rod', bodies = ['body1', 'bob'] }]\nrule = [{ at = 1, reset = 'bob' }]";
    let formulas = ["bob.x", "bob.y", "rod.tension", "bob.count"];
    close(values(swing, formulas, 1.5), values(swing, formulas, 0.5), 1e-9);
}

#[test]
fn keys_clicks_and_buttons_stop_and_restart_a_scene() {
    let mut play = play(&flight(
        60,
        "[[rule]]\nat = 0.21\nstop = true\nsound = 'lose'\n[[rule]]\nclick = 'ball'\nset.n = 'this.x'\n\
         [[rule]]\nkey = 'r'\nbutton = 'Again'\nrestart = true\n[[rule]]\nclick = 'world'\nset.t = 't + 1'",
    ));
    let state = |play: &Play| ["time", "ball.x", "n", "t"].map(|it| value(play, it));
    play.advance(1.0)
        .unwrap()
        .click((310, 240))
        .advance(0.1)
        .unwrap()
        .click((500, 400))
        .advance(0.1)
        .unwrap();
    close(state(&play), [0.21, 310.0, 310.0, 2.0], 1e-12);
    assert!(matches!(play.cues(), [Cue::Play(_)]) && play.texts() == ["Again"]);
    for is_button in [true, false] {
        if is_button { play.click((100, 40)) } else { play.press(Key::R) }.advance(0.1).unwrap();
        let [time, x, n, t] = state(&play);
        close([x, n, t], [100.0 + 1000.0 * time, 0.0, 0.0], 1e-12);
        assert!(time > 0.0 && time < 0.1);
        play.advance(0.5).unwrap();
    }
}

#[test]
fn a_rule_forestalls_a_force_that_would_have_no_value() {
    let text =
        flight(1, "force = ['sqrt(0.5 - time)', 0]\n[[rule]]\nwhen = 'time > 0.4'\nstop = true");
    close(values(&text, ["time"], 1.0), [0.4], 1e-9);
}

#[test]
fn rules_that_never_end_or_have_no_value_are_named() {
    let circle = "[[rule]]\nat = 0.5\nset.n = 1\n[[rule]]\nname = 'ping'\nwhen = 'n == 1'\nset.n = 2\n[[rule]]\nname = 'pong'\nwhen = 'n == 2'\nset.n = 1";
    fails(&flight(60, circle), 1.0, &["`ping` and `pong` set each other off without end at 0.5 s"]);
    let trap = "[[body]]\ncircle = 50\nposition = [100, 240]\nfixed = true\nsensor = true\n[[rule]]\nhit = ['ball']\nreset = 'ball'";
    fails(&flight(60, trap), 1.0, &["`rule1` sets itself off"]);
    fails(
        &flight(60, "[[rule]]\nat = 0.5\nset.n = '1 / t'"),
        1.0,
        &["line 11", "1 / t", "at 0.5 s"],
    );
    fails(
        &flight(60, "[[rule]]\nwhen = 'sqrt(0.25 - time) > 9'"),
        1.0,
        &["rule1.when", "at 0.25 s"],
    );
    fails(
        &flight(60, "[[rule]]\nat = 0.5\nset.ball.bounce = 3"),
        1.0,
        &["rule1.set.ball.bounce", "from 0 to 1"],
    );
    fails(
        &flight(60, "[[rule]]\nwhen = 'sin(1e8 * time) > 0'\nif = false"),
        1.0,
        &["`rule1` sets itself off"],
    );
    fails(&flight(60, "[[rule]]\nevery = 'n'"), 1.0, &["rule1.every", "at least"]);
}

#[test]
fn spawning_past_the_limit_is_an_error() {
    let full = "[[body]]\ncircle = 1\ncount = 2000000\ncollide = 'none'\n[[rule]]\nat = 0\nspawn = 'body1'";
    fails(full, 0.1, &["`rule1.spawn` adds a body too many", "2000000"]);
}

#[test]
fn a_rule_that_is_miswritten_is_refused() {
    #[rustfmt::skip]
    let cases = [
        ("set.n = 1", "no trigger"), ("at = 1\nevery = 1", "second trigger"), ("hit = ['bal']", "`ball`"), ("hit = ['ball', 'wall.lefft']", "`left`"),
        ("at = 1\nremove = 'other'", "`hit` gives"), ("key = 'Spacebar'", "\"Space\""), ("at = 1\nsound = 'bep'", "`beep`"), ("at = 1\nsound = 'no.wav'", "no.wav"),
        ("at = 1\nset.m = 1", "[variables]"), ("at = 1\nset.time = 0", "can't be set"), ("at = 1\nspawn = 'ball[0]'", "one copy"), ("wen = 'n'", "`when`"),
    ];
    cases
        .into_iter()
        .for_each(|(rule, words)| refuses(&flight(60, &format!("[[rule]]\n{rule}")), &[words]));
}

#[test]
fn a_large_world_counts_exactly_and_says_when_it_acts_late() {
    let gas = "variables.n = 0\n[[body]]\nname = 'gas'\ncount = 2500\ncircle = 1\nposition = 'scatter'\nvelocity = [300, 0]\ncollide = 'walls'\n\
               [[rule]]\nhit = ['gas', 'wall.right']\nset.n = 'n + this.x / 639'\n";
    let [n, turned] = values(gas, ["n", "count(gas.vx < 0)"], 0.51);
    close([n], [turned], 1e-12);
    let mut late = play(&format!("{gas}remove = 'this'"));
    assert!(late.advance(0.2).unwrap().game().approximation().unwrap().contains("step's end"));
    assert_eq!(value(&late, "count(gas.vx < 0)"), 0.0);
    assert!(late.game().warnings().iter().any(|it| it.problem.contains("step's end")));
}

#[test]
fn a_rule_that_changes_nothing_leaves_any_motion_as_it_was() {
    for seed in 0..std::env::var("CAROM_SEEDS").map_or(12, |seeds| seeds.parse().unwrap()) {
        let extra = ["", "drag = 0.3", "force = ['20 * sin(3 * time) * mass', 0]"][seed % 3];
        let text = format!(
            "seed = {seed}\nworld = {{ gravity = [0, 300], bounce = 0.8, rate = {} }}\nvariables.n = 0\n\
             [[body]]\nname = 'ball'\ncount = 4\ncircle = 30\nposition = 'scatter'\nvelocity = {{ length = 300, angle = {{ min = 0, max = 360 }} }}\n{extra}\n",
            [7, 60][seed % 2]
        );
        let rules = "[[rule]]\nhit = ['ball']\nset = { n = 'n + 1 + (other.hits - other.hits)', this.spin = 1 }\n\
                     [[rule]]\nwhen = 'ball[0].x > ball[1].x'\nset.ball.spin = 2\n[[rule]]\nevery = 0.07\nset.world.wind = 0";
        let formulas = ["sum(ball.x)", "sum(ball.vy)", "ball.hits + wall.hits"];
        let [x, vy, hits] = values(&text, formulas, 2.0);
        close(
            values(&(text + rules), [formulas[0], formulas[1], "2 * n"], 2.0),
            [x, vy, hits],
            1e-6,
        );
    }
}

#[test]
fn variables_are_part_of_the_state() {
    let after = |rule: &str| {
        let mut play = play(&flight(60, &format!("[[rule]]\nevery = 0.1\n{rule}")));
        let copy = play.advance(0.5).unwrap().game().clone();
        assert_eq!(copy.state_hash(), play.game().state_hash());
        play.game().state_hash()
    };
    assert_ne!(after("set.n = 'n + 1'"), after("set.n = 'n + 2'"));
}

#[test]
fn rules_on_a_churning_heap_are_not_taken_for_endless() {
    let mut play = play(
        "size = [200, 480]\nworld = { gravity = [0, 720], bounce = 0.2, friction = 0.3 }\nvariables.n = 0\n\
         [[body]]\nname = 'ball'\ncount = 120\ncircle = 10\nposition = 'scatter'\n\
         [[rule]]\nevery = 0.01\n[[rule]]\nhit = ['ball']\nset = { n = 'n + 1', this.spin = 1 }",
    );
    assert!(value(play.advance(2.0).unwrap(), "n") > 90.0);
}
