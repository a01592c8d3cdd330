//! The real window, on a virtual display.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::*;

/// A program that is stopped when the test ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Window {
    _carom: Running,
    _server: Running,
    display: String,
    id: String,
}

impl Window {
    fn open(folder: &Folder, density: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1000x800x24 -nolisten tcp -noreset".split(' '));
        let server = server.stdout(Stdio::piped()).spawn();
        let mut server =
            Running(server.expect("these tests need Xvfb; `cargo xtask test` installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut carom = folder.command("run scene.toml");
        carom.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", density);
        let carom = Running(carom.spawn().unwrap());
        let mut window = Self { _carom: carom, _server: server, display, id: String::new() };
        window.id = eventually("the window opens", || {
            let found = window.xdotool("search --onlyvisible --name ^scene$");
            if found.is_empty() { Err(()) } else { Ok(found) }
        });
        window
    }

    fn xdotool(&self, args: &str) -> String {
        let output =
            Command::new("xdotool").args(args.split(' ')).env("DISPLAY", &self.display).output();
        text(&output.unwrap().stdout).trim().to_owned()
    }

    fn resize(&self, width: usize, height: usize) {
        self.xdotool(&format!("windowmove {0} 0 0 windowsize {0} {width} {height}", self.id));
    }

    /// Waits until a screenshot of this size passes the test.
    #[track_caller]
    fn shows(
        &self,
        what: &str,
        (width, height): (usize, usize),
        test: impl Fn(&[u8], [f64; 3]) -> bool,
    ) {
        let grab = format!(
            "-v error -f x11grab -draw_mouse 0 -video_size {width}x{height} -i {} -frames:v 1 -f rawvideo -pix_fmt rgba -",
            self.display
        );
        eventually(what, || {
            let pixels = Command::new("ffmpeg").args(grab.split(' ')).output().unwrap().stdout;
            let ink = ink(&pixels, width);
            test(&pixels, ink).then_some(()).ok_or(ink)
        });
    }
}

#[track_caller]
fn eventually<T, E: std::fmt::Debug>(what: &str, attempt: impl Fn() -> Result<T, E>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(found) => return found,
            Err(last) => {
                assert!(start.elapsed().as_secs() < 30, "it never happened that {what}: {last:?}");
            }
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn is_disc([area, x, y]: [f64; 3], radius: f64, center: (f64, f64)) -> bool {
    (area / (std::f64::consts::PI * radius * radius) - 1.0).abs() < 0.01
        && (x - center.0).hypot(y - center.1) < 0.1
}

#[test]
fn a_fitted_scene_is_scaled_sharply_between_bars() {
    let folder = Folder::new(&BALL.replace("[70, 0]", "[0, 0]"));
    let window = Window::open(&folder, "2");
    window.shows("a dense screen gets twice the pixels", (400, 200), |_, ink| {
        is_disc(ink, 20.0, (40.0, 100.0))
    });
    window.resize(1, 1);
    window.resize(800, 600);
    window.shows("the scene is four times its size", (800, 600), |pixels, _| {
        let (bar, rest) = pixels.split_at(800 * 100 * 4);
        let scene = &rest[..800 * 400 * 4];
        let blurred = scene.iter().step_by(4).filter(|red| (1..255).contains(*red)).count();
        bar.iter().step_by(4).all(|&red| red == 0x11)
            && is_disc(ink(scene, 800), 40.0, (80.0, 200.0))
            && blurred < 300
    });
}

#[test]
fn a_filling_scene_moves_its_walls() {
    let falling = "[world]\ngravity = [4000, 4000]\nbounce = 0\n";
    let window = Window::open(&Folder::new(&format!("resize = 'fill'\n{BALL}{falling}")), "1");
    for (width, height) in [(700, 500), (120, 60)] {
        window.resize(width, height);
        let corner = (width as f64 - 10.0, height as f64 - 10.0);
        window.shows("the ball rests in the corner", (width, height), |_, ink| {
            is_disc(ink, 10.0, corner)
        });
    }
}

#[test]
fn f5_starts_over() {
    // The ball leaves for good after three seconds.
    let window = Window::open(&Folder::new(&format!("{BALL}collide = 'none'")), "1");
    window.shows("the ball is there", (200, 100), |_, [area, ..]| area > 100.0);
    window.shows("the ball has gone", (200, 100), |_, [area, ..]| area == 0.0);
    window.xdotool(&format!("windowfocus --sync {} key F5", window.id));
    window.shows("the ball is back", (200, 100), |_, [area, ..]| area > 100.0);
}
