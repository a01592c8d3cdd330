//! A body's `group` and `ignore`, which use names where the world uses numbers.

use carom::Body;
use carom::physics::limits;

use crate::body::Prefab;
use crate::diagnostic::{Key, Result, suggest};
use crate::parser::{List, Words};
use crate::table::Table;

pub(crate) struct Membership {
    group: Option<String>,
    ignore: Vec<String>,
    keys: [Key; 2],
    /// The same as numbers, once every body has been read.
    numbers: (u32, Vec<u32>),
}

impl Membership {
    pub fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            group: table.get("group", Words)?,
            ignore: table.get("ignore", List(Words, r#"["ghosts"]"#))?.unwrap_or_default(),
            keys: [table.key("group"), table.key("ignore")],
            numbers: Default::default(),
        })
    }

    pub fn apply(&self, body: Body) -> Body {
        self.numbers.1.iter().fold(body.group(self.numbers.0), |body, &group| body.ignore(group))
    }
}

/// Numbers the groups from 1, in the order that they appear.
pub(crate) fn number(prefabs: &mut [Prefab]) -> Result {
    let mut names: Vec<String> = Vec::new();
    for Membership { group, keys, .. } in prefabs.iter().map(|prefab| &prefab.membership) {
        names.extend(group.clone().filter(|group| !names.contains(group)));
        if names.len() >= limits::GROUPS as usize {
            let remedy = format!("a scene has at most {}", limits::GROUPS - 1);
            return Err(keys[0].error("is one group too many", remedy));
        }
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    for Membership { group, ignore, keys, numbers } in
        prefabs.iter_mut().map(|prefab| &mut prefab.membership)
    {
        let number = |name: &String| {
            let place = names.iter().position(|known| known == name).ok_or_else(|| {
                let remedy = if names.is_empty() {
                    "give a body that `group`".into()
                } else {
                    suggest(name, &names)
                };
                keys[1].error(format_args!("names {name:?}, which is no group"), remedy)
            })?;
            Ok(place as u32 + 1)
        };
        *numbers = (
            group.as_ref().map_or(Ok(0), number)?,
            ignore.iter().map(number).collect::<Result<_>>()?,
        );
    }
    Ok(())
}
