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
