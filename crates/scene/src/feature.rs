//! Which cargo feature a scene needs, and so which web player plays it.
//!
//! A run must be the same in every host, so a build without `smooth` refuses each scene that could reach that
//! solver, with any seed and whatever the player does. The rule reads the document as it is written, since such a
//! build can't make all of it. Where it errs, a scene only gets a larger player than it needed.

use toml::Spanned;
use toml::de::DeValue;

use crate::diagnostic::{Diagnostic, Result};

/// Whether this build has the feature `smooth`. What only that needs is behind this, to keep it out of the others.
pub(crate) const SMOOTH: bool = cfg!(feature = "smooth");

/// The keys of the world and of bodies that always need it.
const KEYS: &[&str] = &[
    "attraction",
    "coulomb",
    "electric",
    "magnetic",
    "arc",
    "curve",
    "axis",
    "charge",
    "drag",
    "quadratic_drag",
    "torque",
    "force",
    "label",
    "strobe",
    "hatch",
    "show",
];
/// The same at the top level.
const TOP: &[&str] =
    &["joint", "rule", "variables", "theme", "layout", "grid", "mark", "table", "shot"];
/// The arrows that show forces. Only that solver knows an acceleration before the first step.
const ARROWS: &[&str] = &["acceleration", "weight", "normal", "friction", "tension"];
/// The quantities that need it to be read, and those that need it to be set.
const READINGS: &[&str] = &[
    ".ax",
    ".ay",
    ".normal",
    ".grip",
    ".net",
    ".attraction",
    ".coulomb",
    ".electric",
    ".magnetic",
    ".charge",
    ".drag",
    ".quadratic_drag",
];
const SETTINGS: &[&str] = &[".angle", ".spin"];

/// `smooth`, `rigid` or none. It is an error if that is more than this build can play.
pub(crate) fn needed(top: &DeValue) -> Result<Option<&'static str>> {
    let rigid = get(top, "world").is_some_and(|world| says(world, "solver", &["rigid"]));
    let feature = if rigid { Some("rigid") } else { may_be_smooth(top).then_some("smooth") };
    match feature {
        Some(feature) if !SMOOTH => Err(Box::new(Diagnostic {
            problem: format!("this scene needs Carom's cargo feature `{feature}`"),
            remedy: "turn it on".to_owned(),
            span: None,
        })),
        _ => Ok(feature),
    }
}

fn may_be_smooth(top: &DeValue) -> bool {
    let (world, bodies) = (get(top, "world"), get(top, "body").and_then(DeValue::as_array));
    let (mut solids, mut round) = (0, false);
    for body in bodies.into_iter().flatten().map(Spanned::get_ref) {
        if has(body, KEYS) || says(body, "arrows", ARROWS) || may_turn(body) {
            return true;
        }
        if !matches!(get(body, "collide").and_then(DeValue::as_str), Some("walls" | "none")) {
            solids += 1 + usize::from(has(body, &["count"]));
            round |= has(body, &["circle"]);
        }
    }
    // A circle may slide over a curve, and any two may meet across a seam.
    let wraps = world.is_some_and(|world| says(world, "walls", &["wrap"]));
    (solids > 1 && (round || wraps))
        || has(top, TOP)
        || world.is_some_and(|world| has(world, KEYS))
        || ["text", "plot", "slider"].iter().any(|tables| says(top, tables, READINGS))
        || says(top, "slider", SETTINGS)
        || (get(top, "control").and_then(DeValue::as_array).into_iter().flatten())
            .any(|control| says(control.get_ref(), "kind", &["walk"]))
}

/// Whether it is anything but a circle, an upright rectangle, a fixed obstacle or scenery.
fn may_turn(body: &DeValue) -> bool {
    let fixed = get(body, "fixed").and_then(DeValue::as_bool) == Some(true) || has(body, &["line"]);
    let scenery = get(body, "collide").and_then(DeValue::as_str) == Some("none");
    let slanted = has(body, &["polygon", "angle", "spin"]);
    !has(body, &["circle"])
        && (has(body, &["turns"]) || slanted && (has(body, &["sensor"]) || !(fixed || scenery)))
}

fn get<'a>(table: &'a DeValue<'a>, key: &str) -> Option<&'a DeValue<'a>> {
    table.get(key).map(Spanned::get_ref)
}

fn has(table: &DeValue, keys: &[&str]) -> bool {
    keys.iter().any(|key| get(table, key).is_some())
}

/// Whether any text under this key holds one of the words, in either case.
fn says(table: &DeValue, key: &str, words: &[&str]) -> bool {
    get(table, key).is_some_and(|value| holds(value, words))
}

fn holds(value: &DeValue, words: &[&str]) -> bool {
    let is_in = |text: &str, word: &str| {
        text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    match value {
        DeValue::String(text) => words.iter().any(|word| is_in(text, word)),
        DeValue::Array(items) => items.iter().any(|item| holds(item.get_ref(), words)),
        DeValue::Table(entries) => entries.values().any(|item| holds(item.get_ref(), words)),
        _ => false,
    }
}
