//! What the names in a formula stand for.

use std::sync::Arc;

use carom_base::{Result, malformed};
use carom_formula::{Algebra, Column, Program, is_name, suggest};

use super::ForceLaw;
use crate::state::State;
use crate::{BodyId, BodyRef};

/// What a name is [defined](crate::World::define) as. It is made from a number, a [`BodyId`] or a slice of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Meaning(Input);

impl From<f64> for Meaning {
    fn from(number: f64) -> Self {
        Self(Input::Number(number))
    }
}

impl From<i32> for Meaning {
    fn from(number: i32) -> Self {
        f64::from(number).into()
    }
}

impl From<BodyId> for Meaning {
    fn from(id: BodyId) -> Self {
        [id][..].into()
    }
}

impl From<&[BodyId]> for Meaning {
    fn from(ids: &[BodyId]) -> Self {
        Self(Input::Mean(ids.into(), Field::X))
    }
}

/// A value of a body's. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Field {
    X,
    Y,
    Vx,
    Vy,
    Mass,
    Speed,
    Angle,
    Spin,
    Charge,
}

const FIELDS: [(&str, Field); 9] = [
    ("x", Field::X),
    ("y", Field::Y),
    ("vx", Field::Vx),
    ("vy", Field::Vy),
    ("mass", Field::Mass),
    ("speed", Field::Speed),
    ("angle", Field::Angle),
    ("spin", Field::Spin),
    ("charge", Field::Charge),
];
/// In a force, so many of those are always the body's own. The rest give way to a defined name.
const RESERVED: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Number(f64),
    Time,
    /// Of the body that the force is on.
    Own(Field),
    Mean(Arc<[BodyId]>, Field),
    /// Of each in turn, inside a `sum` or the like.
    Each(Arc<[BodyId]>, Field),
}

impl Input {
    pub fn bodies(&self) -> &[BodyId] {
        match self {
            Self::Mean(ids, _) | Self::Each(ids, _) => ids,
            _ => &[],
        }
    }
}

/// A formula whose names have been looked up.
#[derive(Debug)]
pub(crate) struct Formula {
    pub program: Program,
    /// By name.
    pub inputs: Vec<Input>,
}

impl Formula {
    /// Its value. `field` reads the body with an id, or else the one that a force is on, unless that is gone.
    pub fn evaluate<A: Algebra>(
        &self,
        algebra: &mut A,
        time: A::Value,
        mean: fn(Vec<A::Value>) -> A::Value,
        field: &dyn Fn(Option<BodyId>, Field) -> Option<A::Value>,
    ) -> A::Value {
        let each = |ids: &[BodyId], of| ids.iter().filter_map(|&id| field(Some(id), of)).collect();
        self.program.evaluate(algebra, &|place| match &self.inputs[place] {
            Input::Number(number) => Column::One((*number).into()),
            Input::Time => Column::One(time),
            Input::Own(of) => Column::One(field(None, *of).unwrap_or(f64::NAN.into())),
            Input::Mean(ids, of) => Column::One(mean(each(ids, *of))),
            Input::Each(ids, of) => Column::Each(each(ids, *of)),
        })
    }

    /// The same in numbers, at a time within the latest step.
    pub fn at(
        &self,
        state: &State,
        own: Option<BodyId>,
        time: f64,
        algebra: &mut impl Algebra<Value = f64>,
    ) -> f64 {
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
        self.evaluate(algebra, time - state.namespace.origin, mean, &|id, field| {
            let body = BodyRef::new(state, state.store.row(id.or(own)?)?, &()).at(time);
            Some(match field {
                Field::X => body.position().x,
                Field::Y => body.position().y,
                Field::Vx => body.velocity().x,
                Field::Vy => body.velocity().y,
                Field::Mass => body.mass(),
                Field::Speed => body.speed(),
                Field::Angle => body.angle().to_degrees(),
                Field::Spin => body.spin().to_degrees(),
                Field::Charge => body.charge(),
            })
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Namespace {
    /// Snapshots share them.
    meanings: Arc<Vec<(String, Meaning)>>,
    /// The law that was compiled last, unless a meaning has changed since.
    pub latest: Option<Arc<ForceLaw>>,
    /// Whether any has been compiled.
    pub has_laws: bool,
    /// The world's time at which `time` is zero.
    pub origin: f64,
}

impl Namespace {
    /// Says whether the name is new or has changed.
    pub fn define(&mut self, name: &str, meaning: Meaning) -> bool {
        let changes = self.get(name) != Some(&meaning.0);
        if changes {
            let meanings = Arc::make_mut(&mut self.meanings);
            meanings.retain(|(known, _)| known != name);
            meanings.push((name.to_owned(), meaning));
            self.latest = None;
        }
        changes
    }

    fn get(&self, name: &str) -> Option<&Input> {
        self.meanings.iter().find(|(known, _)| known == name).map(|(_, meaning)| &meaning.0)
    }

    pub fn compile(&self, text: &str, is_force: bool) -> Result<Formula> {
        let shown: String = text.chars().take(200).collect();
        let refuse = |problem: &str, remedy: &str| {
            malformed(format!("the formula `{shown}` {problem}; {remedy}"))
        };
        let owners = self.meanings.iter().filter_map(|(name, _)| name.split(['.', '[']).next());
        let owners: Vec<&str> = owners.filter(|name| !name.is_empty() && !is_name(name)).collect();
        let program =
            Program::parse(text, &owners).map_err(|it| refuse(&it.problem, &it.remedy))?;
        let (mut inputs, mut lists) = (Vec::new(), Vec::new());
        for (name, place) in program.names() {
            let input = self
                .find(name, is_force)
                .map_err(|remedy| refuse(&format!("has the unknown name `{name}`"), &remedy))?;
            inputs.push(match (input, place.reduction) {
                (Input::Mean(ids, field), Some(reduction)) if ids.len() != 1 => {
                    if lists.iter().any(|(other, list)| *other == reduction && *list != ids) {
                        return Err(refuse(
                            "goes through two lists of bodies at once",
                            "give each its own sum",
                        ));
                    }
                    lists.push((reduction, ids.clone()));
                    Input::Each(ids, field)
                }
                (input, _) => input,
            });
        }
        Ok(Formula { program, inputs })
    }

    /// The error is a remedy.
    fn find(&self, name: &str, is_force: bool) -> Result<Input, String> {
        let place = |word: &str| FIELDS.iter().position(|field| field.0 == word);
        let (owner, word) = name.rsplit_once('.').unwrap_or((name, ""));
        let fields = FIELDS.map(|field| field.0);
        match (place(name).filter(|_| is_force), self.get(name), self.get(owner)) {
            (Some(place @ ..RESERVED), ..) | (Some(place), None, _) => {
                Ok(Input::Own(FIELDS[place].1))
            }
            _ if name == "time" => Ok(Input::Time),
            (_, Some(number @ Input::Number(_)), _) => Ok(number.clone()),
            (.., Some(Input::Mean(ids, _))) => {
                let place = place(word).ok_or_else(|| suggest(word, &fields))?;
                Ok(Input::Mean(ids.clone(), FIELDS[place].1))
            }
            _ => {
                let defined = self.meanings.iter().map(|(name, _)| name.as_str());
                let own = fields.into_iter().filter(|_| is_force);
                Err(suggest(owner, &defined.chain(own).chain(["time"]).collect::<Vec<_>>()))
            }
        }
    }
}
