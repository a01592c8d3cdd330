//! `carom schema`: the JSON Schema of a scene file.

mod manual;

use carom_scene::{KeySchema, Schema};
use miette::{IntoDiagnostic, Result};
use serde_json::{Value, json};

use self::manual::Manual;

pub fn text() -> Result<String> {
    Ok(format!("{:#}\n", json()?))
}

pub fn json() -> Result<Value> {
    let closed = |keys: Value, required: &[&str]| json!({ "type": "object", "properties": keys, "required": required, "additionalProperties": false });
    let (end, part) = (
        json!({ "type": ["number", "string"] }),
        json!({ "type": ["number", "string", "object"] }),
    );
    let mut definitions = json!({
        "any": closed(json!({ "any": { "type": "array", "minItems": 1 } }), &["any"]),
        "range": closed(json!({ "min": end, "max": end }), &["min", "max"]),
        "polar": closed(json!({ "length": part, "angle": part }), &["length", "angle"]),
    });
    let mut root = closed(json!({}), &[]);
    for KeySchema { table, key, schema, may_vary } in carom_scene::keys().into_diagnostic()? {
        let (owner, path) = match &*table {
            "" => (&mut root, key.to_owned()),
            table => (&mut definitions[table], format!("{table}.{key}")),
        };
        if owner.is_null() {
            *owner = closed(json!({}), &[]);
        }
        owner["properties"][key] = describe(&schema, &path, may_vary);
    }
    let manual = Manual::new();
    explain(&mut root, "", &manual);
    for (table, definition) in definitions.as_object_mut().into_iter().flatten() {
        explain(definition, table, &manual);
    }
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("A Carom scene");
    root["definitions"] = definitions;
    Ok(root)
}

/// Gives each key of a table its description.
fn explain(definition: &mut Value, table: &str, manual: &Manual) {
    for (key, property) in definition["properties"].as_object_mut().into_iter().flatten() {
        let Some(description) = manual.describe(table, key) else { continue };
        // Draft 7 ignores whatever stands beside a reference.
        if property.get("$ref").is_some() {
            *property = json!({ "anyOf": [property] });
        }
        property["description"] = json!(description);
    }
}

fn describe(schema: &Schema, path: &str, may_vary: bool) -> Value {
    let mut choices = Vec::new();
    list(schema, path, may_vary, &mut choices);
    choices.extend(may_vary.then(|| defined("any")));
    if choices.len() == 1 { choices.remove(0) } else { json!({ "anyOf": choices }) }
}

/// Adds each way that a value of this schema may be written. A string in place of a number is a formula.
fn list(schema: &Schema, path: &str, may_vary: bool, choices: &mut Vec<Value>) {
    choices.push(match schema {
        Schema::Flag => json!({ "type": "boolean" }),
        Schema::Text => json!({ "type": "string" }),
        Schema::Word(words) => json!({ "enum": words }),
        Schema::Number(range) => {
            json!({ "type": ["number", "string"], "minimum": range.start(), "maximum": range.end() })
        }
        Schema::Whole(range) => {
            json!({ "type": ["integer", "string"], "minimum": range.start(), "maximum": range.end() })
        }
        Schema::List(item, length) => {
            let mut list = json!({ "type": "array", "items": describe(item, path, may_vary) });
            if let Some(length) = length {
                (list["minItems"], list["maxItems"]) = (json!(length), json!(length));
            }
            list
        }
        Schema::Formula => json!({ "type": ["string", "number", "boolean"] }),
        Schema::Map => json!({ "type": "object" }),
        Schema::Polar => defined("polar"),
        Schema::Table => defined(path),
        Schema::Either(options) => {
            return options.iter().for_each(|schema| list(schema, path, may_vary, choices));
        }
    });
    if may_vary && matches!(schema, Schema::Number(_) | Schema::Whole(_)) {
        choices.push(defined("range"));
    }
}

fn defined(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}
