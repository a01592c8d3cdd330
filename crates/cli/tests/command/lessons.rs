//! The demos that teach mechanics: what each measures is what its theory says.

use std::f64::consts::{PI, TAU};

use carom::prelude::*;
use carom_scene::Scene;

use crate::demos::{body, near, play};

type Play = Headless<Scene>;

/// Plays on for so many seconds, none of which may be approximate, and looks at each step.
fn watch(play: &mut Play, seconds: f64, mut look: impl FnMut(&Play)) -> carom::Result {
    for _ in 0..(seconds * 60.0).round() as u32 {
        assert_eq!(play.step()?.game().world().approximation(), None);
        look(play);
    }
    Ok(())
}

#[track_caller]
fn shows(play: &mut Play, words: &str) {
    let texts = play.texts();
    assert!(texts.iter().any(|text| text.contains(words)), "{texts:?}");
}

/// The period of a pendulum of this length, by the arithmetic-geometric mean.
fn period(length: f64, amplitude: f64) -> f64 {
    let mean = |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt());
    TAU * (length / 9.8).sqrt() / (0..9).fold((1.0, (amplitude / 2.0).cos()), mean).0
}

#[test]
fn pendulum_has_the_period_and_the_tension_that_it_names() -> carom::Result {
    let (mut play, wide) = (play("pendulum"), period(1.0, PI / 3.0));
    shows(&mut play, &format!("= {:.3} s, for", period(1.0, 0.0)));
    shows(&mut play, "Tension 4.9 N");
    watch(&mut play, 20.0, |_| {})?;
    play.advance(10.25 * wide - 20.0)?;
    near(body(&play, "bob").at(10.25 * wide).position(), (1.25, 0.5));
    shows(&mut play, "Tension 19.6 N");
    shows(&mut play, "= 19.6 N");
    shows(&mut play, &format!("Period {wide:.3} s, from 60°"));
    watch(play.click((380, 450)), 2.0, |_| {})?;
    shows(&mut play, &format!("Period {:.3} s", period(0.4, PI / 3.0)));
    Ok(())
}

#[test]
fn double_pendulums_move_as_one_then_part_and_keep_their_energy() -> carom::Result {
    let spread = |play: &Play| {
        let hand = |n| body(play, &format!("hand{n}")).position();
        (1..10).map(|n| (hand(n) - hand(0)).length()).fold(0.0, f64::max)
    };
    let (mut play, mut widest) = (play("double"), 0.0);
    watch(&mut play, 2.0, |play| assert!(spread(play) < 0.01))?;
    watch(&mut play, 28.0, |play| widest = spread(play).max(widest))?;
    assert!(widest > 1.0, "{widest}");
    shows(&mut play, &format!("Energy {:.6} J", 10.0 * 9.8 * (1.2 + 1.7)));
    Ok(())
}

#[test]
fn strings_pass_on_the_speed_of_the_fall() -> carom::Result {
    let (mut play, swing) = (play("strings"), period(0.5, 0.8f64.acos()));
    watch(&mut play, 10.0, |play| assert!(body(play, "middle[1]").speed() < 1e-6))?;
    let struck = 8.25 * swing + 1e-7;
    play.advance(struck - 10.0)?;
    let speeds = ["first", "last"].map(|name| body(&play, name).at(struck).speed());
    near(speeds.into(), (0.0, (2.0 * 9.8 * 0.1f64).sqrt()));
    shows(&mut play, "Last 1.40 m/s");
    shows(&mut play, "= 1.40 m/s");
    Ok(())
}

#[test]
fn strings_send_two_balls_out_for_two() -> carom::Result {
    let mut play = play("strings");
    // The first ball is lowered to rest, and then the second takes it along.
    for [from, to] in [[(104.0, 280.0), (224.0, 320.0)], [(272.0, 320.0), (152.0, 280.0)]] {
        let [from, to] = [from, to].map(Vec2::from);
        play.send(Event::PointerDown { id: 0, at: from, button: Mouse::Left });
        for step in 0..120 {
            play.point(from.mix(to, f64::from(step.min(60)) / 60.0)).step()?;
        }
        play.send(Event::PointerUp { id: 0, at: to, button: Mouse::Left }).step()?;
    }
    let moved = |play: &Play, name, rest: f64| body(play, name).position().x - rest;
    play.advance(0.7)?;
    assert!(moved(&play, "middle[2]", 0.92) > 0.2 && moved(&play, "last", 1.04) > 0.2);
    assert!(moved(&play, "middle[1]", 0.8).abs() < 0.05);
    Ok(())
}

#[test]
fn skater_gets_round_at_the_speed_of_her_drop_unless_there_is_friction() -> carom::Result {
    let (mut smooth, mut fastest, mut furthest, mut looped) = (play("skate"), 0.0, 0.0, false);
    let start = body(&smooth, "skater").position();
    watch(&mut smooth, 15.0, |play| {
        let skater = body(play, "skater");
        let drop = start.y - skater.position().y;
        assert!((skater.speed().powi(2) / (2.0 * 9.8) - drop).abs() < 1e-3);
        fastest = skater.speed().max(fastest);
        furthest = skater.position().x.max(furthest);
        looped |= skater.normal_force().y < 0.0;
    })?;
    assert!(looped && furthest > 15.0);
    assert_eq!(format!("{fastest:.1}"), "10.6");

    let mut rough = play("skate");
    watch(rough.click((202, 446)), 15.0, |play| assert!(body(play, "skater").position().x < 14.0))?;
    assert!(body(&rough, "skater").speed() < 1e-9);
    let drop = start.y - body(&rough, "skater").position().y;
    shows(&mut rough, &format!("would be {:.1} m/s", (2.0 * 9.8 * drop).sqrt()));
    Ok(())
}

