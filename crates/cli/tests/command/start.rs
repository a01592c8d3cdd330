//! `new`, `completions` and `bench`.

use crate::*;

#[test]
fn a_new_scene_plays_and_replaces_nothing() {
    let folder = Folder::new("# Mine");
    folder.succeed("new lessons/один");
    folder.succeed("render lessons/один/scene.toml -o lessons/out.png");
    assert_eq!(
        fs::read(folder.path("lessons/один/scene.schema.json")).unwrap(),
        folder.succeed("schema").stdout
    );
    refuse(&mut folder.command("new ."), 1, &["scene.toml exists already"]);
    refuse(&mut folder.command("new scene.toml"), 1, &["can't write scene.toml"]);
    assert_eq!(folder.files(), ["lessons", "scene.toml"]);
    assert_eq!(fs::read_to_string(folder.path("scene.toml")).unwrap(), "# Mine");
}

#[test]
fn the_schema_describes_every_key_from_the_manual() {
    let printed = Folder::new("").succeed("schema").stdout;
    let schema: serde_json::Value = serde_json::from_slice(&printed).unwrap();
    let tables = schema["definitions"].as_object().unwrap();
    for (name, table) in tables.iter().chain([(&String::new(), &schema)]) {
        for (key, property) in table["properties"].as_object().unwrap() {
            assert!(property["description"].is_string(), "the manual has no row for {name}.{key}");
        }
    }
    for (table, key, words) in [
        ("world", "rate", "`rate`: physics steps a second. Default: 60."),
        ("body", "rect", "its shape"),
        ("body.position", "stagger", "every second row"),
        ("world.walls", "left", "by side"),
        ("control", "strength", "times that arrow"),
        ("range", "min", "random"),
    ] {
        let description = tables[table]["properties"][key]["description"].as_str().unwrap();
        assert!(description.contains(words), "{table}.{key}: {description}");
    }
}

#[test]
fn a_new_rust_game_is_a_package_whatever_its_folder_is_called() {
    let folder = Folder::new("");
    for (name, package) in
        [("My_Pong", "my_pong"), ("2048", "game"), ("carom", "game"), ("игра", "game")]
    {
        folder.succeed(&format!("new {name} --rust"));
        let mut cargo = Command::new(env!("CARGO"));
        let said = cargo
            .args(["metadata", "--no-deps", "--format-version=1"])
            .current_dir(folder.path(name));
        assert!(
            text(&said.output().unwrap().stdout).contains(&format!(r#"[{{"name":"{package}""#)),
            "{name}"
        );
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            text(&Folder::new("").succeed(&format!("completions {shell}")).stdout)
                .contains("watch")
        );
    }
}

#[test]
fn a_bench_shares_all_the_time_among_the_parts() {
    let output = Folder::new(BALL).succeed("bench scene.toml --seconds 0.5 --scale 2");
    let report = text(&output.stdout);
    let shares: Vec<f64> =
        report.split_whitespace().filter_map(|word| word.strip_suffix('%')?.parse().ok()).collect();
    assert!(report.contains("30 frames of 400 × 200"), "{report}");
    assert!(shares.len() == 3 && (shares.iter().sum::<f64>() - 100.0).abs() < 2.0, "{report}");
}

#[test]
fn a_film_in_pieces_has_the_frames_of_one_run() {
    let folder = Folder::new("");
    for demo in ["arena", "tumble", "chase"] {
        let frames = |start, seconds| {
            folder
                .succeed(&format!(
                    "render {demo} --start {start} --seconds {seconds} --fps 24 --scale 0.25 -o -"
                ))
                .stdout
        };
        assert!(
            frames(0.0, 3.0) == [frames(0.0, 1.25), frames(1.25, 0.5), frames(1.75, 1.25)].concat(),
            "{demo}"
        );
    }
}
