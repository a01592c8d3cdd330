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

/// Its table has this twice: as it was measured, and as theory has it.
#[track_caller]
fn agrees(play: &mut Play, value: String) {
    let (texts, value) = (play.texts(), value.replace('-', "−"));
    assert!(texts.iter().filter(|text| **text == value).count() >= 2, "{value} in {texts:?}");
}

/// A lesson whose sliders have been moved.
fn with(name: &str, values: &[(&str, f64)]) -> Play {
    let mut play = play(name);
    for &(name, value) in values {
        play.send(Event::Set { name: name.into(), value });
    }
    play
}

/// A point of a lesson's stage, from its origin there and its scale, as it is on the canvas.
fn on_canvas(origin: (f64, f64), scale: f64, at: (f64, f64)) -> Vec2 {
    Vec2::new(16.0 + origin.0 + scale * at.0, 84.0 + origin.1 - scale * at.1)
}

/// The period of a pendulum of this length, by the arithmetic-geometric mean.
fn period(length: f64, amplitude: f64) -> f64 {
    let mean = |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt());
    TAU * (length / 9.8).sqrt() / (0..9).fold((1.0, (amplitude / 2.0).cos()), mean).0
}

#[test]
fn projectile_lands_where_theory_says_and_nearer_in_air() -> carom::Result {
    for (theta, v) in [(50f64, 18.0), (45.0, 20.0), (85.0, 5.0), (5.0, 20.0)] {
        let mut play = with("projectile", &[("theta", theta), ("v", v)]);
        let (up, along) = (v * theta.to_radians().sin(), v * theta.to_radians().cos());
        watch(&mut play, 5.0, |_| {})?;
        agrees(&mut play, format!("{:.2} m", 2.0 * up * along / 9.8));
        agrees(&mut play, format!("{:.2} m", up * up / (2.0 * 9.8)));
        agrees(&mut play, format!("{:.2} s", 2.0 * up / 9.8));
        assert!(body(play.press(Key::Space).advance(0.1)?, "ball").speed() > 3.0);
    }
    let mut play = with("projectile", &[("air", 0.05)]);
    watch(&mut play, 5.0, |_| {})?;
    assert!((10.0..20.0).contains(&body(&play, "ball").position().x));
    Ok(())
}

#[test]
fn incline_holds_until_the_tangent_passes_the_friction() -> carom::Result {
    for (theta, mu) in
        [(24f64, 0.5), (26.5, 0.5), (27.0, 0.5), (45.0, 1.0), (50.0, 0.3), (10.0, 0.0)]
    {
        let mut play = with("incline", &[("theta", theta), ("mu", mu)]);
        let ((sin, cos), weight) = (theta.to_radians().sin_cos(), 2.0 * 9.8);
        let gain = 9.8 * (sin - mu * cos).max(0.0);
        watch(&mut play, 0.5, |_| {})?;
        assert!((body(&play, "block").speed() - 0.5 * gain).abs() < 1e-6, "{theta}");
        watch(&mut play, 6.0, |_| {})?;
        agrees(&mut play, format!("{:.2} N", weight * cos));
        agrees(&mut play, format!("{:.2} N", weight * sin.min(mu * cos)));
        agrees(&mut play, format!("{gain:.2} m/s²"));
    }
    Ok(())
}

#[test]
fn atwood_has_the_tension_and_the_acceleration_that_it_names() -> carom::Result {
    for (m1, m2) in [(2.2, 2.0), (1.0, 3.0), (2.0, 2.0)] {
        let mut play = with("atwood", &[("m1", m1), ("m2", m2)]);
        watch(&mut play, 4.0, |_| {})?;
        agrees(&mut play, format!("{:.3} m/s²", 9.8 * (m1 - m2) / (m1 + m2)));
        agrees(&mut play, format!("{:.2} N", 2.0 * 9.8 * m1 * m2 / (m1 + m2)));
    }
    Ok(())
}

#[test]
fn carts_keep_their_momentum_and_lose_the_energy_that_their_bounce_says() -> carom::Result {
    for (m1, m2, e) in
        [(2.0, 1.0, 0.6), (0.5, 4.0, 1.0), (3.0, 1.5, 0.0), (4.0, 0.5, 0.95), (0.5, 1.0, 0.6)]
    {
        let mut play = with("carts", &[("m1", m1), ("m2", m2), ("e", e)]);
        watch(&mut play, 1.0, |_| {})?;
        shows(&mut play, "–");
        watch(&mut play, 4.0, |_| {})?;
        let center = (m1 - 0.5 * m2) / (m1 + m2);
        let [first, second] = [1.0, -0.5].map(|before| center - e * (before - center));
        near(body(&play, "blue").velocity(), (first, 0.0));
        for value in [m1 * first + m2 * second, (m1 * first * first + m2 * second * second) / 2.0] {
            agrees(&mut play, format!("{:.2}", value + 1e-9f64.copysign(value + 1e-12)));
        }
    }
    Ok(())
}

