//! Values given outside the file, which replace its own before it is read.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::body::default_name;
use crate::diagnostic::{Key, OVERRIDDEN, Result, suggest};

/// Sets `KEY`, `world.KEY`, `BODY.KEY` or `JOINT.KEY`. A value that isn't TOML is taken as text.
pub(crate) fn apply<'a>(top: &mut DeTable<'a>, path: &'a str, value: &'a str) -> Result {
    let (table, key) = match path.split_once('.') {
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
