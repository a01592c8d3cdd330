use crate::*;

fn caption(keys: &str) -> Folder {
    Folder::new(&format!("size = [200, 100]\nbackground = 'black'\n[[text]]\n{keys}\n"))
}

fn frame(folder: &Folder) -> Vec<u8> {
    folder.succeed("render scene.toml -o - --seconds 1 --fps 1").stdout
}

#[test]
fn a_character_that_no_font_has_is_named_once() {
    let folder = caption("text = \"a\\U0010FFFD {time} \\U0010FFFD\"\nfont = 'No Such Font'");
    let output = folder.succeed("render scene.toml -o out.gif --seconds 0.5");
    let said = text(&output.stderr);
    assert_eq!(
        ["U+10FFFD", "No Such Font"].map(|words| said.matches(words).count()),
        [1, 1],
        "{said}"
    );
}

#[test]
fn the_scripts_demo_has_every_character() {
    let output = Folder::new("").succeed("render scripts -o out.png");
    assert_eq!(text(&output.stderr), "Wrote out.png\n");
}

#[test]
fn with_no_system_fonts_the_embedded_one_still_draws() {
    let folder = caption("text = 'Città'");
    fs::write(folder.path("fonts.conf"), "<fontconfig/>").unwrap();
    let bare = |args| {
        folder.command(args).env("FONTCONFIG_FILE", folder.path("fonts.conf")).output().unwrap()
    };
    assert!(bare("render scene.toml -o - --seconds 1 --fps 1").stdout == frame(&folder));
    let scripts = bare("render scripts -o out.png");
    assert!(scripts.status.success() && text(&scripts.stderr).contains("'球' (U+7403)"));
}

#[test]
fn each_key_of_a_text_changes_it() {
    let keys = [
        "",
        "width = 60",
        "align = 'left'",
        "line_height = 2",
        "weight = 'bold'",
        "italic = true",
        "font = 'serif'",
    ];
    let mut frames = keys.map(|key| frame(&caption(&format!("text = \"one two\\nand\"\n{key}"))));
    frames.sort();
    assert!(frames.array_windows().all(|[one, next]| one != next));
    // Serbian has a б of its own.
    let letter = |language| {
        frame(&caption(&format!("text = 'б'\nfont = 'DejaVu Serif'\nlanguage = '{language}'")))
    };
    assert!(letter("sr") != letter("ru"));
}

#[test]
fn a_font_file_is_found_beside_the_scene_or_named_in_an_error() {
    let folder = caption("text = 'Hello'\nfont = 'قلم.OTF'");
    refuse(&mut folder.command("check scene.toml"), 1, &["text.font", "قلم.OTF"]);
    fs::write(folder.path("قلم.OTF"), include_bytes!("../../../text/font/Inter-Medium.otf"))
        .unwrap();
    assert!(frame(&folder) == frame(&caption("text = 'Hello'")));
}

#[test]
fn an_svg_holds_its_moment_and_keeps_text_as_text() {
    let folder = Folder::new(&format!("{BALL}[[text]]\ntext = '</svg><script>&'"));
    folder.succeed("render scene.toml -o out.SVG --start 1.5 --scale 2");
    let svg = fs::read_to_string(folder.path("out.SVG")).unwrap();
    for part in [
        r#"viewBox="0 0 400 200""#,
        r#"cx="250" cy="100" r="20""#,
        "&lt;/svg&gt;&lt;script&gt;&amp;",
    ] {
        assert!(svg.contains(part), "{part} isn't in {svg}");
    }
    assert!(!svg.contains("<script"));
}
