//! An archive as a user has it: unpacked in a folder of its own, and run with nothing on the PATH.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::services::{Running, eventually};
use crate::{Result, dist, ensure, output, run};

/// One for each solver's engine, and a game in Rust.
const PLAYED: [&str; 4] = ["gas", "double", "tumble", "breakout"];

pub struct Installed {
    pub folder: PathBuf,
    /// What runs it, if this machine can't.
    pub launcher: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    target: &'static str,
}

impl Installed {
    pub fn linux(scratch: &Path) -> Result<Self> {
        Self::unpack(dist::LINUX, scratch)
    }

    pub fn unpack(target: &'static str, scratch: &Path) -> Result<Self> {
        let (archive, folder) = (dist::pack(target)?, scratch.join(dist::name(target)));
        _ = fs::remove_dir_all(&folder);
        let (unpacker, flags) =
            if target == dist::WINDOWS { ("unzip", "-q") } else { ("tar", "-xf") };
        run(Command::new(unpacker).arg(flags).arg(archive).current_dir(scratch))?;
        let variables = vec![("PATH", "".into()), ("HOME", folder.clone().into())];
        Ok(Self { folder, launcher: Vec::new(), variables, target })
    }

    pub fn program(&self) -> PathBuf {
        self.folder.join(if self.target == dist::WINDOWS { "carom.exe" } else { "carom" })
    }

    pub fn command(&self, args: &str) -> Command {
        let mut words = self.launcher.clone();
        words.push(self.program().into());
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).args(args.split(' ')).current_dir(&self.folder);
        command.env_clear().envs(self.variables.iter().cloned());
        command
    }

    /// Does a job, and gives what it said on standard error.
    fn work(&self, args: &str) -> Result<String> {
        let done = self.command(args).output()?;
        let said = String::from_utf8_lossy(&done.stderr).into_owned();
        ensure(done.status.success(), format_args!("`carom {args}` failed: {said}"))?;
        Ok(said)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(fs::read(self.folder.join(name))
            .map_err(|cause| format!("can't read {name}: {cause}"))?)
    }

    pub fn does_every_job(&self) -> Result {
        for (job, file, sign) in [
            ("new lesson", "lesson/scene.toml", "[[body]]"),
            ("check lesson/scene.toml", "lesson/scene.schema.json", "bounce"),
            ("new game --js", "game/carom/index.js", "WebAssembly"),
            ("new pong --rust", "pong/Cargo.toml", "carom = { version"),
            ("render lesson/scene.toml -o out.gif --seconds 1", "out.gif", "GIF89a"),
            ("render projectile -o out.svg", "out.svg", "</svg>"),
            ("export tumble -o out.html", "out.html", "rapier2d: ©"),
            ("export --gallery -o site", "site/manual/scenes.html", "gravity"),
            ("bench gravity --seconds 0.1", "THIRD-PARTY-NOTICES.txt", "winit: ©"),
        ] {
            self.work(job)?;
            let is_made = String::from_utf8_lossy(&self.read(file)?).contains(sign);
            ensure(is_made, format_args!("after `carom {job}`, {file} lacks `{sign}`"))?;
        }
        let trace = output(&mut self.command("trace gravity --seconds 1 --every 1"))?;
        ensure(
            trace.ends_with("1,ball,320,400,0,720,0\n"),
            format_args!("the ball fell wrongly: {trace}"),
        )
    }

    /// Every demo has the same numbers and pixels after a second, and a page the same bytes.
    pub fn agrees_with(&self, other: &Self) -> Result {
        let demos = output(&mut other.command("demos"))?;
        // The text of `scripts` is in the system's own fonts.
        let pictures = demos
            .lines()
            .filter(|&demo| demo != "scripts")
            .map(|demo| format!("render {demo} --start 1 --seed 1 -o same.png"));
        for job in pictures.chain(["export skate -o same.html".into()]) {
            let file = job.rsplit(' ').next().unwrap_or_default();
            let [own, others] =
                [self, other].map(|carom| carom.work(&job).and_then(|_| carom.read(file)));
            ensure(own? == others?, format_args!("`carom {job}` gives another file"))?;
        }
        for demo in
            demos.lines().filter(|demo| other.work(&format!("trace {demo} --seconds 0")).is_ok())
        {
            let job = format!("trace {demo} --seconds 1 --every 1");
            let is_same = output(&mut self.command(&job))? == output(&mut other.command(&job))?;
            ensure(is_same, format_args!("`carom {job}` gives other numbers"))?;
        }
        Ok(())
    }

    /// Opens a window on the screen that `show` gives it, and records the play.
    pub fn play(&self, args: &str, show: &dyn Fn(&mut Command)) -> Result<Running> {
        _ = fs::remove_file(self.folder.join("play.jsonl"));
        let mut command = self.command(&format!("run {args} --record play.jsonl"));
        show(&mut command);
        let window = Running::start(&mut command)?;
        self.plays_on(0.5)?;
        Ok(window)
    }

    pub fn recording(&self) -> String {
        fs::read_to_string(self.folder.join("play.jsonl")).unwrap_or_default()
    }

    /// The time of the latest state that has been recorded.
    pub fn seconds(&self) -> f64 {
        let time = |line: &str| {
            line.strip_prefix(r#"{"t": "#)?.split_once(r#", "type": "hash""#)?.0.parse().ok()
        };
        self.recording().lines().rev().find_map(time).unwrap_or(0.0)
    }

    /// Waits until so many more seconds have been played.
    pub fn plays_on(&self, seconds: f64) -> Result {
        let end = self.seconds() + seconds;
        eventually(&format!("the game plays for {seconds} s"), || self.seconds() >= end)
    }

    /// Another build goes through the states that this one's window does.
    pub fn replays_as(&self, other: &Self, show: &dyn Fn(&mut Command)) -> Result {
        PLAYED.into_iter().try_for_each(|demo| {
            let window = self.play(demo, show)?;
            self.plays_on(2.0)?;
            drop(window);
            other.replays(demo, self)
        })
    }

    /// It agrees with every hash in another's recording, and would have said so if it hadn't.
    pub fn replays(&self, demo: &str, played: &Self) -> Result {
        let (recording, end) = (played.recording(), played.seconds() + 0.1);
        let spoilt =
            format!("{recording}{{\"t\": {}, \"type\": \"hash\", \"value\": \"0\"}}\n", end - 0.05);
        for (recording, is_true) in [(recording, true), (spoilt, false)] {
            fs::write(self.folder.join("replay.jsonl"), recording)?;
            let said =
                self.work(&format!("render {demo} --input replay.jsonl --start {end} -o end.png"))?;
            ensure(
                said.contains("went differently") != is_true,
                format_args!("a replay of {demo} said: {said}"),
            )?;
        }
        Ok(())
    }
}
