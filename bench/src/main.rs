//! Times Carom beside its peers on one core, and prints Markdown. Arguments choose the workloads.

mod accuracy;
mod alone;
mod drawing;
mod effects;
mod gpu;
mod images;
mod joints;
mod marks;
mod python;
mod queries;
mod race;
mod rapier;
mod rules;
mod scale;
mod screen;
mod stepping;
mod strokes;
mod trails;
mod vello;

use std::process::ExitCode;

use carom_scene::{Options, Scene};

const WORKLOADS: &[(&str, fn())] = &[
    ("swarm", || stepping::swarm(scene(include_str!("../scenes/swarm.toml")))),
    ("gas", || stepping::gas(scene(include_str!("../scenes/gas.toml")))),
    ("rules", rules::on_a_gas),
    ("pile", || stepping::pile(scene(include_str!("../scenes/pile.toml")))),
    ("turns", || {
        stepping::in_turns(
            scene(include_str!("../scenes/gas.toml")),
            scene(include_str!("../scenes/pile.toml")),
        )
    }),
    ("pendulum", || joints::pendulum(scene(include_str!("../scenes/pendulum.toml")))),
    ("linkages", joints::linkages),
    ("queries", queries::race_rapier),
    ("large", || drawing::frames("large", scene(include_str!("../scenes/large.toml")))),
    ("small", || drawing::frames("small", scene(include_str!("../scenes/small.toml")))),
    ("trails", || trails::frames("trails", scene(include_str!("../scenes/trails.toml")))),
    ("orbits", || trails::frames("orbits", scene(include_str!("../scenes/orbits.toml")))),
    ("images", images::race_vello),
    ("strokes", strokes::race_vello),
    ("effects", effects::costs),
    ("paths", effects::cores),
    ("chase", screen::race_filling),
    ("gpu", || {
        gpu::frames(
            scene(include_str!("../scenes/million.toml")),
            scene(include_str!("../../crates/cli/demos/skate.toml")),
        )
    }),
    ("cores", scale::cores),
    ("scale", scale::bodies),
    ("accuracy", accuracy::table),
];

fn scene(source: &str) -> Scene {
    Scene::read(source, &Options::default()).expect("the benchmark's scenes are valid")
}

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = WORKLOADS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no workload `{unknown}`; choose from {}", names.join(", "));
        return ExitCode::from(2);
    }
    race::print_header();
    for (name, run) in WORKLOADS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            run();
        }
    }
    ExitCode::SUCCESS
}
