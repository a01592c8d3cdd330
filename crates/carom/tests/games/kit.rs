use crate::*;

#[test]
fn a_timer_rings_on_time_and_never_drifts() {
    let (mut once, mut every) = (Timer::after(0.5), Timer::every(0.25));
    assert_eq!((1..=600).filter(|_| once.tick(1.0 / 60.0)).collect::<Vec<_>>(), [30]);
    assert!((1..=216_000).all(|step| every.tick(1.0 / 60.0) == (step % 15 == 0)));
    assert!(every.tick(1.0) && every.rings() == 4);
}

#[test]
fn easings_have_their_usual_values_and_no_jumps() {
    use Curve::*;
    let halfway = [
        (Sine, 1.0 - 0.5f64.sqrt()),
        (Quad, 0.25),
        (Cubic, 0.125),
        (Quart, 0.0625),
        (Quint, 0.03125),
        (Expo, 0.03125),
        (Circ, 1.0 - 0.75f64.sqrt()),
        (Back, -0.0876975),
        (Elastic, -0.015625),
        (Bounce, 0.234375),
    ];
    for (curve, value) in halfway {
        assert!((Ease::In(curve).apply(0.5) - value).abs() < 1e-7, "{curve:?}");
        for ease in [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)] {
            let at = |n: i32| ease.apply(f64::from(n) / 1e4);
            assert!((0..10_000).all(|n| (at(n + 1) - at(n)).abs() < 0.02), "{ease:?}");
            assert_eq!((at(-1), at(10_001)), (0.0, 1.0));
        }
    }
}

#[test]
fn a_tween_repeats_and_changes_course_without_a_jump() {
    let mut tween = Tween::new(0.0, 8.0, 2.0).starting(1.0);
    assert_eq!([0.0, 2.0, 9.0].map(|time| tween.at(time)), [0.0, 4.0, 8.0]);
    assert_eq!((tween.looped().at(3.5), tween.back_and_forth().at(3.5)), (2.0, 6.0));
    tween.retarget(0.0, 2.0);
    assert_eq!([2.0, 3.0, 4.0].map(|time| tween.at(time)), [4.0, 2.0, 0.0]);
}

#[test]
fn a_camera_draws_a_point_where_it_maps_it() -> carom::Result {
    let camera = Camera::new((640, 480)).looking_at((50, 20)).zoom(4.0).y_up();
    let camera = camera.angle(Angle::degrees(30.0));
    let spot = camera.to_world((100.5, 400.5));
    assert!((camera.to_screen(spot) - Vec2::new(100.5, 400.5)).length() < 1e-9);
    let dot = |canvas: &mut Canvas| _ = canvas.circle(spot, 0.5).fill(Color::RED);
    let picture =
        Headless::new(Sketch(|canvas: &mut Canvas| camera.show(canvas, dot)))?.picture()?;
    assert_eq!([100, 104].map(|x| picture.pixel(x, 400).unwrap()), [Color::RED, Color::WHITE]);
    let held = Camera::new((640, 480)).looking_at((0, 0)).within((0, 0, 2000, 100));
    assert_eq!(held.visible(), Rect::new(0.0, -190.0, 640.0, 480.0));
    Ok(())
}

#[test]
fn a_button_counts_a_press_and_release_on_it_and_takes_the_click() -> carom::Result {
    let (mut button, mut presses) = (Button::new("Go", (0, 0, 100, 40)), 0);
    let mut play = Headless::new(probe(|step| presses += u32::from(button.update(step))))?;
    play.click((50, 20)).drag((50, 20), (300, 20)).drag((300, 20), (50, 20)).advance(1.0)?;
    let clicks: Vec<_> = play.game().steps.iter().filter_map(|step| step.input.click()).collect();
    drop(play);
    assert_eq!((presses, clicks), (1, vec![Vec2::new(300.0, 20.0)]));
    Ok(())
}

#[test]
fn a_slider_moves_in_clean_steps_within_its_range() -> carom::Result {
    let mut slider = Slider::new("Bounce", (0, 0, 118, 48), 0.0..=0.9).step(0.1);
    let mut values = Vec::new();
    let act = |step: &mut Step| values.extend(slider.update(step).then(|| slider.value()));
    Headless::new(probe(act))?.click((46, 30)).step()?.drag((84, 30), (900, 300)).advance(1.0)?;
    assert_eq!(values, [0.3, 0.7, 0.9]);
    Ok(())
}

#[test]
fn the_frame_rate_is_refreshed_every_quarter_second() -> carom::Result {
    let mut game = GameLoop::new(probe(|_| {}))?;
    let rates = [32.0; 8].into_iter().chain([64.0; 16]).map(|fps| {
        game.advance(1.0 / fps).unwrap();
        game.frame(1.0).fps
    });
    assert_eq!(rates.skip(7).collect::<Vec<_>>(), [[32.0; 16].as_slice(), &[64.0]].concat());
    Ok(())
}
