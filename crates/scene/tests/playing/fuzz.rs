//! Scenes and recordings, damaged at random. Each is refused in words, or plays with finite numbers.
//! `CAROM_SEEDS` sets how many are tried.

use std::fs;
use std::panic::catch_unwind;

use carom::Recording;

use super::*;

const VALUES: &str = r#"0 -1 1 2 7 0.5 0.0001 1e-12 1e-300 360 9999 1e6 1e7 -1e7 1e9 -1e9 1e15 1e30 1e308 nan inf
    18446744073709551616 true false null "" "50%" "-1e6%" "none" "wrap" "rigid" "fill" "scatter" "ball" "{" "é"
    [] {} [0,0] [1e9,-1e9] [1e-4,1e7] [[0,0],[0,0]] {any=[]} {min=0,max=1e9} {length=1e7,angle=1e9}
    "1/0" "time" "1/x" "-1e8*sign(vx)" "ball.x" "mean(ball.speed)" "world.heat" "this" "wall" "2^(" "9e9*sin(9e9*time)>0""#;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("CAROM_SEEDS").map_or(400, |seeds| seeds.parse().unwrap())
}

fn kept(name: &str) -> String {
    fs::read_to_string(format!("../cli/tests/kept/{name}")).unwrap()
}

/// The demos and the kept scenes, with few copies of each body.
fn scenes() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir("../cli/demos").unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let few = |line: &str| {
        if line.starts_with("count") { "count = 5\n".into() } else { format!("{line}\n") }
    };
    let demos =
        paths.iter().map(|path| fs::read_to_string(path).unwrap().lines().map(few).collect());
    demos.chain([kept("exact.toml"), kept("rigid.toml")]).collect()
}

fn damage(text: &str, donor: &str, random: &mut Random) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let (values, donor): (Vec<_>, Vec<_>) =
        (VALUES.split_whitespace().collect(), donor.lines().collect());
    for _ in 0..random.integer(1..=3) {
        let place = random.integer(0..=lines.len() as i64 - 1) as usize;
        let (line, value) = (&mut lines[place], *random.pick(&values).unwrap());
        let numbers: Vec<_> = line
            .split(|letter: char| " ,:[]{}".contains(letter))
            .filter(|word| word.parse::<f64>().is_ok())
            .collect();
        *line = match (random.integer(0..=9), random.pick(&numbers), line.split_once('=')) {
            _ if line.starts_with("count") => continue,
            (0, ..) => String::new(),
            (1, ..) => line.chars().take(random.integer(0..=40) as usize).collect(),
            (2 | 3, ..) => format!("{line}\n{}", random.pick(&donor).unwrap()),
            (4..=7, Some(number), _) => line.replacen(number, value, 1),
            (_, _, Some((key, _))) => format!("{key}= {value}"),
            _ => continue,
        };
    }
    lines.join("\n")
}

/// Whether it played.
fn try_out(scene: &str, recording: &str) -> bool {
    let attempt = || -> carom::Result {
        let scene = Scene::read(scene, &Options::default())?;
        let Settings { size, rate, .. } = scene.settings();
        let recording = Recording::from_bytes(recording.as_bytes())?;
        let seconds = if recording.seconds() > 0.0 { 2.0 } else { 6.0 / rate };
        let film = Film::new().input(recording).start(seconds).fps(1.0).seconds(1.0);
        film.scale((100.0 / size.x.max(size.y)).min(1.0)).stream(scene.clone(), std::io::sink())?;
        let mut play = Headless::new(scene)?;
        play.click((99, 99)).hold(Key::Up).advance(6.0 / rate)?;
        let finite = |body: BodyRef<_>| (body.position() + body.velocity()).is_finite();
        assert!(play.game().world().bodies().all(finite));
        Ok(())
    };
    let outcome = catch_unwind(attempt).unwrap_or_else(|_| panic!("with:\n{scene}\n{recording}"));
    outcome.inspect_err(|refusal| assert!(refusal.to_string().len() > 9)).is_ok()
}

#[track_caller]
fn assert_mixed(played: usize) {
    let share = played as f64 / seeds().end as f64;
    assert!((0.05..0.95).contains(&share), "{share} of them played");
}

#[test]
fn damaged_scenes_are_refused_or_play() {
    let scenes = scenes();
    let plays = |&seed: &u64| {
        let mut random = Random::new(seed);
        let [text, donor] = [0, 1].map(|_| random.pick(&scenes).unwrap());
        try_out(&damage(text, donor, &mut random), r#"{"format": 1, "seed": 0}"#)
    };
    assert_mixed(seeds().filter(plays).count());
}

#[test]
fn damaged_recordings_are_refused_or_play() {
    let scene = kept("exact.toml");
    // With its hashes, each would only warn that it went differently.
    let recording: String =
        kept("exact.jsonl").split_inclusive('\n').filter(|line| !line.contains("hash")).collect();
    let plays =
        |&seed: &u64| try_out(&scene, &damage(&recording, &recording, &mut Random::new(seed)));
    assert_mixed(seeds().filter(plays).count());
}
