use std::sync::Arc;

use carom::{BodyId, World};

use crate::diagnostic::{Key, Result, suggest};
use crate::names::{Group, Index};
use crate::view::View;

/// One body, or all the copies of one.
pub(crate) type Bodies = Arc<[BodyId]>;

/// What a table's names refer to: the world at its start, and its bodies by name.
pub(crate) struct Scope<'a> {
    pub world: &'a World,
    pub view: View,
    pub everything: Bodies,
    groups: &'a [Group],
    names: Index<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(world: &'a World, view: View, groups: &'a [Group], names: Index<'a>) -> Self {
        let everything = groups.iter().flat_map(|group| group.ids.iter().copied()).collect();
        Self { world, view, everything, groups, names }
    }

    /// The bodies that `ball` or `ball[3]` stands for, where `key` holds that name.
    pub fn find(&self, name: &str, key: &Key) -> Result<Bodies> {
        let unknown = |remedy| key.error(format_args!("names no body in {name:?}"), remedy);
        let (family, copy) = name.split_once('[').map_or((name, None), |(a, b)| (a, Some(b)));
        let Some(Group { ids, .. }) = self.names.get(family).map(|place| &self.groups[place])
        else {
            let names: Vec<&str> = self.groups.iter().map(|group| &*group.name).collect();
            let none = names.is_empty().then(|| "add a [[body]]".to_owned());
            return Err(unknown(none.unwrap_or_else(|| suggest(family, &names))));
        };
        let Some(copy) = copy else { return Ok(ids.clone()) };
        let id = copy.strip_suffix(']').and_then(|copy| ids.get(copy.parse::<usize>().ok()?));
        let remedy = || format!("there are {} of `{family}`, numbered from 0", ids.len());
        id.map(|&id| [id].into()).ok_or_else(|| unknown(remedy()))
    }
}
