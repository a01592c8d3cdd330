//! The promised API, as the sorted lines of the files in `api/`. They are read off the library, the built
//! command and the npm package, so that a change to any of those shows in review.
//!
//! `cargo xtask` runs this from the repository's root. It is a package apart so that xtask needs no library.

mod command;
mod javascript;
mod rust;
mod scene;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Lines = BTreeSet<String>;

const COMMAND: &str = "target/release/carom";

fn main() -> ExitCode {
    let accept = env::args().any(|arg| arg == "--accept");
    let done = rust::stand_in_for_rustdoc().unwrap_or_else(|| check(accept));
    done.map_or_else(
        |problem| {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Fails on any difference. With `accept`, additions are written down, and only a loss fails.
fn check(accept: bool) -> Result {
    let listings = [
        ("rust", rust::lines()?),
        ("command", command::lines()?),
        ("scene", scene::lines()?),
        ("javascript", javascript::lines()?),
    ];
    let mut problems = String::new();
    for (name, now) in listings {
        let path = format!("api/{name}.txt");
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
    if problems.is_empty() { Ok(()) } else { Err(format!("the API has changed:{problems}").into()) }
}

fn read(path: impl AsRef<Path>) -> Result<String> {
    fs::read_to_string(&path)
        .map_err(|cause| format!("can't read {}: {cause}", path.as_ref().display()).into())
}

/// Each stretch of the text that lies between these two.
fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// What the command prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let said = command.stderr(Stdio::inherit()).output().ok().filter(|said| said.status.success());
    Ok(String::from_utf8(said.ok_or_else(|| format!("{command:?} failed"))?.stdout)?)
}
