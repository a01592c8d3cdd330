//! What a scene is warned of, and that each remedy works.

use super::*;

/// A rigid scene with these keys of `[world]`, and these bodies and joints as inline tables.
fn scene(world: &str, bodies: &str, joints: &str) -> String {
    format!("body = [{bodies}]\njoint = [{joints}]\n[world]\nsolver = 'rigid'\n{world}\n")
}

fn warnings(text: &str) -> Vec<String> {
    let warnings = Scene::read(text, &Options::default()).unwrap().warnings();
    warnings.iter().map(|warning| format!("{}; {}", warning.problem, warning.remedy)).collect()
}

#[track_caller]
fn warns(text: &str, words: &[&str]) {
    let found = warnings(text);
    assert!(
        matches!(&found[..], [one] if words.iter().all(|word| one.contains(word))),
        "{found:?}"
    );
}

#[track_caller]
fn is_silent(text: &str) {
    assert_eq!(warnings(text), [""; 0]);
}

const HOOK: &str =
    "{ name = 'hook', circle = 2, position = [320, 200], fixed = true, collide = 'none' }";
const YARD: &str = "gravity = [0, 720]\nbounce = 0";

/// A bob 100 to the right of the hook, with these keys for it and for its joint.
fn hung(world: &str, bob: &str, joint: &str) -> String {
    let bodies =
        format!("{HOOK}, {{ name = 'bob', circle = 9, mass = 1, position = [420, 200], {bob} }}");
    scene(world, &bodies, &format!("{{ bodies = ['hook', 'bob'], {joint} }}"))
}

#[test]
fn a_fast_whirl_on_a_rope_or_a_pin_is_warned_of_but_not_on_a_rod() {
    // It loses 1% before substeps are added, and then ω² h t = 6.28² · 10 / 3,840 of what is left.
    let whirl = |world, joint| hung(world, "velocity = [0, 628]", joint);
    warns(
        &whirl("", "kind = 'rope'"),
        &["rope between `hook` and `bob`", "loses 10%", "use a rod"],
    );
    warns(&whirl("", "kind = 'pin'"), &["pin between `hook` and `bob`"]);
    is_silent(&whirl("", "kind = 'rod'"));
    warns(&whirl("rate = 120", "kind = 'pin'"), &["loses 6%"]);
}

#[test]
fn a_stiff_spring_is_warned_of_unless_it_is_meant_to_die_down() {
    let spring = "kind = 'spring', length = 80, stiffness = 36000";
    warns(&hung("", "", spring), &["spring between `hook` and `bob`", "`rate`"]);
    is_silent(&hung("rate = 240", "", spring));
    is_silent(&hung("", "", &format!("{spring}, damping = 1")));
    is_silent(&hung("", "drag = 1", spring));
}

#[test]
fn a_pendulum_is_fine_and_so_is_one_that_is_meant_to_lose_energy() {
    for joint in [
        "'pin'",
        "'rope'",
        "'spring'",
        "'rope', length = 150",
        "'rod', length = 50",
        "'pin', limits = [0, 60]",
        "'pin', motor = 90",
    ] {
        is_silent(&hung(YARD, "", &format!("kind = {joint}")));
    }
}

#[test]
fn a_chain_that_gives_is_warned_of() {
    let chain = |mass: u32| {
        let links = "{ name = 'link', count = 19, circle = 3, mass = 1, drag = 0.1, position = { from = [335, 200], step = [15, 0] } }";
        let end = format!("{{ name = 'end', circle = 3, mass = {mass}, position = [620, 200] }}");
        scene(
            "gravity = [0, 720]\nwalls = 'none'",
            &format!("{HOOK}, {links}, {end}"),
            "{ kind = 'rod', bodies = ['hook', 'link', 'end'] }",
        )
    };
    warns(&chain(10_000), &["rod between", "`link[", "gives by", "masses"]);
    is_silent(&chain(100));
    is_silent(&chain(10_000).replace("'rigid'", "'exact'"));
}

#[test]
fn an_elastic_bounce_under_gravity_is_warned_of() {
    let drop = |world| scene(world, "{ name = 'ball', circle = 10, velocity = [0, 200] }", "");
    warns(&drop("gravity = [0, 720]"), &["`ball` loses", r#"solver = "exact""#]);
    is_silent(&drop("gravity = [0, 720]").replace("'rigid'", "'exact'"));
    is_silent(&drop("gravity = [0, 720]\nbounce = 0.5"));
    is_silent(&drop("gravity = [0, 720]\nwalls = 'wrap'"));
    is_silent(&drop(""));
}

#[test]
fn a_load_that_sinks_is_warned_of() {
    let stack = |mass: u32| {
        let lid =
            format!("{{ name = 'lid', rect = [20, 20], position = [320, 450], mass = {mass} }}");
        scene(
            YARD,
            &format!("{{ name = 'box', rect = [20, 20], position = [320, 470], mass = 1 }}, {lid}"),
            "",
        )
    };
    warns(&stack(1000), &["`lid` has 1000 times the mass of `box`"]);
    is_silent(&stack(100));
}

#[test]
fn a_trip_over_loose_crates_is_warned_of_but_not_a_slide_over_fixed_ones() {
    let over = |fixed: bool| {
        let crates = format!(
            "{{ name = 'crate', count = 16, rect = [40, 40], fixed = {fixed}, position = {{ from = [20, 460], step = [40, 0] }} }}"
        );
        scene(
            YARD,
            &format!(
                "{crates}, {{ name = 'ball', circle = 10, position = [20, 430], velocity = [500, 0] }}"
            ),
            "",
        )
    };
    warns(&over(false), &["`ball` trips on the edge of `crate[", "fixed"]);
    is_silent(&over(true));
}

#[test]
fn too_much_spin_or_speed_for_a_step_is_warned_of() {
    let wheel = "{ name = 'wheel', circle = 20, position = [320, 460], spin = 3600 }";
    warns(&scene(YARD, wheel, ""), &["`wheel` turns 60° in a step", "`rate`"]);
    is_silent(&scene(&format!("{YARD}\nrate = 120"), wheel, ""));
    is_silent(&scene("", &wheel.replace("460", "240"), ""));
    let shot =
        "{ name = 'shot', circle = 2, position = [0, 9], velocity = [90000, 0] }, { circle = 9 }";
    warns(&scene("walls = 'none'", shot, ""), &["`shot` goes 1500 pixels in a step", "`rate`"]);
    is_silent(&scene("walls = 'none'\nrate = 120", shot, ""));
}

#[test]
fn exact_joints_that_cannot_all_hold_are_warned_of() {
    let two_rods = |length: u32| {
        let second = format!(
            "kind = 'rod' }}, {{ bodies = ['hook', 'bob'], kind = 'rod', length = {length}"
        );
        hung(YARD, "", &second).replace("'rigid'", "'exact'")
    };
    warns(&two_rods(50), &["only approximate", "can't all hold"]);
    is_silent(&two_rods(100));
}
