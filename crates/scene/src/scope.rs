use carom::World;

use crate::names::{Bodies, Names};
use crate::view::View;

/// What a table's names refer to: the world at its start, and its bodies and joints by name.
pub(crate) struct Scope<'a> {
    pub world: &'a World,
    pub view: View,
    pub everything: Bodies,
    pub names: Names<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(world: &'a World, view: View, names: Names<'a>) -> Self {
        let everything = names.groups.iter().flat_map(|group| group.ids.iter().copied()).collect();
        Self { world, view, everything, names }
    }
}
