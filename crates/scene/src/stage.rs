use std::collections::BTreeMap;
use std::sync::Arc;

use carom::{BodyId, World};

use crate::mistake::{Key, Result, suggest};
use crate::names::Group;
use crate::view::View;

/// One body, or all the copies of one.
pub(crate) type Bodies = Arc<[BodyId]>;

/// The world at its start, as the tables that refer to its bodies see it.
pub(crate) struct Stage<'a> {
    pub world: &'a World,
    pub view: View,
    pub everything: Bodies,
    groups: BTreeMap<&'a str, &'a Group>,
}

impl<'a> Stage<'a> {
    pub fn new(world: &'a World, view: View, groups: &'a [Group]) -> Self {
        let everything = groups.iter().flat_map(|group| group.ids.iter().copied()).collect();
        let groups = groups.iter().map(|group| (&*group.name, group)).collect();
        Self { world, view, everything, groups }
    }

    /// The bodies that `ball` or `ball[3]` stands for, where `key` holds that name.
    pub fn find(&self, name: &str, key: &Key) -> Result<Bodies> {
        let unknown = |remedy| key.mistake(format_args!("names no body in {name:?}"), remedy);
        let (family, copy) = name.split_once('[').map_or((name, None), |(a, b)| (a, Some(b)));
        let Some(Group { ids, .. }) = self.groups.get(family) else {
            let names: Vec<&str> = self.groups.keys().copied().collect();
            let none = names.is_empty().then(|| "add a [[body]]".to_owned());
            return Err(unknown(none.unwrap_or_else(|| suggest(family, &names))));
        };
        let Some(copy) = copy else { return Ok(ids.clone()) };
        let id = copy.strip_suffix(']').and_then(|copy| ids.get(copy.parse::<usize>().ok()?));
        let remedy = || format!("there are {} of `{family}`, numbered from 0", ids.len());
        id.map(|&id| [id].into()).ok_or_else(|| unknown(remedy()))
    }
}
