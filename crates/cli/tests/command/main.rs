//! The built command, used as a person would.

#[path = "../../examples/chase.rs"]
#[expect(dead_code, reason = "its `main` is for when it runs as an example")]
mod chase;
mod demos;
mod film_sound;
mod kept;
mod legible;
mod lessons;
mod manual;
mod measuring;
mod render;
#[cfg(target_os = "linux")]
mod replacing;
mod start;
#[cfg(target_os = "linux")]
mod stops;
mod text;
mod trace;
#[cfg(target_os = "linux")]
mod window;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A white ball of radius 10 on black, going right from (20, 50) at 70 px/s.
const BALL: &str = "size = [200, 100]\nbackground = 'black'\n[[body]]\nname = 'ball'\n\
                        circle = 10\nposition = [20, 50]\nvelocity = [70, 0]\nfill = 'white'\n";

/// A scratch folder that holds `scene.toml`.
struct Folder(TempDir);

impl Folder {
    fn new(scene: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path("scene.toml"), scene).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command, with no display.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// The command, after these lines of shell.
    #[cfg(target_os = "linux")]
    fn command_after(&self, lines: &str, args: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{lines}; exec \"$0\" {args}"));
        shell.arg(env!("CARGO_BIN_EXE_carom")).current_dir(self.0.path());
        shell
    }

    #[track_caller]
    fn succeed(&self, args: &str) -> Output {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{}", text(&output.stderr));
        output
    }
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[track_caller]
fn refuse(command: &mut Command, status: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

/// The area and centre of the red in RGBA pixels.
fn ink(pixels: &[u8], width: usize) -> [f64; 3] {
    let reds = pixels.iter().step_by(4).map(|&red| f64::from(red) / 255.0).enumerate();
    let [area, x, y] = reds.fold([0.0; 3], |[area, x, y], (n, red)| {
        [area + red, x + red * ((n % width) as f64 + 0.5), y + red * ((n / width) as f64 + 0.5)]
    });
    [area, x / area, y / area]
}

#[test]
fn check_warns_of_what_the_rigid_solver_gets_wrong() {
    let scene =
        "[world]\nsolver = 'rigid'\ngravity = [0, 720]\n[[body]]\nname = 'ball'\ncircle = 9";
    let output = Folder::new(scene).succeed("check scene.toml");
    assert!(
        text(&output.stderr).contains("`ball` loses") && text(&output.stderr).contains("exact")
    );
    assert!(text(&output.stdout).contains("with warnings"));
}

#[test]
fn every_demo_is_valid_and_prints_as_a_file() {
    let folder = Folder::new("");
    let names = folder.succeed("demos").stdout;
    assert!(text(&names).lines().any(|name| name == "gravity"));
    for name in text(&names).lines() {
        let source = folder.succeed(&format!("demos {name}")).stdout;
        fs::write(folder.path("copy.toml"), &source).unwrap();
        let scene = if text(&source).contains("fn main()") { name } else { "copy.toml" };
        assert!(text(&folder.succeed(&format!("check {scene}")).stdout).contains("is fine"));
    }
}

#[test]
fn a_mistake_shows_its_file_line_key_and_remedy() {
    let folder = Folder::new("[world]\ngravty = [0, 720]\n");
    let words =
        ["scene.toml:2:1", "gravty = [0, 720]", "`world.gravty`", "did you mean `gravity`?"];
    refuse(&mut folder.command("check scene.toml"), 1, &words);
    refuse(
        &mut folder.command("check gravity --set ball.bounce=8"),
        1,
        &["--set", "`ball.bounce`"],
    );
    refuse(&mut folder.command("check gravty"), 1, &["gravty", "demos", "gravity"]);
    refuse(&mut folder.command("render gravity -o x.gif --fps 0"), 2, &["--fps"]);
    refuse(&mut folder.command("trace chase"), 1, &["written in Rust"]);
    refuse(&mut folder.command("check chase --set a=1"), 1, &["no values to --set"]);
    refuse(&mut folder.command("trace ship --input scene.toml"), 1, &["scene.toml", "line 1"]);
    fs::write(folder.path("wide.toml"), [0xff, 0xfe, b'a', 0]).unwrap();
    refuse(&mut folder.command("check wide.toml"), 1, &["wide.toml", "UTF-8"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_what_to_do_or_renders_a_demo() {
    let folder = Folder::new(BALL);
    refuse(&mut folder.command("run scene.toml"), 1, &["no display", "carom render scene.toml"]);
    fs::write(folder.path("carom-arena.gif"), "mine").unwrap();
    assert!(text(&folder.succeed("").stderr).contains("carom-arena-2.gif"));
    assert!(fs::read(folder.path("carom-arena-2.gif")).unwrap().starts_with(b"GIF89a"));
    assert_eq!(fs::read(folder.path("carom-arena.gif")).unwrap(), b"mine");
}