#[test]
fn pendulum_has_the_period_and_the_tension_that_it_names() -> carom::Result {
    let (mut play, wide) = (play("pendulum"), period(1.0, PI / 3.0));
    shows(&mut play, &format!("{:.3} s", period(1.0, 0.0)));
    agrees(&mut play, "4.9 N".into());
    watch(&mut play, 20.0, |_| {})?;
    play.advance(10.25 * wide - 20.0)?;
    near(body(&play, "bob").at(10.25 * wide).position(), (0.0, -1.0));
    agrees(&mut play, "19.6 N".into());
    shows(&mut play, "Period, from 60°");
    shows(&mut play, &format!("{wide:.3} s"));
    watch(play.click((576, 510)), 3.0, |_| {})?;
    shows(&mut play, &format!("{:.3} s", period(0.4, PI / 3.0)));
    Ok(())
}

#[test]
fn spring_has_the_period_that_it_names_and_swings_about_zero() -> carom::Result {
    for (m, k) in [(1.0, 16.0), (1.4, 14.0), (0.4, 40.0)] {
        let (mut play, mut highest) = (with("spring", &[("m", m), ("k", k)]), 0.0);
        watch(&mut play, 8.0, |play| highest = body(play, "mass").position().y.max(highest))?;
        agrees(&mut play, format!("{:.3} s", TAU * f64::sqrt(m / k)));
        assert!((highest - 0.35).abs() < 1e-3, "{highest}");
    }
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
    agrees(&mut play, format!("{:.6} J", 10.0 * 9.8 * (1.0 + 1.5)));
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
    agrees(&mut play, "1.40 m/s".into());
    Ok(())
}

#[test]
fn strings_send_two_balls_out_for_two() -> carom::Result {
    let mut play = play("strings");
    // The first ball is lowered to rest, and then the second takes it along.
    for [from, to] in [[(-0.54, 0.1), (-0.24, 0.0)], [(-0.12, 0.0), (-0.42, 0.1)]] {
        let [from, to] = [from, to].map(|at| on_canvas((280.0, 250.0), 350.0, at));
        play.send(Event::PointerDown { id: 0, at: from, button: Mouse::Left });
        for step in 0..120 {
            play.point(from.mix(to, f64::from(step.min(60)) / 60.0)).step()?;
        }
        play.send(Event::PointerUp { id: 0, at: to, button: Mouse::Left }).step()?;
    }
    let moved = |play: &Play, name, rest: f64| body(play, name).position().x - rest;
    play.advance(0.7)?;
    assert!(moved(&play, "middle[2]", 0.12) > 0.2 && moved(&play, "last", 0.24) > 0.2);
    assert!(moved(&play, "middle[1]", 0.0).abs() < 0.05);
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
    let drop = start.y - body(&smooth, "skater").position().y;
    agrees(&mut smooth, format!("{:.1} m/s", (2.0 * 9.8 * drop).sqrt()));

    let mut rough = with("skate", &[("world.friction", 0.2)]);
    watch(&mut rough, 15.0, |play| assert!(body(play, "skater").position().x < 14.0))?;
    assert!(body(&rough, "skater").speed() < 1e-9);
    let drop = start.y - body(&rough, "skater").position().y;
    shows(&mut rough, &format!("{:.1} m/s", (2.0 * 9.8 * drop).sqrt()));
    Ok(())
}

#[test]
fn kepler_sweeps_a_sector_a_month_and_closes() -> carom::Result {
    for launch in [47.2, 59.6] {
        let (mut play, speed) = (with("kepler", &[("launch", launch)]), launch / 56.9);
        let long = 1.0 / (2.0 / 0.4 - (speed * 12.0 / TAU).powi(2));
        let (e, year) = (1.0 - 0.4 / long, 12.0 * long.powf(1.5));
        for month in 1..=23 {
            watch(&mut play, 1.0, |_| {})?;
            let mean = TAU * f64::from(month) / year;
            let anomaly = (0..60).fold(mean, |anomaly, _| mean + e * f64::sin(anomaly));
            let place = Vec2::new(e - anomaly.cos(), -(1.0 - e * e).sqrt() * anomaly.sin());
            near(body(&play, "planet").position(), place * long);
            shows(&mut play, &format!("{:.4} AU²", 0.4 * speed / 2.0));
        }
        agrees(&mut play, format!("{year:.2} months"));
    }
    Ok(())
}

