//! The promised API, as the sorted lines of the files in `api/`. They are read off the built docs, command
//! and npm package, so that a change to any of those shows in review.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Result, output};

type Lines = BTreeSet<String>;

const COMMAND: &str = "target/release/carom";

/// Fails on any difference. With `accept`, additions are written down, and only a loss fails.
pub fn check(accept: bool) -> Result {
    let doors = [
        ("rust", rust()?),
        ("command", command()?),
        ("scene", scene()?),
        ("javascript", javascript()?),
    ];
    let mut problems = String::new();
    for (door, now) in doors {
        let path = format!("api/{door}.txt");
        let kept: Lines = read(&path)?.lines().map(String::from).collect();
        let mut list = |heading: &str, lines: Vec<&String>| {
            lines.iter().for_each(|line| problems += &format!("\n{path}: {heading}: {line}"));
        };
        list("gone, which breaks users' programs", kept.difference(&now).collect());
        if accept {
            let all: String = kept.union(&now).map(|line| format!("{line}\n")).collect();
            fs::write(&path, all).map_err(|cause| format!("can't write {path}: {cause}"))?;
        } else {
            list("new; `cargo xtask api` promises it for ever", now.difference(&kept).collect());
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(format!("the API has changed:{problems}")) }
}

fn read(path: impl AsRef<Path>) -> Result<String> {
    fs::read_to_string(&path)
        .map_err(|cause| format!("can't read {}: {cause}", path.as_ref().display()))
}

/// Each stretch of the text that lies between these two.
fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// Every item's declaration, members and trait implementations, from rustdoc's pages.
fn rust() -> Result<Lines> {
    let (home, mut lines) = (Path::new("target/doc/carom"), Lines::new());
    let index = read(home.join("all.html"))?;
    let items = between(&index, "<li><a href=\"", "</a>").filter_map(|link| link.split_once("\">"));
    for (page, name) in items.filter(|(page, _)| !page.starts_with('#')) {
        if name.starts_with("prelude::") {
            lines.insert(name.to_owned());
            continue;
        }
        let page = read(home.join(page))?;
        // What follows is the compiler's own, or the standard library's.
        let ends = ["<h2 id=\"synthetic-impl", "<h2 id=\"blanket-impl", "<h2 id=\"implementors"];
        let page =
            &page[..ends.iter().filter_map(|end| page.find(end)).min().unwrap_or(page.len())];
        let (own, traits) = page.split_once("<h2 id=\"trait-impl").unwrap_or((page, ""));
        // A declaration's members have lines of their own, so that adding one changes no line.
        let declarations = between(own, "<pre class=\"rust item-decl\">", "</pre>")
            .filter_map(|all| all.split(" {").next());
        let members = between(own, "class=\"code-header\">", "</h").chain(between(
            own,
            "class=\"anchor field\">§</a><code>",
            "</code>",
        ));
        let implementations = between(traits, "<h3 class=\"code-header\">", "</h3>");
        lines.extend(
            declarations
                .chain(members)
                .chain(implementations)
                .map(|html| format!("{name}: {}", plain(html))),
        );
    }
    Ok(lines)
}

fn plain(html: &str) -> String {
    let text: String =
        html.split('<').map(|part| part.rsplit('>').next().unwrap_or(part)).collect();
    let text = text
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&#39;", "'")
        .replace("&amp;", "&")
        .replace('ⓘ', "");
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}

/// Each command's arguments and flags, with their defaults.
fn command() -> Result<Lines> {
    let (help, mut lines) = (output(Command::new(COMMAND).arg("-h"))?, Lines::new());
    let listed = between(&help, "Commands:\n", "\n\n").flat_map(str::lines);
    for name in
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help")
    {
        let help = output(Command::new(COMMAND).args([name, "-h"]))?;
        for line in help.lines().map(str::trim).filter(|line| line.starts_with(['-', '<', '['])) {
            let default: String = between(line, "[default: ", "]")
                .filter(|it| it.parse::<f64>().is_ok())
                .map(|it| format!(" = {it}"))
                .collect();
            lines.insert(format!("{name} {}{default}", line.split("  ").next().unwrap_or(line)));
        }
    }
    Ok(lines)
}

/// Each key of a scene, and each word that one may hold.
fn scene() -> Result<Lines> {
    let (schema, mut path, mut lines) =
        (output(Command::new(COMMAND).arg("schema"))?, Vec::new(), Lines::new());
    for line in schema.lines() {
        path.truncate((line.len() - line.trim_start().len()) / 2);
        path.push(line.split('"').nth(1).unwrap_or(""));
        if let [.., "properties" | "enum", name] = path[..]
            && !name.is_empty()
        {
            let grammar = ["", "definitions", "properties", "anyOf", "items", "enum"];
            let names: Vec<_> =
                path.iter().copied().filter(|part| !grammar.contains(part)).collect();
            lines.insert(names.join(" "));
        }
    }
    Ok(lines)
}

/// The declarations that the package exports, and the element's attributes.
fn javascript() -> Result<Lines> {
    let (home, mut lines) = (Path::new("web/dist/types"), Lines::new());
    let index = read(home.join("index.d.ts"))?
        + "export { SceneElement, SceneEvents } from \"./element.js\";\nexport { SceneContact } from \"./instance.js\";";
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
