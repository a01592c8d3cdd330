//! Files that a release wrote or read, which every later one must open and play the same.

use std::path::Path;

use crate::*;

/// The ball of `exact.toml` has drag, which was followed step by step when its trace was written, and is now followed
/// exactly. That is a corrected result. So the ball alone may differ, by the old method's error, and the replay
/// rightly says that its hashes do.
const CORRECTED: (&str, f64) = (",ball,", 1e-4);
const WENT_DIFFERENTLY: &str =
    "Warning: the replay went differently from its recording between 0.00 s and 0.50 s;";

#[test]
fn scenes_and_a_recording_of_format_1_play_as_they_did() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept");
    // The rigid solver promises less, and may change with rapier.
    for (name, input, within) in [("exact", "--input exact.jsonl", 1e-6), ("rigid", "", 0.05)] {
        let args = format!("trace {name}.toml --seconds 2 --every 1 {input}");
        let output = Folder::new("").command(&args).current_dir(&kept).output().unwrap();
        let warnings: Vec<&str> = text(&output.stderr).lines().collect();
        assert_eq!(warnings.len(), usize::from(name == "exact"), "{warnings:?}");
        assert!(warnings.iter().all(|warning| warning.starts_with(WENT_DIFFERENTLY)));
        let wanted = fs::read_to_string(kept.join(name).with_extension("csv")).unwrap();
        assert_eq!(text(&output.stdout).lines().count(), wanted.lines().count());
        for (found, wanted) in text(&output.stdout).lines().zip(wanted.lines()) {
            let within =
                if name == "exact" && wanted.contains(CORRECTED.0) { CORRECTED.1 } else { within };
            assert_eq!(found.split(',').count(), wanted.split(',').count());
            for (found, wanted) in found.split(',').zip(wanted.split(',')) {
                let numbers = found.parse::<f64>().ok().zip(wanted.parse::<f64>().ok());
                let near = numbers.is_some_and(|(a, b)| (a - b).abs() <= within * b.abs().max(1.0));
                assert!(found == wanted || near, "{name}: {found} was {wanted}");
            }
        }
    }
}

#[test]
fn files_as_windows_saves_them_play_the_same_from_any_folder() {
    let (folder, args) = (Folder::new(""), "--seconds 2 --every 1");
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept");
    fs::create_dir(folder.path("课程")).unwrap();
    for (from, to) in [("exact.toml", "课程/мяч.toml"), ("exact.jsonl", "课程/لعب.jsonl")]
    {
        let text = fs::read_to_string(kept.join(from)).unwrap().replace("carom:ball", "é.png");
        fs::write(folder.path(to), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    }
    folder.succeed("render scene.toml -o 课程/é.png");
    let saved = folder.succeed(&format!("trace 课程/мяч.toml --input 课程/لعب.jsonl {args}"));
    let mut clean = folder.command(&format!("trace exact.toml --input exact.jsonl {args}"));
    assert_eq!(saved, clean.current_dir(kept).output().unwrap());

    let empty = folder.succeed("trace scene.toml --input scene.toml").stderr;
    assert_eq!(text(&empty), "Warning: the recording is empty.\n");
}
