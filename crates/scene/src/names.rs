use std::collections::BinaryHeap;
use std::fmt;
use std::sync::Arc;

use carom::{BodyId, JointId};

use crate::diagnostic::{Key, Result, suggest};

/// One body, or all the copies of one.
pub(crate) type Bodies = Arc<[BodyId]>;
/// One joint, or all those of a chain.
pub(crate) type Joints = Arc<[JointId]>;

/// The bodies that one `[[body]]` made.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: String,
    /// Whether the table has a `count`.
    pub numbered: bool,
    pub ids: Bodies,
}

impl Group {
    pub fn name_of(&self, copy: usize) -> Name<'_> {
        Name { name: &self.name, copy: self.numbered.then_some(copy) }
    }
}

/// A body's name, which prints as `ball`, or as `ball[3]` for a copy.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    name: &'a str,
    copy: Option<usize>,
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)?;
        self.copy.map_or(Ok(()), |copy| write!(out, "[{copy}]"))
    }
}

/// Each name with its place in the file, in order. A map would add to the web player's size.
pub(crate) struct Index<'a>(Vec<(&'a str, usize)>);

impl<'a> Index<'a> {
    /// Refuses a name that could be taken for another's, a copy's, a wall's or the world's.
    pub fn new(names: &[(&'a str, &Key)]) -> Result<Self> {
        let heap: BinaryHeap<_> = names.iter().map(|(name, _)| *name).zip(0..).collect();
        let taken = Self(heap.into_sorted_vec());
        for (place, &(name, key)) in names.iter().enumerate() {
            let remedy = if name.is_empty() || name.contains(['.', '[']) {
                "a name can't be empty, or hold `.` or `[`"
            } else if name == "world" || name == "wall" {
                "`world` and `wall` are taken; choose another"
            } else if taken.get(name) != Some(place) {
                "another body or joint has that name; choose another, or use `count` for copies"
            } else {
                continue;
            };
            return Err(key.error(format_args!("is {name:?}"), remedy));
        }
        Ok(taken)
    }

    /// The first place that has this name.
    fn get(&self, name: &str) -> Option<usize> {
        let (found, place) = *self.0.get(self.0.partition_point(|entry| entry.0 < name))?;
        (found == name).then_some(place)
    }
}

/// What names stand for. The index has those of the bodies, and then those of the joints.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub index: &'a Index<'a>,
    pub groups: &'a [Group],
    pub joints: &'a [Joints],
}

impl Names<'_> {
    /// The bodies that `ball` or `ball[3]` stands for, where `key` holds that name.
    pub fn bodies(self, name: &str, key: &Key) -> Result<Bodies> {
        let unknown = |remedy| key.error(format_args!("names no body in {name:?}"), remedy);
        let Some(place) = self.index.get(family(name)) else {
            let mut names = vec![""; self.index.0.len()];
            self.index.0.iter().for_each(|&(name, place)| names[place] = name);
            let none = names.is_empty().then(|| "add a [[body]]".to_owned());
            return Err(unknown(none.unwrap_or_else(|| suggest(family(name), &names))));
        };
        let group = self.groups.get(place).ok_or_else(|| unknown("that is a joint".to_owned()))?;
        pick(&group.ids, name).map_err(unknown)
    }

    /// The joints that `chain` or `chain[3]` stands for, if that is a joint's name.
    pub fn joints(self, name: &str, key: &Key) -> Option<Result<Joints>> {
        let place = self.index.get(family(name))?.checked_sub(self.groups.len())?;
        let unknown = |remedy| key.error(format_args!("names no joint in {name:?}"), remedy);
        Some(pick(self.joints.get(place)?, name).map_err(unknown))
    }
}

/// A name without its copy's number.
fn family(name: &str) -> &str {
    name.split_once('[').map_or(name, |(family, _)| family)
}

/// The one of these that the name numbers, or else all. The error is a remedy.
fn pick<T: Copy>(ids: &Arc<[T]>, name: &str) -> std::result::Result<Arc<[T]>, String> {
    let Some((family, copy)) = name.split_once('[') else { return Ok(ids.clone()) };
    let id = copy.strip_suffix(']').and_then(|copy| ids.get(copy.parse::<usize>().ok()?));
    let remedy = || format!("there are {} of `{family}`, numbered from 0", ids.len());
    id.map(|&id| [id].into()).ok_or_else(remedy)
}
