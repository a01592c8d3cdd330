//! What a scene's names stand for. They are all gathered before anything else is read, so order doesn't matter.

use std::collections::BinaryHeap;
use std::fmt;

use carom::{BodyId, JointId, Other, Side};

use crate::diagnostic::{Key, Result, suggest};
use crate::feature::SMOOTH;
use crate::roster::Member;
use crate::state::{Moment, Stage, State};
use crate::world::SIDES;

/// A body's name, which prints as `ball`, or as `ball[3]` for a copy.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    name: &'a str,
    copy: Option<u32>,
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)?;
        self.copy.map_or(Ok(()), |copy| write!(out, "[{copy}]"))
    }
}

/// What is known of a `[[body]]` before it is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Family {
    pub has_count: bool,
    /// Whether a rule adds copies of it.
    pub is_spawned: bool,
    /// When its copies are in their places.
    pub stage: Stage,
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    /// Those of the bodies, then of the joints, and then of the variables.
    all: Vec<String>,
    /// Their places, in alphabetical order. A map would add to the web player's size.
    index: Vec<usize>,
    pub families: Vec<Family>,
    joints: usize,
    /// Those that a formula would take for something else, such as `red-ball`.
    pub odd: Vec<String>,
    /// Whether the scene has rules, so that bodies may come and go.
    pub has_rules: bool,
}

/// What stands before the dot of a quantity, or is named by a rule or a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Scene,
    World,
    /// Those of a table, or the one of them with a number.
    Bodies(usize, Option<u32>),
    Joints(usize, Option<u32>),
    /// One by its side of the screen, or all.
    Walls(Option<Side>),
    /// `this` or `other`.
    Pair(usize),
}

impl Names {
    /// Refuses a name that could be taken for another's, a copy's, a wall's or the world's. The names are those of the
    /// families, of so many joints, and of the variables.
    pub fn new(
        names: &[(String, Key)],
        families: Vec<Family>,
        joints: usize,
        has_rules: bool,
    ) -> Result<Self> {
        let heap: BinaryHeap<_> = names.iter().map(|(name, _)| &**name).zip(0..).collect();
        let index = heap.into_sorted_vec().into_iter().map(|(_, place)| place).collect();
        let all = names.iter().map(|(name, _)| name.clone()).collect();
        let odd = names
            .iter()
            .map(|(name, _)| name)
            .filter(|name| SMOOTH && !carom_formula::is_name(name))
            .cloned()
            .collect();
        let taken = Self { all, index, families, joints, odd, has_rules };
        for (place, (name, key)) in names.iter().enumerate() {
            let remedy = if name.is_empty() || name.contains(['.', '[']) {
                "a name can't be empty, or hold `.` or `[`"
            } else if name == "world" || name == "wall" {
                "`world` and `wall` are taken; choose another"
            } else if taken.place(name) == Some(place) {
                continue;
            } else if place < taken.owners().len() {
                "another body or joint has that name; choose another, or use `count` for copies"
            } else {
                return Err(key.error("has the name of a body or a joint", "choose another"));
            };
            return Err(key.error(format_args!("is {name:?}"), remedy));
        }
        Ok(taken)
    }

    /// The first place that has this name.
    fn place(&self, name: &str) -> Option<usize> {
        let first = self.index.partition_point(|&place| *self.all[place] < *name);
        self.index.get(first).copied().filter(|&place| self.all[place] == name)
    }

    /// The names of the bodies and the joints.
    pub fn owners(&self) -> &[String] {
        &self.all[..self.families.len() + self.joints]
    }

    pub fn variables(&self) -> &[String] {
        &self.all[self.owners().len()..]
    }

    pub fn variable(&self, name: &str) -> Option<usize> {
        self.place(name)?.checked_sub(self.owners().len())
    }

    pub fn of(&self, Member { family, copy }: Member) -> Name<'_> {
        let is_numbered = self.families[family as usize].has_count || copy > 0;
        Name { name: &self.all[family as usize], copy: is_numbered.then_some(copy) }
    }
}

