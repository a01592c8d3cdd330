use std::collections::BinaryHeap;
use std::fmt;

use crate::body::Prefab;
use crate::diagnostic::Result;
use crate::scope::Bodies;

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

impl Index<'_> {
    /// The first place that has this name.
    pub fn get(&self, name: &str) -> Option<usize> {
        let (found, place) = *self.0.get(self.0.partition_point(|entry| entry.0 < name))?;
        (found == name).then_some(place)
    }
}

/// Refuses a name that could be taken for another body's, a copy's, a wall's or the world's.
pub(crate) fn index(prefabs: &[Prefab]) -> Result<Index<'_>> {
    let names: BinaryHeap<_> = prefabs.iter().map(|prefab| &*prefab.name).zip(0..).collect();
    let taken = Index(names.into_sorted_vec());
    for (place, Prefab { name, name_key, .. }) in prefabs.iter().enumerate() {
        let remedy = if name.is_empty() || name.contains(['.', '[']) {
            "a name can't be empty, or hold `.` or `[`"
        } else if name == "world" || name == "wall" {
            "`world` and `wall` are taken; choose another"
        } else if taken.get(name) != Some(place) {
            "another body has that name; choose another, or use `count` for copies"
        } else {
            continue;
        };
        return Err(name_key.error(format_args!("is {name:?}"), remedy));
    }
    Ok(taken)
}
