use std::fs::File;

use crate::*;

/// A picture's or a film's frames as RGBA, as ffmpeg decodes them.
fn decode(folder: &Folder, name: &str) -> Vec<u8> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(folder.path(name));
    ffmpeg
        .args("-vsync passthrough -f rawvideo -pix_fmt rgba -".split(' '))
        .output()
        .unwrap()
        .stdout
}

fn raw(folder: &Folder, args: &str) -> Vec<u8> {
    folder.succeed(&format!("render {args} -o -")).stdout
}

#[test]
fn a_picture_shows_its_moment_at_its_scale() {
    let folder = Folder::new(BALL);
    folder.succeed("render scene.toml -o out.png --start 1.507 --scale 2");
    let pixels = decode(&folder, "out.png");
    assert_eq!(pixels.len(), 400 * 200 * 4);
    let [area, x, y] = ink(&pixels, 400);
    assert!((area / (400.0 * std::f64::consts::PI) - 1.0).abs() < 0.005);
    assert!((x - 2.0 * (20.0 + 70.0 * 1.507)).abs() < 0.05 && (y - 100.0).abs() < 0.05);
}

#[test]
fn layers_order_bodies_and_text() {
    let square = "[[body]]\nrect = [400, 400]\ncollide = 'none'\n";
    let letter = "[[text]]\ntext = 'I'\nsize = 300\nlayer = 0\nfill = 'red'\n";
    let scene = format!(
        "size = [2, 2]\n{square}fill = 'Blue'\nalpha = 0.5\nlayer = 1\n{square}fill = 'lime'\n{letter}"
    );
    let top =
        |scene: &str| raw(&Folder::new(scene), "scene.toml --seconds 1 --fps 1")[..4].to_vec();
    assert_eq!(top(&scene), [127, 0, 128, 255]);
    assert_eq!(top(&format!("{scene}{square}fill = 'black'")), [0, 0, 128, 255]);
}

#[test]
fn only_a_transparent_background_gives_alpha() {
    let folder = Folder::new(BALL);
    folder
        .succeed("render scene.toml -o out.png --set background=transparent --set ball.alpha=0.5");
    let pixels = decode(&folder, "out.png");
    assert_eq!([&pixels[..4], &pixels[4 * (50 * 200 + 20)..][..4]], [[0; 4], [255, 255, 255, 128]]);
    assert_eq!(
        raw(&folder, "scene.toml --seconds 0.1 --set background=#0008")[..4],
        [119, 119, 119, 255]
    );
}

#[test]
fn raw_frames_move_evenly_between_steps() {
    let frames = raw(&Folder::new(BALL), "scene.toml --seconds 0.5 --fps 144");
    assert_eq!(frames.len(), 72 * 80_000);
    for (n, frame) in frames.chunks(80_000).enumerate() {
        assert!((ink(frame, 200)[1] - (20.0 + 70.0 * n as f64 / 144.0)).abs() < 0.05);
    }
}

#[test]
fn repeat_starts_the_scene_over() {
    let frames =
        raw(&Folder::new(BALL), "scene.toml --start 0.5 --seconds 2 --fps 1 --set repeat=1");
    assert!(
        frames[..80_000] == frames[80_000..]
            && (ink(&frames[..80_000], 200)[1] - 55.0).abs() < 0.05
    );
}

#[test]
fn numbered_pictures_hold_the_frames() {
    let folder = Folder::new(BALL);
    folder.succeed("render scene.toml -o f%03d.png --seconds 0.1 --fps 30");
    assert_eq!(folder.files(), ["f000.png", "f001.png", "f002.png", "scene.toml"]);
    assert!(decode(&folder, "f%03d.png") == raw(&folder, "scene.toml --seconds 0.1 --fps 30"));
}

#[test]
fn a_gif_keeps_its_true_length() {
    let folder = Folder::new(BALL);
    for (fps, frames) in [(24, 48), (30, 60), (50, 100), (60, 100)] {
        let output =
            folder.succeed(&format!("render scene.toml -o out.gif --seconds 2 --fps {fps}"));
        assert_eq!(text(&output.stderr).contains("50 frames a second"), fps > 50);
        let gif = gif::Decoder::new(File::open(folder.path("out.gif")).unwrap()).unwrap();
        let delays: Vec<u16> = gif.into_iter().map(|frame| frame.unwrap().delay).collect();
        assert_eq!((delays.len(), delays.iter().sum::<u16>()), (frames, 200));
        assert!(delays.iter().all(|&delay| delay >= 2));
    }
}

