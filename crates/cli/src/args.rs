//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::trace::Sweep;

/// Things that move and bounce, exactly: in a window, or to a GIF, a video or CSV.
///
/// With no command, opens a gallery of the demos.
#[derive(Parser)]
#[command(
    name = "carom",
    version,
    after_help = examples(&["run gravity", "new lesson", "run lesson/scene.toml --watch", "render lesson/scene.toml -o lesson.gif", "help render"])
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a scene, or a small game, in a folder
    #[command(after_help = examples(&["new lesson", "new pong --rust", "new juggle --js"]))]
    New(NewArgs),
    /// Play a scene in a window, where ? lists the keys
    #[command(after_help = examples(&["run gravity", "run scene.toml --watch", "run ship --record flight.jsonl"]))]
    Run(RunArgs),
    /// Render a scene to a picture, numbered pictures, a GIF or a video
    #[command(after_help = examples(&["render gravity -o drop.gif --seconds 8", "render arena -o poster.png --start 2 --scale 3", "render ship --input flight.jsonl -o flight.mp4"]))]
    Render {
        #[command(flatten)]
        scene: SceneArgs,
        /// x.png, x.svg, x%04d.png, x.gif, x.mp4 or x.webm; or - for raw RGBA frames on standard output
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        film: FilmArgs,
    },
    /// Write the bodies' motion, their impacts, or the values of formulas as CSV
    #[command(after_help = examples(&["trace gravity --every 0.1 --set ball.bounce=0.5", "trace cradle --events -o impacts.csv", r#"trace gravity --sweep ball.y=40:400:40 --until "ball.hits > 0" --value ball.speed --last"#]))]
    Trace {
        #[command(flatten)]
        scene: SceneArgs,
        #[command(flatten)]
        trace: TraceArgs,
    },
    /// Write a scene as one web page that plays offline, or all the demos as a site
    #[command(after_help = examples(&["export gravity -o drop.html", "export --gallery -o site"]))]
    Export(ExportArgs),
    /// Build the Rust game in this folder for the browser, and serve it or write its page
    #[command(after_help = examples(&["web", "web -o game.html"]))]
    Web(WebArgs),
    /// Look for mistakes in a scene
    #[command(after_help = examples(&["check scene.toml"]))]
    Check {
        #[command(flatten)]
        scene: SceneArgs,
    },
    /// Show where a scene's time goes
    #[command(after_help = examples(&["bench scene.toml", "bench swarm --scale 2"]))]
    Bench {
        #[command(flatten)]
        scene: SceneArgs,
        #[command(flatten)]
        bench: BenchArgs,
    },
    /// List the built-in demos, or print the source of one
    #[command(after_help = examples(&["demos", "demos kick > kick.toml"]))]
    Demos {
        /// The demo to print
        name: Option<String>,
    },
    /// Print the JSON Schema of scene files, with which an editor completes them
    #[command(after_help = examples(&["schema > scene.schema.json"]))]
    Schema,
    /// Print a shell's completions for this command
    #[command(after_help = examples(&["completions bash >> ~/.bash_completion", "completions fish > ~/.config/fish/completions/carom.fish"]))]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".to_owned(), |all, line| format!("{all}\n  carom {line}"))
}

#[derive(clap::Args)]
pub struct NewArgs {
    /// The folder, which is made if need be; no file in it is replaced
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Start a game in Rust
    #[arg(long)]
    pub rust: bool,
    /// Start a game in JavaScript
    #[arg(long, conflicts_with = "rust")]
    pub js: bool,
}

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Reload the scene whenever it is saved
    #[arg(long)]
    pub watch: bool,
    /// Write the play's input to a file, for --input to replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Draw on the GPU, in step with the display
    #[arg(long)]
    pub gpu: bool,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct BenchArgs {
    /// How much of the scene to play
    #[arg(long, default_value_t = 5.0, value_parser = number(0.01..=*SECONDS.end()))]
    pub seconds: f64,
    /// Pixels for each of the scene's
    #[arg(long, default_value_t = 1.0, value_parser = number(0.001..=1000.0))]
    pub scale: f64,
}

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A scene file, or the name of a demo
    pub scene: PathBuf,
    /// Use this seed for random values
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Replace a value, as in world.bounce=0.5, ball.speed=3 or theta=30
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Play the input in this recording
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct FilmArgs {
    /// The time of the first frame, and of a single picture
    #[arg(long, default_value_t = 0.0, value_parser = number(SECONDS))]
    pub start: f64,
    /// How long to render
    #[arg(long, default_value_t = 5.0, value_parser = number(SECONDS))]
    pub seconds: f64,
    /// Frames a second; a GIF gets 50 at most
    #[arg(long, default_value_t = 60.0, value_parser = number(carom::Film::FPS))]
    pub fps: f64,
    /// Pixels for each of the scene's
    #[arg(long, default_value_t = 1.0, value_parser = number(0.001..=1000.0))]
    pub scale: f64,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct TraceArgs {
    /// How long to follow the scene [default: 5]
    #[arg(long)]
    pub seconds: Option<f64>,
    /// The seconds between rows [default: one step]
    #[arg(long, value_name = "DT")]
    pub every: Option<f64>,
    /// Write a row for each impact instead
    #[arg(long, conflicts_with = "every")]
    pub events: bool,
    /// Write a column for this formula instead, as in "ball.x - 2"; give it once for each
    #[arg(long, value_name = "FORMULA", conflicts_with = "events", allow_hyphen_values = true)]
    pub value: Vec<String>,
    /// End the run, with a row, at the true time when this holds
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub until: Option<String>,
    /// Write only each run's last row
    #[arg(long)]
    pub last: bool,
    /// Make a run for each value, TO included; several make a grid
    #[arg(long, value_name = "KEY=FROM:TO:STEP")]
    pub sweep: Vec<Sweep>,
    /// Write to a file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A scene file, or the name of a demo
    #[arg(required_unless_present = "gallery")]
    scene: Option<PathBuf>,
    /// Write all the demos, their source, a playground and the manual into a folder
    #[arg(long, conflicts_with_all = ["scene", "seed", "set"])]
    gallery: bool,
    /// The page, or with --gallery the folder
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// Use this seed for a scene's random values
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace a value, as in world.bounce=0.5, ball.speed=3 or theta=30
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

impl ExportArgs {
    /// The scene, unless the gallery was asked for.
    pub fn scene(&self) -> Option<SceneArgs> {
        let (scene, set) = (self.scene.clone()?, self.set.clone());
        Some(SceneArgs { scene, seed: self.seed, set, input: None })
    }
}

#[derive(clap::Args)]
pub struct WebArgs {
    /// Write one page that plays offline [default: serve it, and reload it on change]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The port to serve on, to this machine alone; 0 picks a free one
    #[arg(long, default_value_t = 8000, conflicts_with = "output")]
    pub port: u16,
    /// The program to build, if there are several
    #[arg(long, value_name = "NAME")]
    pub bin: Option<String>,
    /// The example to build
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    pub example: Option<String>,
}

const SECONDS: RangeInclusive<f64> = carom::Film::SECONDS;

fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let wanted = || format!("it must be a number from {} to {}", range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(wanted)
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, as in world.bounce=0.5")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}
