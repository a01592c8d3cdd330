use crate::*;

const THROWN: &str = "[world]\ngravity = [0, 100]\n\
    [[body]]\nname = 'ball'\ncircle = 10\nmass = 2\nposition = [100, 80]\nvelocity = [-30, 0]\n";

#[test]
fn text_shows_quantities_at_the_frames_own_time() {
    let text = "{time} {ball.x} {ball.vy:.1} {ball.ay} {world.gravity} {fps} {{{ball.spin:.0}}}";
    assert_eq!(shown(THROWN, text, 0.125), "0.12 96.25 12.5 100 100 60 {0}");
    let text = "{ball.speed} {ball.momentum} {world.momentum.x} {ball.velocity} {ball.vx:.0}";
    assert_eq!(shown(THROWN, text, 0.4), "50 100 -60 30 -30");
}

#[test]
fn energy_passes_between_its_kinds_and_is_kept() {
    let text = "{ball.kinetic} + {ball.potential} = {world.energy}";
    assert_eq!(shown(THROWN, text, 0.0), "900 + 80000 = 80900");
    assert_eq!(shown(THROWN, text, 1.0), "10900 + 70000 = 80900");
    assert_eq!(shown(THROWN, "{world.energy:.4}", 60.0), "80900.0000");
}

#[test]
fn attraction_counts_each_pair_once() {
    let row = "world.attraction = 6\n[[body]]\nname = 'star'\ncount = 3\ncircle = 1\nmass = 10\n\
               position = { from = [100, 100], step = [100, 0] }\n";
    let text = "{world.potential} {star.potential} {star[0].potential} {star.x} {star.mass}";
    assert_eq!(shown(row, text, 0.0), "-15 -15 -9 200 10");
    let crowd = row.replace("count = 3", "count = 2001\ncollide = 'none'");
    refuses(&format!("{crowd}[[plot]]\nvalues = ['world.energy']"), &["2,000"]);
}

#[test]
fn a_slider_sets_its_quantity_and_outlasts_a_repeat() -> carom::Result {
    let slider = "[[slider]]\nvalue = 'world.gravity'\nmax = 400\narea = [0, 0, 228, 48]";
    let mut play = play(&format!("repeat = 1\n{THROWN}{slider}"));
    assert_eq!(play.texts(), ["world.gravity", "100"]);
    play.drag((20, 30), (164, 300)).advance(1.5)?;
    assert_eq!(play.texts(), ["world.gravity", "300"]);
    near(body(&play, 0).velocity(), (-30, 150), 1e-9);
    Ok(())
}

#[test]
fn a_slider_sweeps_a_lift_and_a_ramp_and_their_loads_stay_on() -> carom::Result {
    let scene = |slider: &str| {
        format!(
            "[world]\ngravity = [0, 720]\nfriction = 1\n\
             [[body]]\nname = 'plank'\nrect = [400, 4]\nposition = [320, 402]\nfixed = true\n\
             [[body]]\nrect = [20, 20]\nposition = [200, 390]\n\
             [[slider]]\narea = [0, 0, 228, 48]\n{slider}"
        )
    };
    let mut lift = play(&scene("value = 'plank.y'\nmin = 102\nmax = 402"));
    lift.advance(0.5)?.click((14, 30)).step()?;
    assert_eq!(lift.texts(), ["plank.y", "102"]);
    for _ in 0..60 {
        lift.step()?;
        near(body(&lift, 1).position() - body(&lift, 0).position(), (-120, -12), 0.01);
    }
    assert_eq!(body(&lift, 0).position().y, 102.0);

    let mut ramp = play(&scene("value = 'plank.angle'\nmin = 0\nmax = 20"));
    ramp.advance(0.5)?.click((214, 30)).advance(2.0)?;
    assert_eq!(body(&ramp, 0).angle(), Angle::degrees(20.0));
    assert_eq!(body(&ramp, 1).ground(), Some(carom::Other::Body(body(&ramp, 0).id())));
    Ok(())
}

#[test]
fn a_slider_takes_the_press_from_a_control_under_it() -> carom::Result {
    let tables = "[[control]]\nkind = 'kick'\n[[slider]]\nvalue = 'world.bounce'";
    let mut play = play(&format!("{THROWN}{tables}"));
    play.click((116, 50)).step()?;
    assert_eq!((body(&play, 0).bounce(), body(&play, 0).velocity().x), (0.5, -30.0));
    Ok(())
}

#[test]
fn a_plot_draws_its_value_against_time() -> carom::Result {
    let plot = "[[plot]]\nvalues = [{ value = 'ball.vy', stroke = 'red' }]\nseconds = 2\n\
                area = [0, 0, 640, 480]";
    let picture = play(&format!("{THROWN}{plot}")).advance(2.0)?.picture()?;
    let height = |x| (40..480).min_by_key(|&y| picture.pixel(x, y).unwrap().to_rgba()[1]).unwrap();
    let [low, middle, high] = [100, 300, 500].map(height);
    assert!(low > middle + 100 && (low + high).abs_diff(2 * middle) <= 2, "{low} {middle} {high}");
    Ok(())
}

#[test]
fn a_wrong_quantity_says_why() {
    let with = |table: &str| format!("{THROWN}{table}");
    refuses(&with("[[text]]\ntext = '{ball.sped}'"), &["`text.text`", "`speed`?"]);
    refuses(&with("[[text]]\ntext = '{bell.x}'"), &["`ball`?"]);
    refuses(&with("[[text]]\ntext = '{ball[1].x}'"), &["there are 1"]);
    refuses(&with("[[text]]\ntext = 'a { b'"), &["`{{`"]);
    refuses(&with("[[text]]\ntext = '{time:.99}'"), &["\".99\"", "`:.17`"]);
    refuses(&with("[[plot]]\nvalues = ['ball.mass.x']"), &["only a vector"]);
    refuses(&with("[[slider]]\nvalue = 'ball.energy'"), &["can't be set"]);
    refuses(&with("[[slider]]\nvalue = 'ball.bounce'\nmax = 3"), &["`slider.max`", "bounce"]);
    refuses(&with("[[slider]]\nvalue = 'ball.x'\nmin = 5\nmax = 5"), &["above `min`"]);
}