#[test]
fn a_gif_shows_the_frames_and_leaves_no_trace() {
    let folder = Folder::new(BALL);
    for (scene, most) in [("scene.toml", 0.0), ("arena", 0.1)] {
        let args = format!("{scene} --seconds 1 --fps 10");
        folder.succeed(&format!("render {args} -o out.gif"));
        let (got, want) = (decode(&folder, "out.gif"), raw(&folder, &args));
        assert_eq!(got.len(), want.len());
        let error: f64 = got.iter().zip(&want).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        assert!(
            error / want.len() as f64 <= most,
            "{scene} is off by {}",
            error / want.len() as f64
        );
    }
    let output = folder
        .succeed("render scene.toml -o out.gif --seconds 1 --fps 5 --set background=transparent");
    assert!(!text(&output.stderr).contains("Warning"));
    for frame in decode(&folder, "out.gif").chunks(80_000) {
        let painted = frame.chunks(4).filter(|pixel| pixel[3] > 0).count();
        assert!((300..330).contains(&painted), "{painted}");
    }
}

#[test]
fn a_transparent_gif_stipples_what_is_translucent_and_says_so_once() {
    let folder = Folder::new(BALL);
    for alpha in [0.25, 0.75] {
        let set = format!(
            "--set background=transparent --set ball.circle=40 --set ball.position=[50,50] --set ball.alpha={alpha}"
        );
        let output =
            folder.succeed(&format!("render scene.toml -o out.gif --seconds 1 --fps 5 {set}"));
        assert_eq!(text(&output.stderr).matches("stippled").count(), 1);
        for frame in decode(&folder, "out.gif").chunks(80_000) {
            let painted = frame.chunks(4).filter(|pixel| pixel[3] > 0).count() as f64;
            assert!((painted / (std::f64::consts::PI * 1600.0) - alpha).abs() < 0.02, "{painted}");
        }
    }
}

#[test]
fn a_video_of_odd_size_has_every_frame_in_its_colours() {
    let folder = Folder::new(BALL);
    for name in ["out.mp4", "out.webm"] {
        folder.succeed(&format!("render scene.toml -o {name} --seconds 1 --fps 30 --set size=[201,101] --set background=#06c"));
        let probe = Command::new("ffprobe").arg(folder.path(name)).output().unwrap();
        let said = text(&probe.stderr);
        assert!(said.contains("yuv420p(tv, bt709/bt709/iec61966-2-1"), "{said}");
        let frames = decode(&folder, name);
        assert_eq!(frames.len(), 30 * 202 * 102 * 4);
        let corner = &frames[frames.len() - 4..];
        assert!(
            corner.iter().zip([0, 0x66, 0xcc]).all(|(got, want)| got.abs_diff(want) <= 4),
            "{corner:?}"
        );
    }
}

#[test]
fn an_error_leaves_the_earlier_file() {
    let folder = Folder::new(BALL);
    fs::write(folder.path("out.mp4"), "kept").unwrap();
    let render = |extra: &str| folder.command(&format!("render scene.toml -o out.mp4 {extra}"));
    refuse(&mut render("--set ball.circle=0"), 1, &["circle"]);
    refuse(&mut render("--seconds 0"), 1, &["no frame"]);
    refuse(&mut render("--scale 500"), 1, &["scale"]);
    refuse(render("").env("PATH", ""), 1, &["ffmpeg", "install"]);
    refuse(&mut folder.command("render scene.toml -o out.jpg"), 1, &["out.jpg", ".gif"]);
    refuse(&mut folder.command("render scene.toml -o no/out.gif"), 1, &["no/out.gif", "folder"]);
    assert_eq!(fs::read(folder.path("out.mp4")).unwrap(), b"kept");
    assert_eq!(folder.files(), ["out.mp4", "scene.toml"]);
}

#[test]
#[cfg(unix)]
fn an_encoder_that_dies_is_an_error() {
    let (folder, tools) = (Folder::new(BALL), Folder::new(""));
    std::os::unix::fs::symlink("/usr/bin/false", tools.path("ffmpeg")).unwrap();
    refuse(
        folder.command("render scene.toml -o out.mp4").env("PATH", tools.path("")),
        1,
        &["ffmpeg failed"],
    );
    assert_eq!(folder.files(), ["scene.toml"]);
}
