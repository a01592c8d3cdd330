//! The npm package, from its type declarations.

use std::path::Path;

use crate::{Lines, Result, between, read};

/// The declarations that the package exports, and the element's attributes.
pub fn lines() -> Result<Lines> {
    let (home, mut lines) = (Path::new("web/dist/types"), Lines::new());
    let index = read(home.join("index.d.ts"))?
        + "export { SceneElement, SceneEvents } from \"./element.js\";\nexport { SceneContact } from \"./instance.js\";"
        + "\nexport { Spot, TiledMap, TiledOptions } from \"./tiled.js\";";
    let words = |line: &str| {
        line.split(|letter: char| !letter.is_alphanumeric()).map(String::from).collect::<Vec<_>>()
    };
    for export in index.lines() {
        let file: String = between(export, "\"./", ".js\"").collect();
        let (types, names, mut within) = (read(home.join(file + ".d.ts"))?, words(export), None);
        for line in
            types.lines().filter(|line| !line.trim_start().starts_with(['/', '*', '}', '#']))
        {
            if !line.starts_with(' ') {
                let name = words(line).into_iter().find(|word| {
                    !["export", "declare", "class", "interface", "type", "function"]
                        .contains(&&**word)
                });
                within = name.filter(|name| {
                    line.starts_with("export") && !name.is_empty() && names.contains(name)
                });
            }
            lines.extend(within.iter().map(|name| format!("{name}: {}", line.trim())));
        }
    }
    let element = read("web/src/element.ts")?;
    let attributes =
        between(&element, "observedAttributes = [", "]").flat_map(|list| list.split(", "));
    lines.extend(attributes.map(|name| format!("<carom-scene>: {name}")));
    Ok(lines)
}
