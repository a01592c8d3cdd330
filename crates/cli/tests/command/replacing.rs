//! What an output may replace, and what it keeps of that.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::*;

/// A command for each way of writing a file, and a file that it writes.
const OUTPUTS: [(&str, &str); 6] = [
    ("trace scene.toml -o x.csv", "x.csv"),
    ("render scene.toml -o x.png", "x.png"),
    ("render scene.toml -o x.svg", "x.svg"),
    ("render scene.toml --seconds 0.05 -o x.gif", "x.gif"),
    ("render scene.toml --seconds 0.05 -o x.mp4", "x.mp4"),
    ("render scene.toml --seconds 0.05 -o x%d.png", "x1.png"),
];

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new(&format!("{BALL}image = 'ball2.png'\n[[text]]\nfont = 'font.otf'"));
    folder.succeed("render gravity --scale 0.1 -o ball2.png");
    fs::write(folder.path("font.otf"), carom_text::INTER).unwrap();
    fs::write(folder.path("play.jsonl"), "{\"t\": 0, \"type\": \"blur\"}\n").unwrap();
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("scene.toml", folder.path("soft.gif")).unwrap();
    fs::hard_link(folder.path("scene.toml"), folder.path("hard0.png")).unwrap();
    for (args, input) in [
        ("trace scene.toml -o scene.toml", "scene.toml"),
        ("trace scene.toml -o sub/../scene.toml", "scene.toml"),
        ("trace soft.gif -o scene.toml", "soft.gif"),
        ("trace scene.toml -o font.otf", "font.otf"),
        ("trace gravity --input play.jsonl -o ./play.jsonl", "play.jsonl"),
        ("render scene.toml -o soft.gif", "scene.toml"),
        ("render scene.toml -o hard0.png", "scene.toml"),
        ("render scene.toml -o hard%d.png", "scene.toml"),
        ("render scene.toml -o ball2.png", "ball2.png"),
        ("render scene.toml --fps 3 --seconds 1 -o ball%d.png", "ball2.png"),
        ("export scene.toml -o scene.toml", "scene.toml"),
        ("run scene.toml --watch --record ball2.png", "ball2.png"),
        ("run chase --input play.jsonl --record play.jsonl", "play.jsonl"),
    ] {
        let before = fs::read(folder.path(input)).unwrap();
        refuse(&mut folder.command(args), 1, &[&format!("would replace the input {input}")]);
        assert_eq!(fs::read(folder.path(input)).unwrap(), before, "{args}");
    }
    // Two frames stop short of the scene's picture.
    folder.succeed("render scene.toml --fps 2 --seconds 1 -o ball%d.png");
}

#[test]
fn a_new_file_follows_the_umask_and_a_replaced_one_keeps_its_mode() {
    for (args, output) in OUTPUTS {
        let folder = Folder::new(BALL);
        for umask in ["027", "000"] {
            assert!(
                folder
                    .command_after(&format!("umask {umask}"), args)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            let mode = folder.path(output).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o640, "{args}");
        }
    }
}

#[test]
fn a_link_is_written_through_whether_or_not_its_file_exists() {
    for (args, output) in OUTPUTS {
        // Shared memory is usually another file system, which a rename can't reach.
        let (folder, elsewhere) = (Folder::new(BALL), TempDir::new_in("/dev/shm").unwrap());
        let real = elsewhere.path().join("real");
        symlink(&real, folder.path(output)).unwrap();
        for _ in 0..2 {
            folder.succeed(args);
            assert!(folder.path(output).is_symlink(), "{args}");
            assert!(real.metadata().unwrap().len() > 100, "{args}");
            fs::write(&real, "earlier").unwrap();
        }
        assert_eq!(fs::read_dir(&elsewhere).unwrap().count(), 1, "{args}");
    }
}

#[test]
fn a_series_with_one_name_that_cannot_be_written_replaces_none() {
    let folder = Folder::new(BALL);
    fs::write(folder.path("0.png"), "earlier").unwrap();
    fs::create_dir(folder.path("2.png")).unwrap();
    refuse(&mut folder.command("render scene.toml --seconds 0.1 -o %d.png"), 1, &["ordinary file"]);
    assert_eq!(fs::read(folder.path("0.png")).unwrap(), b"earlier");
    assert_eq!(folder.files(), ["0.png", "2.png", "scene.toml"]);
}
