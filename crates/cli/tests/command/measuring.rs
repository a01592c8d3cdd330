//! `trace` with `--value`, `--until`, `--last` and `--sweep`.

use crate::*;

const THROW: &str = "view = { scale = 10, y = 'up' }\nvariables = { theta = 45, v = 20 }\nworld = { gravity = [0, -9.8], rate = 7 }\n\
    [[body]]\nname = 'ball'\ncircle = 0.5\nposition = [2, 0.5]\nvelocity = { length = 'v', angle = 'theta' }\n";

fn lines(scene: &str, flags: &str) -> Vec<String> {
    text(&Folder::new(scene).succeed(&format!("trace scene.toml {flags}")).stdout)
        .lines()
        .map(Into::into)
        .collect()
}

fn numbers(line: &str) -> Vec<f64> {
    line.split(',').map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_grid_of_throws_comes_in_order_with_each_true_range() {
    let lines = lines(
        THROW,
        "--sweep v=20:10:5 --sweep theta=5:85:0.1 --until ball.hits>0 --value ball.x-2 --last",
    );
    assert_eq!((&*lines[0], lines.len()), ("v,theta,t,ball.x-2", 1 + 3 * 801));
    for (run, line) in lines[1..].iter().enumerate() {
        let [v, theta, time, range] = numbers(line)[..] else { panic!("{line}") };
        assert_eq!([v, theta], [20.0 - 5.0 * (run / 801) as f64, (50 + run % 801) as f64 / 10.0]);
        let (sin, cos) = theta.to_radians().sin_cos();
        assert!(
            (time - 2.0 * v * sin / 9.8).abs() < 1e-9 && (range - v * cos * time).abs() < 1e-9,
            "{line}"
        );
    }
}

#[test]
fn a_run_ends_with_a_row_when_its_condition_holds_or_a_rule_stops_it() {
    let times = |scene: &str, flags: &str| -> Vec<f64> {
        let time = |line: &String| {
            (line.split(',').next().unwrap().parse::<f64>().unwrap() * 1e9).round() / 1e9
        };
        lines(scene, flags)[1..].iter().map(time).collect()
    };
    assert_eq!(times(THROW, "--every 0.5 --until time>1.01"), [0.0, 0.5, 1.0, 1.01]);
    assert_eq!(times(THROW, "--every 0.5 --until time>=1"), [0.0, 0.5, 1.0]);
    assert_eq!(times(THROW, "--every 3 --until time>4 --last"), [4.0]);
    assert_eq!(times(THROW, "--every 3 --last"), [3.0]);
    assert_eq!(times(THROW, "--until ball.y<1"), [0.0]);
    assert_eq!(
        times(BALL, "--events --seconds 60 --until wall.hits==3 --last"),
        [(530.0f64 / 70.0 * 1e9).round() / 1e9]
    );
    assert_eq!(
        times(&format!("{THROW}[[rule]]\nat = 0.7\nstop = true"), "--every 0.5"),
        [0.0, 0.5, 0.7]
    );
    let said = Folder::new(THROW)
        .succeed("trace scene.toml --sweep v=1:30:29 --seconds 1 --until ball.hits>0")
        .stderr;
    assert!(text(&said).contains("never held in 1 of 2 runs"), "{}", text(&said));
}

#[test]
fn a_heading_stays_text_and_a_removed_body_leaves_an_empty_cell() {
    let lines = lines(
        &format!("{THROW}[[rule]]\nat = 1\nremove = 'ball'"),
        "--value -ball.vx*0 --value +max(1,2) --last",
    );
    assert_eq!(lines, ["t,'-ball.vx*0,\"'+max(1,2)\"", "5,,2"]);
}

#[test]
fn a_trace_is_in_the_scene_s_own_units() {
    let atom = "view = { scale = 1e12, speed = 1e-12 }\n[[body]]\ncircle = 1e-11\nmass = 1e-26\nposition = [3e-11, 1e-10]\nvelocity = [-20, 0]";
    let last = &lines(atom, "--seconds 2e-12 --every 1e-12")[3];
    let [time, x, _, vx, ..] = numbers(&last.replace("body1,", ""))[..] else { panic!("{last}") };
    let impact = lines(atom, "--events")[1].replace("body1,wall.left,", "");
    let found = [
        time / 2e-12,
        x / 3e-11,
        vx / 20.0,
        numbers(&impact)[0] / 1e-12,
        numbers(&impact)[3] / 4e-25,
    ];
    assert!(found.iter().all(|ratio| (ratio - 1.0).abs() < 1e-12), "{found:?}");
}

#[test]
fn a_mistake_in_a_flag_is_named_and_leaves_no_file() {
    let folder = Folder::new(THROW);
    #[rustfmt::skip]
    let cases = [
        ("--value ball.sped", "`speed`"), ("--until 2*(", "lacks a value"), ("--value 1/(time-1)", "at 1 s"), ("--sweep thetta=1:2:1", "`theta`"),
        ("--sweep ball.bounce=0:2:1", "the run with ball.bounce=2 failed"), ("--sweep v=0:1:1e-12", "larger steps"), ("--sweep v=1:2", "FROM:TO:STEP"),
        ("--sweep v=1:2:0", "can't be 0"), ("--sweep v=1:2:1 --sweep v=1:2:1", "twice"), ("--seconds -1", "from 0 to 86400"), ("--every nan", "--every"),
    ];
    for (flags, words) in cases {
        let done = folder.command(&format!("trace scene.toml -o x.csv {flags}")).output().unwrap();
        assert!(
            !done.status.success() && text(&done.stderr).contains(words),
            "{flags}: {}",
            text(&done.stderr)
        );
    }
    assert_eq!(folder.files(), ["scene.toml"]);
}
