//! `cargo xtask release-check`: gets Carom in each way that a user can, away from the checkout, and uses it.
//! It runs on Debian for x86-64, and takes over an hour from cold.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use crate::{Result, cargo, ensure, output, player, run, systems};

struct Places {
    root: PathBuf,
    scratch: PathBuf,
}

/// Runs the checks that are named, or all of them.
pub fn check(chosen: &[String]) -> Result {
    type Check = fn(&Places) -> Result;
    let checks: [(&str, Check); 10] = [
        ("git", from_git),
        ("package", from_archives),
        ("crate", as_a_library),
        ("npm", from_a_tarball),
        ("archive", |places| systems::archive(&places.scratch)),
        ("wayland", |places| systems::wayland(&places.scratch)),
        ("sound", |places| systems::sound(&places.scratch)),
        ("wine", |places| systems::wine(&places.scratch)),
        ("arm", |places| systems::arm(&places.scratch)),
        ("systems", |_| systems::type_check()),
    ];
    if let Some(unknown) = chosen.iter().find(|name| checks.iter().all(|(known, _)| known != name))
    {
        return Err(format!(
            "there is no check `{unknown}`; choose from {:?}",
            checks.map(|(name, _)| name)
        )
        .into());
    }
    let root = env::current_dir()?;
    let places = Places {
        root,
        scratch: env::temp_dir().join(format!("carom-release-{}", std::process::id())),
    };
    fs::create_dir(&places.scratch)?;
    player::build()?;
    for (name, check) in checks
        .into_iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name))
    {
        check(&places)
            .map_err(|problem| format!("{name}: {problem}; see {}", places.scratch.display()))?;
        println!("passed: {name}");
    }
    Ok(fs::remove_dir_all(&places.scratch)?)
}

impl Places {
    /// Installs the command, and has it do its main jobs in a folder of its own.
    fn install_and_use(&self, name: &str, install: &mut Command, jobs: &[&str]) -> Result {
        let home = self.scratch.join(name);
        run(install
            .arg("--root")
            .arg(&home)
            .arg("--target-dir")
            .arg(self.scratch.join("target"))
            .current_dir(&self.scratch))?;
        let carom = |args: &str| {
            output(Command::new(home.join("bin/carom")).args(args.split(' ')).current_dir(&home))
        };
        for job in [
            "new lesson",
            "render lesson/scene.toml -o out.gif --seconds 1",
            "render tumble -o out.png",
        ]
        .iter()
        .chain(jobs)
        {
            carom(job)?;
        }
        let fell =
            carom("trace gravity --seconds 1 --every 1")?.ends_with("1,ball,320,400,0,720,0\n");
        let filmed = fs::read(home.join("out.gif")).is_ok_and(|gif| gif.starts_with(b"GIF89a"));
        ensure(fell && filmed, "its trace or its GIF is wrong")
    }
}

fn from_git(places: &Places) -> Result {
    let address = format!("file://{}", places.root.display());
    places.install_and_use("git", cargo("install --locked carom-cli --git").arg(address), &[])
}

fn from_archives(places: &Places) -> Result {
    let packed = places.scratch.join("packed");
    run(cargo("package --no-verify --allow-dirty --quiet --target-dir").arg(&packed))?;
    let mut install = cargo("install");
    for archive in fs::read_dir(packed.join("package"))?.flatten() {
        let name = archive.file_name().to_string_lossy().into_owned();
        let Some((package, _)) = name.strip_suffix(".crate").and_then(|name| name.rsplit_once('-'))
        else {
            continue;
        };
        run(Command::new("tar").arg("xf").arg(archive.path()).current_dir(&packed))?;
        let source = packed.join(name.trim_end_matches(".crate"));
        match package {
            "carom-cli" => install.arg("--path").arg(source),
            _ => install
                .arg(format!("--config=patch.crates-io.{package}.path='{}'", source.display())),
        };
    }
    places.install_and_use("package", &mut install, &["export tumble -o out.html", "new game --js"])
}

fn as_a_library(places: &Places) -> Result {
    let home = places.scratch.join("pong");
    run(cargo("run --release --locked -- new --rust").arg(&home))?;
    run(cargo("fetch --quiet").current_dir(&home))?;
    let started = Instant::now();
    run(cargo("build --quiet").env_remove("CARGO_TARGET_DIR").current_dir(&home))?;
    println!("A new project built from cold in {} s.", started.elapsed().as_secs());
    let said = output(cargo("test --quiet").current_dir(&home))?;
    ensure(said.contains("1 passed"), format_args!("its test didn't run: {said}"))
}

fn from_a_tarball(places: &Places) -> Result {
    let home = places.scratch.join("vite");
    let write = |name: &str, text: &str| {
        fs::create_dir_all(&home).and_then(|()| fs::write(home.join(name), text))
    };
    write("package.json", r#"{ "type": "module" }"#)?;
    write("index.html", r#"<canvas></canvas><script type="module" src="main.js"></script>"#)?;
    write("chase.js", include_str!("../../web/examples/chase.js"))?;
    write(
        "main.js",
        r#"import { run } from "carom"; import { chase } from "./chase.js"; run(document.querySelector("canvas"), chase);"#,
    )?;
    let tarball =
        output(player::npm("pack --silent").arg(places.root.join("web")).current_dir(&home))?;
    run(player::npm("install --silent --ignore-scripts vite")
        .arg(Path::new(".").join(tarball.trim()))
        .current_dir(&home))?;
    run(player::npm("exec vite build").current_dir(&home))?;
    run(Command::new("node").arg("web/tests/plays-chase.js").arg(home.join("dist")))
}
