//! Values given outside the file, which replace its own before it is read.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::body::default_name;
use crate::diagnostic::{Key, OVERRIDDEN, Result, suggest};
use crate::feature::SMOOTH;
use crate::formula::Use;
use crate::quantity::Manner;
use crate::scope::Scope;
use crate::target::Target;

/// The values at the top of a file.
const TOP: [&str; 13] = [
    "title",
    "size",
    "background",
    "resize",
    "seed",
    "repeat",
    "view",
    "format",
    "theme",
    "layout",
    "caption",
    "grid",
    "resolution",
];
/// The quantities that are no keys.
const MOTION: [&str; 6] = ["x", "y", "vx", "vy", "speed", "heading"];
/// The keys that are vectors, whose quantities are numbers.
const VECTORS: [&str; 6] = ["gravity", "wind", "electric", "velocity", "acceleration", "position"];

/// Whether it names a quantity, which can be set only once the scene has been made.
pub(crate) fn is_quantity(path: &str, value: &str) -> bool {
    let Some((owner, key)) = path.split_once('.').filter(|_| SMOOTH) else { return false };
    let is_number = || !value.trim_start().starts_with(['[', '{']) && !value.contains("scatter");
    owner != "variables"
        && (owner.contains('[')
            || key.contains('.')
            || MOTION.contains(&key)
            || VECTORS.contains(&key) && is_number())
}

/// Sets such a quantity to a number or a formula, as a slider would. The number for a vector that points against an axis
/// may also have the sign that it has in the file.
pub(crate) fn set_quantity(scope: &Scope, path: &str, value: &str) -> Result {
    let key = Key { path: path.to_owned(), span: OVERRIDDEN };
    if !SMOOTH {
        return Err(key.error("needs Carom's cargo feature `smooth`", "turn it on"));
    }
    let target = Target::find(path, &key, &scope.state(), 0)?;
    let value = scope.formula(value, &key, Use::Acting(0))?.finite(scope.state().now())?;
    let is_signed = matches!(&target, Target::Quantity(it) if it.runs_backwards());
    let state = &mut scope.state.borrow_mut();
    target.set(state, if is_signed { value.abs() } else { value }, Manner::AtOnce);
    scope.needs_smooth.set(true);
    state.world.check().map_err(|cause| key.error("can't have that value", cause.to_string()))
}

/// Sets `KEY`, a variable, `world.KEY`, `BODY.KEY` or `JOINT.KEY`. A value that isn't TOML is taken as text.
pub(crate) fn apply<'a>(top: &mut DeTable<'a>, path: &'a str, value: &'a str) -> Result {
    let variables = top.get("variables").and_then(|table| table.get_ref().as_table());
    let name = path.strip_prefix("variables.").unwrap_or(path);
    let known: Vec<&str> =
        variables.into_iter().flatten().map(|(name, _)| &**name.get_ref()).collect();
    let is_variable = SMOOTH && known.contains(&name) && path != "seed";
    if SMOOTH && !is_variable && !name.contains('.') && !TOP.contains(&path) && !known.is_empty() {
        let key = Key { path: path.to_owned(), span: OVERRIDDEN };
        return Err(key.error("is no variable", suggest(name, &[&known[..], &TOP].concat())));
    }
    let (table, key) = match path.split_once('.') {
        _ if is_variable => (top.get_mut("variables").and_then(as_table), name),
        None => (Some(top), path),
        Some(("world", key)) => {
            let world = top.entry(overridden("world".into()));
            (as_table(world.or_insert(overridden(DeValue::Table(DeTable::new())))), key)
        }
        Some((name, key)) => (as_table(named(top, name, path)?), key),
    };
    let value = DeValue::parse(value).map_or(DeValue::String(value.into()), Spanned::into_inner);
    // What isn't a table is a mistake in the file, which reading it will report.
    if let Some(table) = table {
        table.insert(overridden(key.into()), detached(value));
    }
    Ok(())
}

/// The table of the body or the joint that has this name.
fn named<'t, 'a>(
    top: &'t mut DeTable<'a>,
    name: &str,
    path: &str,
) -> Result<&'t mut Spanned<DeValue<'a>>> {
    let mut names = vec!["world".to_owned()];
    for (kind, tables) in top.iter_mut() {
        let (kind @ ("body" | "joint"), DeValue::Array(tables)) =
            (&**kind.get_ref(), tables.get_mut())
        else {
            continue;
        };
        for (index, table) in tables.iter_mut().enumerate() {
            let given = table.get_ref().get("name").and_then(|name| name.get_ref().as_str());
            match given.map(str::to_owned).or((kind == "body").then(|| default_name(index))) {
                Some(found) if found == name => return Ok(table),
                other => names.extend(other),
            }
        }
    }
    let remedy = suggest(name, &names.iter().map(String::as_str).collect::<Vec<_>>());
    Err(Key { path: path.to_owned(), span: OVERRIDDEN }.error("names no body or joint", remedy))
}

fn as_table<'t, 'a>(value: &'t mut Spanned<DeValue<'a>>) -> Option<&'t mut DeTable<'a>> {
    match value.get_mut() {
        DeValue::Table(table) => Some(table),
        _ => None,
    }
}

fn overridden<T>(value: T) -> Spanned<T> {
    Spanned::new(OVERRIDDEN, value)
}

/// The value with no span that could be taken for a place in the file.
fn detached(value: DeValue<'_>) -> Spanned<DeValue<'_>> {
    overridden(match value {
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| detached(item.into_inner())).collect())
        }
        DeValue::Table(entries) => {
            let mut table = DeTable::new();
            for (key, value) in entries {
                table.insert(overridden(key.into_inner()), detached(value.into_inner()));
            }
            DeValue::Table(table)
        }
        plain => plain,
    })
}
