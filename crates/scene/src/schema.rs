//! What each key may hold, for a schema. It is learnt by watching the readers at work, so it can't drift
//! from them.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use crate::{Diagnostic, Options};

/// A scene with a table of every kind. Of two that read a key, the later decides its schema.
const SAMPLE: &str = r#"
view = {}
grid = {}
world = { walls = {} }
body = [
    { circle = 9, position = { scatter = [0, 0, 99, 99] }, image = "carom:ball", frame_rate = { roll = 1 } },
    { circle = 9 },
    { arc = { radius = 9, from = 0, to = 90 } },
    { circle = 9, position = { from = [200, 9], step = [9, 0] }, fixed = true },
    { rect = [9, 9] },
    { circle = 9, fixed = true, arrows = [{ show = "net" }], strobe = { every = 1 }, trail = {}, show = {} },
]
mark = [{ angle = { at = [0, 0], to = 9 }, show = {} }, { graph = "x" }]
table = [{ rows = [], show = {} }]
shot = [{}]
text = [{ show = { if = true } }]
rule = [{ key = "Space" }]
slider = [{ value = "world.gravity" }]
plot = [{ values = [{ value = "time" }], x = { value = "time" }, curve = { value = "x" }, show = {} }]
control = [{ kind = "walk", body = "body5" }, { kind = "kick" }, { kind = "thrust" }, { kind = "follow" }, { kind = "move", body = "body2" }]
joint = [
    { kind = "pin", bodies = ["body1", "body4"] },
    { kind = "spring", bodies = ["body1", "body4"] },
    { kind = "pulley", bodies = ["body1", "body4"], over = [[0, 0], [9, 0]] },
]
"#;

/// How a value is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Schema {
    /// `true` or `false`.
    Flag,
    /// Any text.
    Text,
    /// One of these words.
    Word(Vec<&'static str>),
    /// A number.
    Number(RangeInclusive<f64>),
    /// A whole number.
    Whole(RangeInclusive<u64>),
    /// A list, which may have a set length.
    List(Box<Schema>, Option<usize>),
    /// `{ length, angle }`.
    Polar,
    /// A number, `true` or `false`, or a formula that is worked out as the scene plays.
    Formula,
    /// A table of those, under any keys.
    Map,
    /// The table whose keys have this one's path.
    Table,
    /// Any of these.
    Either(Vec<Schema>),
}

/// A key of a scene file.
#[derive(Clone, Debug, PartialEq)]
pub struct KeySchema {
    /// The path of its table, as in `body.position`. The top level's is empty.
    pub table: String,
    /// Its name.
    pub key: &'static str,
    /// What it holds.
    pub schema: Schema,
    /// Whether that may be random.
    pub may_vary: bool,
}

pub(crate) type KeyLog = RefCell<Vec<KeySchema>>;

/// Every key that a scene may have. It needs the feature `smooth`.
pub fn keys() -> Result<Vec<KeySchema>, Diagnostic> {
    let key_log = KeyLog::default();
    crate::build::read(SAMPLE, &Options::default(), Some(&key_log))
        .map_err(|diagnostic| *diagnostic)?;
    let mut keys = key_log.take();
    // Bodies go by their names, which here are `body1` and so on.
    keys.iter_mut().for_each(|key| key.table.retain(|letter| !letter.is_ascii_digit()));
    Ok(keys)
}
