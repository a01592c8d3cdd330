//! Output that is cut short leaves no file, and is never called a success.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::*;

#[test]
fn ctrl_c_leaves_nothing_behind() {
    for args in [
        "render scene.toml -o x.gif",
        "render scene.toml -o %d.png",
        "render scene.toml -o x.mp4",
        "trace scene.toml --every 0.0001 -o x.csv",
    ] {
        let folder = Folder::new(BALL);
        let mut carom = folder
            .command(&format!("{args} --seconds 80000"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while folder.files().len() == 1 && carom.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        Command::new("sh")
            .arg("-c")
            .arg(format!("sleep 0.2; kill -INT {}", carom.id()))
            .status()
            .unwrap();
        assert_eq!(carom.wait().unwrap().code(), Some(130), "{args}");
        assert_eq!(folder.files(), ["scene.toml"], "{args}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new(BALL);
    for args in
        ["render scene.toml -o -", "trace scene.toml", "schema", "demos", "check scene.toml"]
    {
        let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        refuse(folder.command(args).stdout(full), 1, &["No space left"]);
    }
    // A limit on the size of files stands in for a disk that fills as they are written.
    for args in [
        "render arena -o x.gif",
        "render arena -o x.png",
        "render arena -o %d.png",
        "render arena -o x.svg",
        "trace arena -o x.csv",
        "new ./new",
    ] {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {args}"));
        refuse(
            shell.arg(env!("CARGO_BIN_EXE_carom")).current_dir(folder.path("")),
            1,
            &["File too large"],
        );
        _ = fs::remove_dir(folder.path("new"));
        assert_eq!(folder.files(), ["scene.toml"], "{args}");
    }
}

#[test]
fn a_closed_pipe_is_an_error() {
    for args in ["render scene.toml -o -", "trace scene.toml --seconds 9000"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        refuse(Folder::new(BALL).command(args).stdout(writer), 1, &["Broken pipe"]);
    }
}

#[test]
fn an_ffmpeg_that_dies_leaves_nothing_behind() {
    let (folder, programs) = (Folder::new(BALL), Folder::new(""));
    fs::write(
        programs.path("ffmpeg"),
        "#!/bin/sh\nfor out; do :; done; echo part > \"$out\"; kill -9 $$\n",
    )
    .unwrap();
    fs::set_permissions(programs.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    refuse(
        folder.command("render scene.toml -o x.mp4").env("PATH", programs.path("")),
        1,
        &["ffmpeg failed"],
    );
    assert_eq!(folder.files(), ["scene.toml"]);
}

#[test]
fn what_is_past_a_limit_is_refused_within_little_memory_and_time() {
    let cases = [
        (
            "[[body]]\ncircle = 1\ncount = 2000000\n[[body]]\ncircle = 1",
            "check scene.toml",
            "2000000",
        ),
        ("[[body]]\ncircle = 1\nvelocity = [2e7, 0]", "check scene.toml", "1e7"),
        ("[[body]]\ncircle = 1\nimage = '/dev/zero'", "check scene.toml", "256 MB"),
        ("[world]\nrate = 10001", "check scene.toml", "10000"),
        ("size = [16384, 16384]", "render scene.toml -o x.png", "in all"),
        ("", "render scene.toml --scale 100 -o x.gif", "scale"),
        ("", "check /dev/zero", "32 MB"),
        ("", "trace scene.toml --input /dev/zero", "256 MB"),
    ];
    for (scene, args, limit) in cases {
        let (folder, mut shell) = (Folder::new(scene), Command::new("sh"));
        shell.arg("-c").arg(format!("ulimit -v 1000000; ulimit -t 10; exec \"$0\" {args}"));
        refuse(shell.arg(env!("CARGO_BIN_EXE_carom")).current_dir(folder.path("")), 1, &[limit]);
    }
}
