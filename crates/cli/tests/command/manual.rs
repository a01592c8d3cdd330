//! The manual's scenes. Its Rust is run as the library's doctests.

use std::path::Path;

use crate::*;

#[test]
fn every_scene_in_the_manual_plays() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain([root.join("README.md")]);
    let manual: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let scenes: Vec<_> =
        manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(scenes.len() >= 7);
    for scene in scenes {
        Folder::new(scene).succeed("render scene.toml --start 1 -o out.png");
    }
}

#[test]
fn the_manual_s_traces_are_what_the_command_prints() {
    let sweep = "--sweep ball.y=100:370:270 --until ball.hits>0 --value round(ball.speed) --last";
    for flags in ["--seconds 1 --every 1", sweep] {
        let printed = Folder::new("").succeed(&format!("trace gravity {flags}")).stdout;
        assert!(
            include_str!("../../../../docs/command.md").contains(text(&printed)),
            "{}",
            text(&printed)
        );
    }
}
