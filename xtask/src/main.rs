//! The project's chores: see [`USAGE`].

mod checks;
mod dist;
mod player;
#[cfg(unix)]
mod release;
#[path = "../../crates/cli/src/web/remap.rs"]
mod remap;
mod shrink;
#[cfg(unix)]
mod systems;
mod tools;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, thread};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const USAGE: &str = "\
cargo xtask test                            lint and test everything, installing the tools that takes
cargo xtask player                          build the web player and the npm package
cargo xtask bench [WORKLOAD]...             time Carom beside its peers
cargo xtask api                             add what is newly public to the promised API
cargo xtask dist [TARGET]...                pack the command for Linux and Windows, or for these targets
cargo xtask release-check [CHECK]...        install it as users do, and use it on each system
cargo xtask draw-calls CASES.json OUT_DIR   draw lists of HTML canvas calls to raw pixels";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    // Paths that were given start from the caller's folder.
    let caller = env::current_dir().unwrap_or_default();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let entered = env::set_current_dir(root).map_err(Into::into);
    let done = entered.and_then(|()| match args.split_first() {
        Some((task, [])) if task == "test" => test(),
        Some((task, [])) if task == "player" => player::build(),
        Some((task, [])) if task == "api" => {
            run(&mut cargo("build --locked --release")).and_then(|()| player::build()).and_then(|()| document(true))
        }
        Some((task, targets)) if task == "dist" => dist::pack_all(targets),
        #[cfg(unix)]
        Some((task, chosen)) if task == "release-check" => release::check(chosen),
        Some((task, [web])) if task == "bench" && web == "web" => {
            player::build().and_then(|()| run(&mut player::npm("run --silent bench")))
        }
        Some((task, [pyramid])) if task == "bench" && pyramid == "pyramid" => run(&mut cargo(
            "run --release --manifest-path bench/Cargo.toml --target-dir target --features rigid --bin pyramid",
        )),
        Some((task, workloads)) if task == "bench" => {
            run(&mut cargo("build --release"))?;
            run(cargo("run --release --manifest-path bench/Cargo.toml --target-dir target --").args(workloads))
        }
        Some((task, [cases, out])) if task == "draw-calls" => {
            let mut program = cargo("run --locked --quiet --release --package conformance --");
            run(program.args([caller.join(cases), caller.join(out)]))
        }
        _ => Err(format!("name a task:\n{USAGE}").into()),
    });
    done.map_or_else(
        |problem| {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn test() -> Result {
    tools::install()?;
    run(&mut player::npm("run --silent lint"))?;
    for task in [
        "fmt --all --check",
        "fmt --manifest-path bench/Cargo.toml --check",
        "fmt --all --manifest-path web/wasm/Cargo.toml --check",
    ] {
        run(&mut cargo(task))?;
    }
    // Linking and shrinking the player keeps only one core busy, so the native code is built meanwhile.
    thread::scope(|scope| {
        let web = scope.spawn(|| player::lint().and_then(|()| player::build()));
        let native = clippy().and_then(|()| run(rust_tests().arg("--no-run")));
        native.and(web.join().expect("the player's build doesn't panic"))
    })?;
    run(&mut rust_tests())?;
    run(&mut cargo("test --locked --package xtask"))?;
    run(&mut cargo("build --locked --release"))?;
    run(&mut player::npm("test --silent"))?;
    document(false)?;
    checks::run_if_present()
}

fn clippy() -> Result {
    [
        "clippy --locked --workspace --all-targets --all-features -- -D warnings",
        "clippy --locked --package carom --no-default-features -- -D warnings",
        "clippy --locked --manifest-path bench/Cargo.toml --target-dir target --all-features -- -D warnings",
    ]
    .into_iter()
    .try_for_each(|task| run(&mut cargo(task)))
}

/// This crate is tested apart, since its dependencies' features would give rapier a second build.
fn rust_tests() -> Command {
    cargo(
        "test --locked --release --workspace --exclude xtask --all-features --config xtask/tests.toml",
    )
}

/// Builds the docs, and holds the library, command and npm package to the promised API.
fn document(accept: bool) -> Result {
    run(cargo("doc --locked --workspace --no-deps --all-features")
        .env("RUSTDOCFLAGS", "-D warnings"))?;
    run(cargo("run --locked --quiet --release --package api-check --")
        .args(accept.then_some("--accept")))
}

fn cargo(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(args.split(' '));
    command
}

fn run(command: &mut Command) -> Result {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().map_err(|cause| format!("`{line}` didn't start: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed").into()) }
}

/// What the command prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let said = command.stderr(Stdio::inherit()).output();
    let said = said.ok().filter(|said| said.status.success());
    said.map(|said| String::from_utf8_lossy(&said.stdout).into_owned())
        .ok_or_else(|| format!("{command:?} failed").into())
}

/// Fails with this complaint unless something holds.
fn ensure(holds: bool, complaint: impl std::fmt::Display) -> Result {
    if holds { Ok(()) } else { Err(complaint.to_string().into()) }
}

/// Whether the command runs and succeeds, with its output hidden.
fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}
