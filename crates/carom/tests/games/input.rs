use carom::{Input, Stick};

use crate::*;

/// The input of each step, where each list of events comes before one.
fn inputs<const N: usize>(steps: [&[Event]; N]) -> [Input; N] {
    let mut play = Headless::new(probe(|_| {})).unwrap();
    steps.map(|events| {
        events.iter().for_each(|event| _ = play.send(event.clone()));
        play.step().unwrap().game().steps.last().unwrap().input.clone()
    })
}

fn touch(id: u32, x: i32) -> Event {
    Event::PointerDown { id, at: (x, 0).into(), button: Mouse::Left }
}

#[test]
fn each_press_is_new_in_exactly_one_step() -> carom::Result {
    let mut game = GameLoop::new(probe(|_| {}))?;
    game.advance(0.005)?;
    game.send(Event::KeyDown(Key::Space)).and(game.send(Event::KeyUp(Key::Space)))?;
    game.advance(0.004)?;
    assert_eq!(game.steps(), 1);
    game.send(Event::KeyDown(Key::Space))?;
    game.advance(0.05)?;
    let steps = game.game().steps.iter();
    let presses: Vec<bool> = steps.map(|step| step.input.pressed(Key::Space)).collect();
    assert_eq!(presses, [false, true, true, false]);
    Ok(())
}

#[test]
fn a_keys_repeats_are_no_presses() {
    let down = [Event::KeyDown(Key::A)];
    let seen = inputs([&down, &down, &[]]).map(|input| (input.pressed(Key::A), input.held(Key::A)));
    assert_eq!(seen, [(true, true), (false, true), (false, true)]);
}

#[test]
fn losing_focus_releases_everything_once() {
    let stick = Event::PadMove { player: 0, stick: Stick::Left, to: (1, 0).into() };
    let held = [Event::KeyDown(Key::W), touch(0, 5), stick];
    let [before, after, later] = inputs([&held, &[Event::Blur, Event::Focus], &[]]);
    assert!(before.held(Key::W) && before.held(Mouse::Left) && before.arrows().x == 1.0);
    assert!(!after.held(Key::W) && !after.held(Mouse::Left) && after.arrows() == Vec2::ZERO);
    assert!(after.released(Key::W) && after.released(Mouse::Left) && after.is_focused());
    assert!(!later.released(Key::W) && !later.released(Mouse::Left));
}

#[test]
fn a_key_is_its_place_and_text_is_what_was_typed() {
    let w = Key::from_code("KeyW").unwrap();
    let [input, next] = inputs([&[Event::KeyDown(w), Event::Text("z".into())], &[]]);
    assert!(input.held(Key::W) && !input.held(Key::Z));
    assert_eq!((input.text(), next.text()), ("z", ""));
}

#[test]
fn two_touches_are_two_clicks_and_end_apart() {
    let [first, second, lifted, later] =
        inputs([&[touch(1, 10), touch(2, 20)], &[], &[Event::PointerLeave { id: 1 }], &[]]);
    assert_eq!([first.click(), second.click()], [Some((10, 0).into()), Some((20, 0).into())]);
    assert_eq!(lifted.pointers()[0].released, Some((10, 0).into()));
    assert_eq!((later.pointers().len(), later.pointer()), (1, Some((20, 0).into())));
    assert!(later.held(Mouse::Left));
}

#[test]
fn the_wheel_adds_up_and_diagonals_are_no_faster() {
    let notch = Event::Wheel((0, 100).into());
    let events = [notch.clone(), notch, Event::KeyDown(Key::Up), Event::KeyDown(Key::Left)];
    let [input, next] = inputs([&events, &[]]);
    assert_eq!((input.wheel().y, next.wheel().y), (200.0, 0.0));
    assert!((input.arrows() + Vec2::splat(0.5f64.sqrt())).length() < 1e-12);
}

#[test]
fn a_players_pad_is_told_from_the_others() {
    let [input] = inputs([&[Event::PadDown { player: 1, button: Pad::South }]]);
    assert!(input.pressed(Pad::South) && input.pressed(Pad::South.of(1)));
    assert!(!input.pressed(Pad::South.of(0)));
}

#[test]
fn a_paused_or_slowed_game_still_gets_its_steps() -> carom::Result {
    let mut play = Headless::new(probe(|step| {
        step.set_paused(step.input.held(Key::P));
        step.set_time_scale(if step.input.held(Key::S) { 0.25 } else { 1.0 });
    }))?;
    play.hold(Key::P).advance(1.0)?.release(Key::P).hold(Key::S).advance(1.0)?;
    let steps = &play.game().steps;
    assert_eq!((steps.len(), steps[30].dt, steps[90].dt), (120, 0.0, 0.25 / 60.0));
    assert!((steps[119].time - (1.0 + 58.0 * 0.25) / 60.0).abs() < 1e-12);
    Ok(())
}

#[test]
fn a_wrong_event_is_an_error() -> carom::Result {
    assert!(Headless::new(probe(|_| {}))?.point((f64::NAN, 0.0)).step().is_err());
    Ok(())
}