impl Subject {
    /// Looks up `world`, `ball`, `ball[3]`, a joint or a wall, where `key` holds that name. The first so many of `this` and
    /// `other` are known too.
    pub fn find(name: &str, key: &Key, state: &State, pair: usize) -> Result<Self> {
        let (names, (family, copy)) = (&state.names, name.split_once('[').unzip());
        let family = family.unwrap_or(name);
        let unknown = |remedy| key.error(format_args!("names no body in {name:?}"), remedy);
        match name {
            "world" => return Ok(Self::World),
            "this" if pair > 0 => return Ok(Self::Pair(0)),
            "other" if pair > 1 => return Ok(Self::Pair(1)),
            "wall" if SMOOTH => return Ok(Self::Walls(None)),
            _ => {}
        }
        if let Some(word) = name.strip_prefix("wall.").filter(|_| SMOOTH) {
            let side = SIDES.iter().find(|side| side.0 == word);
            let side = side.ok_or_else(|| unknown(suggest(word, &SIDES.map(|side| side.0))))?;
            return Ok(Self::Walls(Some(side.1)));
        }
        let Some(place) = names.place(family).filter(|&place| place < names.owners().len()) else {
            let known: Vec<&str> = names.owners().iter().map(String::as_str).collect();
            return Err(unknown(match family {
                "this" | "other" => {
                    "`hit` gives a rule `this` and `other`, and `click` gives it `this`".into()
                }
                _ if known.is_empty() => "add a [[body]]".into(),
                _ => suggest(family, &known),
            }));
        };
        let number = copy
            .map(|copy| copy.strip_suffix(']').and_then(|it| it.parse().ok()).unwrap_or(u32::MAX));
        let (subject, count) = match names.families.get(place) {
            Some(it) => {
                let is_settled = !it.is_spawned && state.made >= it.stage;
                (
                    Self::Bodies(place, number),
                    is_settled.then(|| state.roster.next_copy(place) as usize),
                )
            }
            None => {
                let place = place - names.families.len();
                (Self::Joints(place, number), state.roster.joints.get(place).map(Vec::len))
            }
        };
        match (number, count) {
            (Some(number), Some(count)) if number as usize >= count => {
                Err(unknown(format!("there are {count} of `{family}`, numbered from 0")))
            }
            (Some(u32::MAX), _) => Err(unknown(format!("write as in `{family}[0]`"))),
            _ => Ok(subject),
        }
    }

    /// The same, for what must be bodies.
    pub fn find_bodies(name: &str, key: &Key, state: &State, pair: usize) -> Result<Self> {
        let what = match Self::find(name, key, state, pair)? {
            bodies @ (Self::Bodies(..) | Self::Pair(_)) => return Ok(bodies),
            Self::Joints(..) => "that is a joint",
            _ => "name a [[body]]",
        };
        Err(key.error(format_args!("names no body in {name:?}"), what))
    }

    /// Its bodies that are in play, in order.
    pub fn bodies<'a>(self, moment: &'a Moment) -> &'a [BodyId] {
        match self {
            Self::World => &moment.state.roster.ids,
            Self::Bodies(family, copy) => moment.state.roster.copies(family, copy),
            Self::Pair(which) => match &moment.pair[which] {
                Some(Other::Body(id)) => std::slice::from_ref(id),
                _ => &[],
            },
            _ => &[],
        }
    }

    pub fn joints(self, state: &State) -> &[JointId] {
        let Self::Joints(place, copy) = self else { return &[] };
        let all = state.roster.joints.get(place).map_or(&[][..], Vec::as_slice);
        copy.map_or(all, |copy| all.get(copy as usize..=copy as usize).unwrap_or_default())
    }

    /// Whether a body or a wall is among it.
    pub fn includes(self, other: Other, state: &State) -> bool {
        match (self, other) {
            (Self::Walls(side), Other::Wall(own)) => {
                side.is_none_or(|side| state.view.side(side) == own)
            }
            (Self::Bodies(family, copy), Other::Body(id)) => {
                state.roster.copies(family, copy).binary_search(&id).is_ok()
            }
            (Self::World | Self::Pair(_), _) => true,
            _ => false,
        }
    }

    /// Whether it may stand for several bodies or joints, or for none.
    pub fn is_plural(self, names: &Names) -> bool {
        match self {
            Self::Bodies(family, None) => {
                names.families[family].has_count || names.families[family].is_spawned
            }
            _ => false,
        }
    }
}
