//! Output that is cut short leaves no file, and is never called a success.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::*;

/// The status of a long command that is sent these signals while it writes.
fn signalled(folder: &Folder, mut command: Command, signals: &[&str]) -> Option<i32> {
    let mut carom = command.stderr(Stdio::null()).spawn().unwrap();
    while folder.files().len() == 1 && carom.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    for signal in signals {
        let kill = format!("sleep 0.2; kill -{signal} {}", carom.id());
        Command::new("sh").arg("-c").arg(kill).status().unwrap();
    }
    carom.wait().unwrap().code()
}

#[test]
fn a_signal_leaves_nothing_behind() {
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        for args in [
            "render scene.toml -o x.gif",
            "render scene.toml -o %d.png",
            "render scene.toml -o x.mp4",
            "trace scene.toml --every 0.0001 -o x.csv",
        ] {
            let folder = Folder::new(BALL);
            // The tests may have been started under `nohup`.
            let mut command = Command::new("env");
            command.args(["--default-signal", env!("CARGO_BIN_EXE_carom")]);
            command.args(args.split(' ')).args(["--seconds", "80000"]).current_dir(folder.path(""));
            assert_eq!(signalled(&folder, command, &[signal]), Some(status), "{signal} {args}");
            assert_eq!(folder.files(), ["scene.toml"], "{signal} {args}");
        }
    }
}

#[test]
fn under_nohup_it_outlives_a_hangup() {
    let folder = Folder::new(BALL);
    let command = folder.command_after("trap '' HUP", "render scene.toml -o x.gif --seconds 80000");
    assert_eq!(signalled(&folder, command, &["HUP", "TERM"]), Some(143));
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
    for (args, output) in [
        ("render arena -o x.gif", "x.gif"),
        ("render arena -o x.png", "x.png"),
        ("render arena -o %d.png", "0.png"),
        ("render arena -o x.svg", "x.svg"),
        ("render arena --seconds 0.2 -o x.mp4", "x.mp4"),
        ("render arena --seconds 0.2 -o x.webm", "x.webm"),
        ("trace arena -o x.csv", "x.csv"),
    ] {
        fs::write(folder.path(output), "earlier").unwrap();
        let files = folder.files();
        // A limit on the size of files stands in for a disk that fills as they are written.
        refuse(
            &mut folder.command_after("trap '' XFSZ; ulimit -f 2", args),
            1,
            &["File too large"],
        );
        refuse(&mut folder.command_after("ulimit -c 0; ulimit -f 2", args), 1, &["can't write"]);
        assert_eq!(fs::read(folder.path(output)).unwrap(), b"earlier", "{args}");
        assert_eq!(folder.files(), files, "{args}");
    }
    refuse(&mut folder.command_after("ulimit -f 2", "new ./new"), 1, &["File too large"]);
    assert_eq!(fs::read_dir(folder.path("new")).unwrap().count(), 0);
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
fn an_ffmpeg_that_dies_or_logs_an_error_leaves_nothing_behind() {
    for ending in ["kill -9 $$", "/bin/cat > /dev/null; echo '[error] Error closing file' >&2"] {
        let (folder, programs) = (Folder::new(BALL), Folder::new(""));
        let script = format!("#!/bin/sh\nfor out; do :; done; echo part > \"$out\"; {ending}\n");
        fs::write(programs.path("ffmpeg"), script).unwrap();
        fs::set_permissions(programs.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        refuse(
            folder.command("render scene.toml -o x.mp4").env("PATH", programs.path("")),
            1,
            &["ffmpeg failed"],
        );
        assert_eq!(folder.files(), ["scene.toml"]);
    }
}

#[test]
fn a_failure_or_a_signal_while_sound_is_added_leaves_the_earlier_file() {
    for (adding, status) in [("exit 1", 1), ("kill -TERM $PPID; /bin/sleep 5", 143)] {
        let folder = Folder::new(&format!("{BALL}[[rule]]\nevery = 0.1\nsound = 'beep'"));
        let programs = Folder::new("");
        let script = format!(
            "#!/bin/sh\nfor out; do :; done; echo part > \"$out\"; /bin/cat > /dev/null\n\
             case \"$*\" in *aac*) {adding};; esac\n"
        );
        fs::write(programs.path("ffmpeg"), script).unwrap();
        fs::set_permissions(programs.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        fs::write(folder.path("x.mp4"), "earlier").unwrap();
        let mut render = folder.command("render scene.toml -o x.mp4 --seconds 0.5");
        refuse(render.env("PATH", programs.path("")), status, &[]);
        assert_eq!(folder.files(), ["scene.toml", "x.mp4"]);
        assert_eq!(fs::read(folder.path("x.mp4")).unwrap(), b"earlier");
    }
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
        let folder = Folder::new(scene);
        refuse(&mut folder.command_after("ulimit -v 1000000; ulimit -t 10", args), 1, &[limit]);
    }
}
