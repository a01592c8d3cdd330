//! The scenes and games built into the command.

#[path = "../examples/breakout.rs"]
#[expect(dead_code, reason = "its `main` is for when it runs as an example")]
mod breakout;
#[path = "../examples/cavern.rs"]
#[expect(dead_code, reason = "its `main` is for when it runs as an example")]
mod cavern;
#[path = "../examples/chase.rs"]
#[expect(dead_code, reason = "its `main` is for when it runs as an example")]
mod chase;

use std::io::{self, Write};

use carom::Game;
use miette::{IntoDiagnostic, Result, miette};

pub type Make = fn() -> carom::Result<Box<dyn Game>>;

/// Demos that the gallery shows under one heading.
pub struct Group {
    pub title: &'static str,
    pub demos: &'static [Demo],
}

pub struct Demo {
    pub name: &'static str,
    /// A scene file, or a Rust program.
    pub source: &'static str,
    /// Makes it, if it is written in Rust.
    pub game: Option<Make>,
    /// The values to replace in its thumbnail, which must be cheap to play and keep moving.
    pub small: &'static [(&'static str, &'static str)],
}

macro_rules! scene {
    ($name:literal $(, $key:literal = $value:tt)*) => {
        Demo {
            name: $name,
            source: include_str!(concat!("../demos/", $name, ".toml")),
            game: None,
            small: &[$(($key, stringify!($value))),*],
        }
    };
}

macro_rules! game {
    ($name:ident) => {
        Demo {
            name: stringify!($name),
            source: include_str!(concat!("../examples/", stringify!($name), ".rs")),
            game: Some(|| Ok(Box::new($name::new()?))),
            small: &[],
        }
    };
}

pub const GROUPS: &[Group] = &[
    Group { title: "First animations", demos: FIRST_ANIMATIONS },
    Group { title: "Lessons", demos: LESSONS },
    Group { title: "Games", demos: GAMES },
];

const FIRST_ANIMATIONS: &[Demo] = &[
    scene!("shapes"),
    scene!("arena"),
    scene!("speed"),
    scene!("accelerate"),
    scene!("follow"),
    scene!("gravity"),
    scene!("orbit"),
    scene!(
        "swarm",
        "fast.count" = 1800,
        "fast.circle" = 6,
        "steady.count" = 1400,
        "steady.circle" = 6,
        "slow.count" = 800,
        "slow.circle" = 6
    ),
    scene!("gas", "hot.count" = 120, "hot.circle" = 8, "cold.count" = 120, "cold.circle" = 8),
    scene!("cradle"),
    scene!(
        "galton",
        "ball.count" = 60,
        "ball.circle" = 5,
        "ball.group" = "ghosts",
        "ball.ignore" = ["ghosts"],
        "repeat" = 10
    ),
    scene!("tumble"),
    scene!("scripts"),
];

const LESSONS: &[Demo] = &[
    scene!("projectile", "repeat" = 5),
    scene!("target", "repeat" = 10),
    scene!("incline", "theta" = 32, "repeat" = 3),
    scene!("atwood"),
    scene!("carts"),
    scene!("pendulum"),
    scene!("spring"),
    scene!("resonance"),
    scene!("skate"),
    scene!("strings"),
    scene!("double"),
    scene!("kepler"),
    scene!("cyclotron"),
    scene!("rutherford"),
    scene!("piston"),
    scene!("explainer"),
];

const GAMES: &[Demo] = &[
    scene!(
        "ship",
        "ship.drag" = 0.8,
        "ship.path" = "M40 0 L-25 30 L-5 0 L-25 -30 Z",
        "ship.line_width" = 5,
        "ship.trail" = 2
    ),
    scene!("kick", "repeat" = 4),
    game!(chase),
    game!(breakout),
    game!(cavern),
    scene!("bricks", "ball.count" = 1, "world.walls" = "bounce"),
];

/// Every demo, group by group.
pub fn all() -> impl Iterator<Item = &'static Demo> {
    GROUPS.iter().flat_map(|group| group.demos)
}

pub fn find(name: &str) -> Option<&'static Demo> {
    all().find(|demo| demo.name == name)
}

pub fn names() -> Vec<&'static str> {
    all().map(|demo| demo.name).collect()
}

/// Prints one demo's source, or the names of them all.
pub fn show(name: Option<&str>) -> Result<()> {
    let text = match name {
        None => names().join("\n") + "\n",
        Some(name) => {
            let help = format!("the demos are {}", names().join(", "));
            let demo = find(name).ok_or_else(|| miette!(help = help, "there is no demo `{name}`"));
            demo?.source.to_owned()
        }
    };
    io::stdout().write_all(text.as_bytes()).into_diagnostic()
}
