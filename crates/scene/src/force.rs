//! A body's `force`. The world compiles it and follows it, so the scene only checks its names and defines them there.
#![cfg_attr(not(feature = "smooth"), allow(unused))]

use carom::{BodyId, Error};
use carom_formula::suggest;

use crate::diagnostic::{Key, Result};
use crate::formula::{self, Input, Use};
use crate::names::Subject;
use crate::parser::Live;
use crate::state::State;
use crate::table::Node;

/// What a force can read of a body as it moves. The first five are its own body's even if a variable has their name.
const FIELDS: [&str; 9] = ["x", "y", "vx", "vy", "mass", "speed", "angle", "spin", "charge"];
const RESERVED: usize = 5;

#[derive(Debug)]
enum Meaning {
    Number(Input),
    Bodies(Subject),
}

#[derive(Debug)]
pub(crate) struct Force {
    /// Each part as it is written, as the world is given it, and where.
    parts: [(String, String, Key); 2],
    names: Vec<(String, Meaning)>,
}

impl Force {
    pub fn read(node: &Node) -> Result<Self> {
        let state = &node.scope.state();
        let (units, mut names) = (state.view.units, Vec::new());
        let mut part = |node: Node| -> Result<_> {
            let text = Live::text(&node)?;
            let (mut converted, mut copied) = (String::new(), 0);
            let place = node.key.placer(&text, node.scope.source);
            for (name, mention) in formula::parse(&text, state, &place)?.names() {
                let key = place(mention.span.clone());
                let (word, meaning) = find(name, &key, state, mention.reduction.is_some())?;
                if units.of(word) != 1.0 {
                    converted += &format!(
                        "{}({name} / {:e})",
                        &text[copied..mention.span.start],
                        units.of(word)
                    );
                    copied = mention.span.end;
                }
                names.extend(meaning);
            }
            converted += &text[copied..];
            if units.of("force") != 1.0 {
                converted = format!("({converted}) * {:e}", units.of("force"));
            }
            Ok((text.clone(), converted, node.key.clone()))
        };
        let [x, y] = node.tuple(r#"two formulas, as in ["-25 * x", 0]"#)?;
        Ok(Self { parts: [part(x)?, part(y)?], names })
    }

    pub fn key(&self) -> &Key {
        &self.parts[0].2
    }

    pub fn reads(&self, variable: usize) -> bool {
        self.names.iter().any(
            |name| matches!(name.1, Meaning::Number(Input::Variable(place)) if place == variable),
        )
    }

    /// Tells the world what its names now stand for.
    pub fn define(&self, state: &mut State) {
        #[cfg(feature = "smooth")]
        for (name, meaning) in &self.names {
            let now = state.now();
            let meaning: carom::physics::Meaning = match meaning {
                Meaning::Bodies(subject) => subject.bodies(&now).into(),
                Meaning::Number(Input::Variable(place)) => state.variables.values[*place].into(),
                Meaning::Number(Input::Argument) => f64::NAN.into(),
                Meaning::Number(Input::Quantity(it) | Input::Each(it)) => it.value(now).into(),
            };
            state.world.define(name, meaning);
        }
    }

    pub fn apply(&self, state: &mut State, ids: &[BodyId]) {
        self.define(state);
        #[cfg(feature = "smooth")]
        ids.iter().for_each(|&id| {
            _ = state.world.body_mut(id).set_force(&self.parts[0].1, &self.parts[1].1);
        });
    }

    /// The world's error in the scene's terms, if it is about this force.
    pub fn explain(&self, error: &Error) -> Option<Box<crate::Diagnostic>> {
        let message = error.to_string();
        self.parts.iter().find_map(|(text, converted, key)| {
            let (_, problem) = message.split_once(&format!("`{converted}` "))?;
            let remedy = "look for a division by zero, the root of a negative number, or a body that is gone";
            Some(key.error(format_args!("is {text:?}, which {problem}"), remedy))
        })
    }
}

/// The word that gives the units in which the world reads a name, and what must be defined for it.
fn find<'a>(
    name: &'a str,
    key: &Key,
    state: &State,
    is_reduced: bool,
) -> Result<(&'a str, Option<(String, Meaning)>)> {
    let is_own = |place: usize| place < RESERVED || state.names.variable(name).is_none();
    if name == "time" || FIELDS.iter().position(|field| *field == name).is_some_and(is_own) {
        return Ok((name, None));
    }
    let input = Input::find(name, key, state, Use::Acting(0)).map_err(|mut error| {
        let nearest = suggest(name, &FIELDS);
        if nearest.starts_with("did") && !error.remedy.starts_with("did") {
            error.remedy = nearest;
        }
        error
    })?;
    match (input.quantity(), name.split_once('.')) {
        (Some(it), Some((owner, word)))
            if matches!(it.subject, Subject::Bodies(..)) && FIELDS.contains(&word) =>
        {
            Ok((word, Some((owner.into(), Meaning::Bodies(it.subject)))))
        }
        (Some(it), _)
            if !it.is_steady()
                || is_reduced && it.subject.is_plural(&state.names) && it.word() != "count" =>
        {
            let remedy = "write it from bodies' x, y, vx, vy, speed, angle and spin, or have a rule keep it in a variable";
            Err(key.error(format_args!("can't follow `{name}`"), remedy))
        }
        _ => Ok(("", Some((name.into(), Meaning::Number(input))))),
    }
}
