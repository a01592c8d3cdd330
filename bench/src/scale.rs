//! How the `carom` command grows with cores and with bodies, from its start to its end. These need
//! Linux's `taskset` and GNU `time`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::race::print_rows;

/// Each figure is the least of so many runs.
const RUNS: usize = 3;

/// The milliseconds and megabytes that the command takes, on these cores.
fn cost(cores: &str, scene: &str, args: &str) -> [f64; 2] {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    fs::write(folder.path().join("scene.toml"), scene).expect("it can be written to");
    let carom = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/release/carom");
    let mut command = Command::new("taskset");
    command.args(["-c", cores, "time", "-f", "%e %M"]).arg(carom).args(args.split(' '));
    let output = command
        .current_dir(&folder)
        .stdout(Stdio::null())
        .output()
        .expect("`taskset` is installed");
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    let mut figures = report.split_whitespace().rev().map_while(|word| word.parse::<f64>().ok());
    let (kibibytes, seconds) =
        figures.next().zip(figures.next()).expect("`time` ends with two figures");
    [seconds * 1e3, kibibytes * 1024e-6]
}

fn compare(workload: &str, args: &str, runs: [(&str, &str, &str); 2]) {
    let mut least = [[f64::INFINITY; 2]; 2];
    for _ in 0..RUNS {
        for (least, (_, cores, scene)) in least.iter_mut().zip(runs) {
            let cost = cost(cores, scene, args);
            *least = [0, 1].map(|n| cost[n].min(least[n]));
        }
    }
    let results = [0, 1].map(|n| (runs[n].0, format!("{:.0} MB", least[n][1])));
    print_rows(workload, least.map(|[time, _]| time), results);
}

pub fn cores() {
    let large = include_str!("../scenes/large.toml");
    for (workload, output) in
        [("cores, raw", "-"), ("cores, PNG", "%d.png"), ("cores, GIF", "x.gif")]
    {
        let args = format!("render scene.toml --seconds 2 --fps 50 -o {output}");
        compare(workload, &args, [("two cores", "0,1", large), ("one core", "0", large)]);
    }
}

pub fn bodies() {
    let scenes = [
        ("scale, swarm", include_str!("../scenes/swarm.toml")),
        ("scale, gas", include_str!("../scenes/gas.toml")),
    ];
    for (workload, scene) in scenes {
        let mut larger: toml::Table = scene.parse().expect("the scene is TOML");
        let mut grow = |key: &str, change: &dyn Fn(&mut toml::Value)| {
            larger[key].as_array_mut().expect("it is a list").iter_mut().for_each(change);
        };
        let whole = |value: &toml::Value| value.as_integer().expect("it is a whole number");
        grow("size", &|side| *side = (whole(side) as f64 * 10f64.sqrt()).into());
        grow("body", &|body| body["count"] = (whole(&body["count"]) * 10).into());
        let runs = [("the scene", "0", scene), ("ten times the bodies", "0", &larger.to_string())];
        compare(workload, "trace scene.toml --seconds 2 --events", runs);
    }
}
