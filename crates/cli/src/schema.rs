//! `carom schema`: the JSON Schema of a scene file.

use carom_scene::{Form, KeyForm};
use miette::{IntoDiagnostic, Result};
use serde_json::{Value, json};

pub fn text() -> Result<String> {
    let closed = |keys: Value, required: &[&str]| json!({ "type": "object", "properties": keys, "required": required, "additionalProperties": false });
    let (end, part) =
        (json!({ "type": ["number", "string"] }), json!({ "type": ["number", "object"] }));
    let mut definitions = json!({
        "any": closed(json!({ "any": { "type": "array", "minItems": 1 } }), &["any"]),
        "range": closed(json!({ "min": end, "max": end }), &["min", "max"]),
        "polar": closed(json!({ "length": part, "angle": part }), &["length", "angle"]),
    });
    let mut schema = closed(json!({}), &[]);
    for KeyForm { table, key, form, may_vary } in carom_scene::keys().into_diagnostic()? {
        let (owner, path) = match &*table {
            "" => (&mut schema, key.to_owned()),
            table => (&mut definitions[table], format!("{table}.{key}")),
        };
        if owner.is_null() {
            *owner = closed(json!({}), &[]);
        }
        owner["properties"][key] = describe(&form, &path, may_vary);
    }
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("A Carom scene");
    schema["definitions"] = definitions;
    Ok(format!("{schema:#}\n"))
}

fn describe(form: &Form, path: &str, may_vary: bool) -> Value {
    let mut choices = Vec::new();
    list(form, path, may_vary, &mut choices);
    choices.extend(may_vary.then(|| defined("any")));
    if choices.len() == 1 { choices.remove(0) } else { json!({ "anyOf": choices }) }
}

/// Adds each way that a value of this form may be written.
fn list(form: &Form, path: &str, may_vary: bool, choices: &mut Vec<Value>) {
    choices.push(match form {
        Form::Flag => json!({ "type": "boolean" }),
        Form::Text => json!({ "type": "string" }),
        Form::Word(words) => json!({ "enum": words }),
        Form::Number(range) => {
            json!({ "type": "number", "minimum": range.start(), "maximum": range.end() })
        }
        Form::Whole(range) => {
            json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
        }
        Form::List(item, length) => {
            let mut list = json!({ "type": "array", "items": describe(item, path, may_vary) });
            if let Some(length) = length {
                (list["minItems"], list["maxItems"]) = (json!(length), json!(length));
            }
            list
        }
        Form::Polar => defined("polar"),
        Form::Table => defined(path),
        Form::Either(forms) => {
            return forms.iter().for_each(|form| list(form, path, may_vary, choices));
        }
    });
    if may_vary && matches!(form, Form::Number(_) | Form::Whole(_)) {
        choices.push(defined("range"));
    }
}

fn defined(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}