#[test]
fn kepler_sweeps_a_sector_a_month_and_closes() -> carom::Result {
    let mut play = play("kepler");
    let source = include_str!("../../demos/kepler.toml");
    for month in 1..=23 {
        watch(&mut play, 1.0, |_| {})?;
        let mean = TAU * f64::from(month) / 12.0;
        let anomaly = (0..60).fold(mean, |anomaly, _| mean + 0.6 * f64::sin(anomaly));
        let place = Vec2::new(0.6 - anomaly.cos(), -0.8 * anomaly.sin());
        near(body(&play, "planet").position() - body(&play, "sun").position(), place);
        let drawn = |part: f64| ((part * 1e4).round() / 1e4 + 0.0).to_string();
        assert!(source.contains(&format!("{} {} ", drawn(place.x), drawn(place.y))), "{place}");
    }
    let long_radius = 1.0 / (2.0 / 0.63 - (0.66 * 12.0 / TAU).powi(2));
    for words in ["round in", "√a³ ="] {
        shows(&mut play, &format!("{words} {:.2} months", 12.0 * long_radius.powf(1.5)));
    }
    Ok(())
}

#[test]
fn cyclotron_turns_all_in_one_time_and_drifts_them_at_e_over_b() -> carom::Result {
    let places = |play: &Play, time| {
        ["fast", "slow", "negative"].map(|name| body(play, name).at(time).position())
    };
    let mut play = play("cyclotron");
    let start = places(&play, 0.0);
    watch(&mut play, 3.0, |_| {})?;
    places(play.advance(PI - 3.0)?, PI)
        .into_iter()
        .zip(start)
        .for_each(|(end, start)| near(end, start));
    shows(&mut play, "one: 4.00 N");
    shows(&mut play, "= 4.00 N");

    let mut world = play.click((145, 458)).advance(0.1)?.game().world().clone();
    assert_eq!(world.electric(), Vec2::new(0.0, 0.4));
    world.step(PI)?;
    for name in ["fast", "slow", "negative"] {
        let before = body(&play, name);
        near(world.body(before.id()).position() - before.position(), (0.4 / 2.0 * PI, 0.0));
    }
    Ok(())
}

#[test]
fn resonance_settles_to_the_swing_that_theory_gives_at_each_frequency() -> carom::Result {
    let mut play = play("resonance");
    for (x, w) in [(116, 4.6f64), (126, 5.0), (30, 1.0)] {
        watch(play.click((x, 398)), 30.0, |_| {})?;
        let swing = 3.0 / (25.0 - w * w).hypot(0.8 * w);
        shows(&mut play, &format!("swing {swing:.3} m"));
        shows(&mut play, &format!("Theory {swing:.3} m"));
    }
    Ok(())
}

#[test]
fn target_scores_a_shot_that_is_aimed_by_theory_and_ends_after_three_misses() -> carom::Result {
    let mut play = play("target");
    let distance = body(&play, "target").position().x - 3.0;
    let speed = (distance * 9.8 / 120f64.to_radians().sin()).sqrt();
    play.click((30.0 + 192.0 * (speed - 8.0) / 14.0, 456.0)).step()?;
    watch(play.click((340, 446)), 5.0, |_| {})?;
    shows(&mut play, "Score 1     Tries 3");
    play.click((30, 456)).step()?;
    for _ in 0..4 {
        watch(play.press(Key::Space), 2.0, |_| {})?;
    }
    let range = 64.0 * 120f64.to_radians().sin() / 9.8;
    shows(&mut play, &format!("went {range:.1} m"));
    shows(&mut play, &format!("was {range:.1} m"));
    shows(&mut play, "Out of tries, with a score of 1");
    watch(play.click((530, 446)), 0.2, |_| {})?;
    shows(&mut play, "Score 0     Tries 3");
    Ok(())
}

#[test]
fn bricks_can_be_cleared_and_lost_and_played_again() -> carom::Result {
    let mut play = play("bricks");
    play.press(Key::Space).step()?;
    let score = |play: &mut Play| play.texts()[0][6..].parse::<u32>().unwrap();
    for step in 0.. {
        let ball = play.game().bodies().find(|(name, _)| name.to_string().starts_with("ball"));
        let x =
            play.game().world().body(ball.expect("the paddle keeps the ball up").1).position().x;
        let way = x + 20.0 * (f64::from(step) / 50.0).sin() - body(&play, "paddle").position().x;
        for (key, is_held) in [(Key::Left, way < -6.0), (Key::Right, way > 6.0)] {
            play.send(if is_held { Event::KeyDown(key) } else { Event::KeyUp(key) });
        }
        watch(&mut play, 1.0 / 60.0, |_| {})?;
        assert!(step < 20_000);
        if play.game().fired().any(|(name, ..)| name == "rule4") {
            break;
        }
    }
    assert_eq!((score(play.step()?), play.game().world().len()), (50, 51));
    play.send(Event::KeyDown(Key::Left));
    while !play.texts().iter().any(|text| text.starts_with("Game over")) {
        play.press(Key::Space).advance(0.1)?;
        assert!(play.game().world().time() < 600.0);
    }
    assert_eq!(score(play.press(Key::Space).advance(0.1)?), 0);
    Ok(())
}
