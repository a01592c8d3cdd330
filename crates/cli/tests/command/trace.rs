use crate::*;

fn rows(folder: &Folder, args: &str) -> Vec<Vec<String>> {
    let output = folder.succeed(&format!("trace {args}")).stdout;
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&output[..]);
    reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

fn number(cell: &str) -> f64 {
    cell.parse().unwrap()
}

#[test]
fn rows_come_at_each_multiple_up_to_the_end() {
    let folder = Folder::new(BALL);
    let table = rows(&folder, "scene.toml --seconds 0.3 --every 0.1");
    assert_eq!(table[0], ["t", "body", "x", "y", "vx", "vy", "angle"]);
    assert_eq!(table[1], ["0", "ball", "20", "50", "70", "0", "0"]);
    assert_eq!(
        table.iter().map(|row| &row[0]).collect::<Vec<_>>(),
        ["t", "0", "0.1", "0.2", "0.3"]
    );
    assert_eq!(rows(&folder, "scene.toml").len(), 302);
    for row in &rows(&folder, "scene.toml --seconds 1 --every 0.007")[1..] {
        assert!((number(&row[2]) - (20.0 + 70.0 * number(&row[0]))).abs() < 1e-9);
    }
}

#[test]
fn the_gravity_demo_bounces_on_time_and_then_rests() {
    let folder = Folder::new("");
    let events = rows(&folder, "gravity --seconds 30 --events --set ball.mass=2");
    assert_eq!(events[0], ["t", "a", "b", "x", "y", "impulse"]);
    assert_eq!(events[1][1..5], ["ball", "wall.bottom", "320", "480"]);
    let fall = (2.0 * 420.0 / 720.0f64).sqrt();
    assert!((number(&events[2][0]) - 2.6 * fall).abs() < 1e-9);
    assert!((number(&events[1][5]) - 3.6 * 720.0 * fall).abs() < 1e-6);
    assert!((number(&events.last().unwrap()[0]) - 9.0 * fall).abs() < 1.0 / 60.0);
    assert_eq!(rows(&folder, "gravity --seconds 30 --every 30")[2][2..6], ["320", "460", "0", "0"]);
}

#[test]
fn the_seed_decides_the_run() {
    let folder = Folder::new("");
    let run = |seed| rows(&folder, &format!("arena --seconds 1 --seed {seed}"));
    assert!(run(1) == run(1) && run(1) != run(2));
}

#[test]
fn names_stay_text() {
    let folder = Folder::new(
        "[[body]]\ncircle = 1\nname = '=1+1'\n[[body]]\ncircle = 1\nname = 'a, \"كرة\"'",
    );
    let table = rows(&folder, "scene.toml --seconds 0");
    assert_eq!([&table[1][1], &table[2][1]], ["'=1+1", "a, \"كرة\""]);
}

#[test]
fn a_file_holds_what_would_be_printed() {
    let folder = Folder::new(BALL);
    folder.succeed("trace scene.toml -o out.csv");
    assert_eq!(
        fs::read(folder.path("out.csv")).unwrap(),
        folder.succeed("trace scene.toml").stdout
    );
    assert_eq!(folder.files(), ["out.csv", "scene.toml"]);
}

#[test]
fn the_cradle_demo_passes_its_blow_along_the_row_at_one_instant() {
    let events = rows(&Folder::new(""), "cradle --seconds 1 --events");
    let pairs: Vec<_> = events[1..].iter().map(|row| format!("{} {}", row[1], row[2])).collect();
    assert_eq!((pairs.len(), &*pairs[0], &*pairs[4]), (5, "first row[0]", "row[3] last"));
    assert!(events[1..].iter().all(|row| (number(&row[0]) - 150.0 / 240.0).abs() < 1e-9));
}

#[test]
fn the_galton_demo_fills_its_bins_in_a_bell() {
    let table = rows(&Folder::new(""), "galton --seconds 30 --every 30");
    let ends: Vec<_> =
        table[601..].iter().map(|row| (number(&row[2]) - 300.0, number(&row[3]))).collect();
    assert!(ends.len() == 600 && ends.iter().all(|&(_, y)| y > 510.0));
    let deviation = (ends.iter().map(|(x, _)| x * x).sum::<f64>() / 600.0).sqrt();
    let within = ends.iter().filter(|(x, _)| x.abs() < deviation).count() as f64 / 600.0;
    assert!((within - 0.68).abs() < 0.06, "{within} are within one deviation");
}

#[test]
fn the_orbit_demo_keeps_its_moon() {
    let table = rows(&Folder::new(""), "orbit --seconds 600 --every 600");
    let [.., planet, moon] = &table[..] else { panic!("{table:?}") };
    let [x, y] = [2, 3].map(|axis| number(&planet[axis]) - number(&moon[axis]));
    assert!((15.0..30.0).contains(&x.hypot(y)));
}

#[test]
fn a_recording_brings_its_seed_and_values_and_a_change_is_noticed() {
    let folder = Folder::new("");
    let header = r#"{"format": 1, "seed": 7, "set": [["rect.count", "2"]]}"#;
    let hash = r#"{"t": 0.5, "type": "hash", "value": "0"}"#;
    fs::write(folder.path("play.jsonl"), format!("{header}\n{hash}\n")).unwrap();
    let replayed = rows(&folder, "arena --seconds 1 --input play.jsonl");
    assert!(replayed == rows(&folder, "arena --seconds 1 --seed 7 --set rect.count=2"));
    for command in ["trace arena", "render arena --start 1 -o x.png"] {
        let warning = folder.succeed(&format!("{command} --input play.jsonl")).stderr;
        assert!(text(&warning).contains("between 0.00 s and 0.50 s"), "{}", text(&warning));
    }
}

#[test]
fn the_floor_is_the_bottom_wall_when_y_runs_up() {
    let scene = "view = { scale = 100, y = 'up' }\nworld.gravity = [0, -10]\n\
                 [[body]]\ncircle = 0.2\nposition = [1, 2]";
    let events = rows(&Folder::new(scene), "scene.toml --events");
    assert_eq!(events[1][2], "wall.bottom");
    assert!((number(&events[1][0]) - 0.6).abs() < 1e-12 && number(&events[1][4]).abs() < 1e-12);
}

#[test]
fn a_trace_says_why_it_is_only_approximate() {
    let swarm = "world.walls = 'none'\n[[body]]\ncount = 600\ncircle = 2\nposition = 'scatter'\ndrag = 1\nvelocity = [9, 0]";
    let said = Folder::new(swarm).succeed("trace scene.toml --seconds 0.1").stderr;
    assert!(text(&said).contains("6 steps, from 0.02 s on"), "{}", text(&said));
    let (_, reason) = text(&said).split_once("because").unwrap();
    assert!(reason.contains("drag"), "{reason}");
}
