//! The scene format, from its JSON Schema.

use std::process::Command;

use serde_json::Value;

use crate::{COMMAND, Lines, Result, output};

/// Each key of a scene, and each word that one may hold.
pub fn lines() -> Result<Lines> {
    let schema = serde_json::from_str(&output(Command::new(COMMAND).arg("schema"))?)?;
    let mut lines = Lines::new();
    list(&schema, "", &mut lines);
    Ok(lines)
}

/// Adds the keys and words of a schema, after `path`: the keys that lead to it, each with a space behind.
fn list(schema: &Value, path: &str, lines: &mut Lines) {
    let entries = |keyword| schema[keyword].as_object().into_iter().flatten();
    let items = |keyword| schema[keyword].as_array().into_iter().flatten();
    let keys = entries("properties").map(|(key, _)| key.as_str());
    let words = items("enum").filter_map(Value::as_str);
    lines.extend(keys.chain(words).map(|name| format!("{path}{name}")));
    for (name, inner) in entries("properties").chain(entries("definitions")) {
        list(inner, &format!("{path}{name} "), lines);
    }
    items("anyOf").chain(schema.get("items")).for_each(|inner| list(inner, path, lines));
}