#[test]
fn cyclotron_turns_all_in_one_time_and_drifts_them_at_e_over_b() -> carom::Result {
    let places = |play: &Play, time| {
        ["fast", "slow", "negative"].map(|name| body(play, name).at(time).position())
    };
    for field in [0.0, 0.1] {
        let mut play = with("cyclotron", &[("E", field)]);
        let start = places(&play, 0.0);
        watch(&mut play, 3.0, |_| {})?;
        for (end, start) in places(play.advance(PI - 3.0)?, PI).into_iter().zip(start) {
            near(end - start, (field / 2.0 * PI, 0.0));
        }
        watch(&mut play, 4.0, |_| {})?;
        agrees(&mut play, format!("{PI:.3} s"));
        agrees(&mut play, format!("{:.2} N", f64::hypot(2.0 * 2.4, field)));
    }
    Ok(())
}

#[test]
fn resonance_settles_to_the_swing_that_theory_gives_at_each_frequency() -> carom::Result {
    let mut play = play("resonance");
    for w in [4.6f64, 5.0, 1.0] {
        watch(play.send(Event::Set { name: "w".into(), value: w }), 30.0, |_| {})?;
        agrees(&mut play, format!("{:.3} m", 3.0 / (25.0 - w * w).hypot(0.8 * w)));
    }
    Ok(())
}

#[test]
fn rutherford_turns_a_particle_by_his_angle_and_no_nearer_than_theory() -> carom::Result {
    for (b, energy) in [(30.0, 5.0), (2.0, 8.0), (100.0, 5.0), (60.0, 2.0)] {
        let (mut play, half) =
            (with("rutherford", &[("b", b), ("energy", energy)]), 227.5 / energy / 2.0);
        watch(&mut play, 8.5, |_| {})?;
        let turned = body(&play, "alpha").velocity().angle().to_degrees();
        // What is left is the bending before it is launched, and what is still to come.
        assert!((turned - 2.0 * f64::atan(half / b).to_degrees()).abs() < 0.5, "{b}: {turned}");
        agrees(&mut play, format!("{:.1} fm", half + half.hypot(b)));
    }
    Ok(())
}

#[test]
fn piston_is_held_up_by_the_pressure_of_the_gas_law() -> carom::Result {
    for load in [1.2, 3.0] {
        let mut play = with("piston", &[("load", load)]);
        watch(&mut play, 40.0, |_| {})?;
        let texts = play.texts();
        let pressures: Vec<f64> =
            texts.iter().filter_map(|it| it.strip_suffix(" N/m")?.parse().ok()).collect();
        let is_near = |pressure: &f64| (pressure / (load * 9.8 / 2.0) - 1.0).abs() < 0.04;
        assert!(pressures.len() == 3 && pressures.iter().all(is_near), "{pressures:?}");
        // Under Maxwell's law in two dimensions, a share of 1/e is faster than the root mean square.
        let squares: Vec<f64> =
            play.game().world().bodies().skip(1).map(|it| it.speed().powi(2)).collect();
        let mean = squares.iter().sum::<f64>() / 240.0;
        assert!((65..112).contains(&squares.iter().filter(|it| **it > mean).count()));
    }
    Ok(())
}

#[test]
fn explainer_freezes_at_the_impact_and_at_the_height_that_it_names() -> carom::Result {
    let (mut play, mut captioned, mut heard) = (play("explainer"), Vec::new(), None);
    shows(&mut play, "One bounce");
    for step in 0..19 * 60i32 {
        let texts = play.step()?.texts();
        captioned.extend(texts.iter().any(|text| text.starts_with("The floor")).then_some(step));
        heard = heard.or((!play.cues().is_empty()).then_some(step));
    }
    // The world is a step ahead, which in this slow motion is 25 frames. The thud waits for the picture.
    assert!(heard.is_some_and(|heard| (captioned[0] - heard).abs() <= 2), "{heard:?}");
    assert!((3 * 60..5 * 60).contains(&captioned.len()), "{}", captioned.len());
    shows(&mut play, &format!("{:.2} m", 0.8 * 0.8 * 2.0));
    Ok(())
}

#[test]
fn target_scores_a_shot_that_is_aimed_by_theory_and_ends_after_three_misses() -> carom::Result {
    let tally = |play: &mut Play| {
        let texts = play.texts();
        ["Score", "Tries"]
            .map(|row| texts[texts.iter().position(|it| it == row).unwrap() + 1].clone())
    };
    let mut play = play("target");
    let speed = (body(&play, "target").position().x * 9.8 / 120f64.to_radians().sin()).sqrt();
    play.send(Event::Set { name: "v".into(), value: speed }).step()?;
    watch(play.click((780, 348)), 5.0, |_| {})?;
    assert_eq!(tally(&mut play), ["1", "3"]);
    play.send(Event::Set { name: "v".into(), value: 8.0 }).step()?;
    for _ in 0..4 {
        watch(play.press(Key::Space), 2.0, |_| {})?;
    }
    agrees(&mut play, format!("{:.1} m", 64.0 * 120f64.to_radians().sin() / 9.8));
    shows(&mut play, "Out of tries, with a score of 1");
    watch(play.click((780, 404)), 0.2, |_| {})?;
    assert_eq!(tally(&mut play), ["0", "3"]);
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
