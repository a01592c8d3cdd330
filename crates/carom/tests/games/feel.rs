//! Particles, tints, a camera that moves, and pixel art.

use crate::*;

/// The first steps of a game.
fn steps(count: usize) -> Vec<Step> {
    let mut play = Headless::new(probe(|_| {})).unwrap();
    play.advance(count as f64 / 60.0).unwrap().game().steps.clone()
}

#[test]
fn particles_follow_their_closed_form_within_their_fan_and_die() {
    let step = &steps(61)[60];
    let up =
        Particles::new().fan(Angle::degrees(-90.0), Angle::ZERO).speed(100.0..100.0).life(2.0..2.0);
    for (drag, height) in [(0.0, -100.0 + 25.0), (2.0, 25.0 - 62.5 * (1.0 - (-2.0f64).exp()))] {
        let mut sparks = up.clone().gravity((0, 50)).drag(drag);
        sparks.burst(step, (7, 0), 1);
        let [(at, share)] = Vec::from_iter(sparks.at(2.0))[..] else { panic!() };
        assert!(at.distance((7.0, height)) < 1e-9 && share == 0.5, "{at}");
        assert_eq!([0.99, 3.0].map(|time| sparks.at(time).count()), [0, 0]);
    }
    let mut spray = Particles::new().fan(Angle::ZERO, Angle::degrees(40.0)).life(9.0..9.0);
    spray.aim(Angle::degrees(90.0)).burst(step, (0, 0), usize::MAX);
    let angles = Vec::from_iter(spray.at(2.0).map(|(at, _)| at.angle().to_degrees()));
    assert!(angles.len() == 100_000 && angles.iter().all(|angle| (70.0..=110.0).contains(angle)));
    assert!(angles.iter().any(|&angle| angle < 71.0) && angles.iter().any(|&angle| angle > 109.0));
}

#[test]
fn a_stream_is_evenly_spaced_at_any_rate() {
    for rate in [7.0, 450.0] {
        let mut jet =
            Particles::new().fan(Angle::ZERO, Angle::ZERO).speed(rate..rate).life(9.0..9.0);
        steps(125).iter().for_each(|step| jet.stream(step, (0, 0), rate));
        let places = Vec::from_iter(jet.at(3.0).map(|(at, _)| at.x));
        assert_eq!(places.len(), (rate * 125.0 / 60.0) as usize);
        assert!(places.windows(2).all(|pair| (pair[0] - pair[1] - 1.0).abs() < 1e-9));
    }
}

#[test]
fn a_camera_trails_its_target_smoothly_and_never_shows_past_its_bounds() {
    let (steps, level) = (steps(120), Rect::new(0.0, 0.0, 2000.0, 600.0));
    let mut camera = Camera::new((640, 480)).bounded(level).lag(0.5);
    camera.follow(&steps[0], (1000, 300));
    assert_eq!(camera.at(0.0).center(), (1000, 300).into());
    steps[1..=30].iter().for_each(|step| camera.follow(step, (1100, 300)));
    let left = |seconds: f64| 1100.0 - 100.0 * (-seconds / 0.5).exp();
    assert!((camera.center().x - left(0.5)).abs() < 1e-9);
    let between = camera.at(30.5 / 60.0).center().x;
    assert!((between - (left(29.0 / 60.0) + left(0.5)) / 2.0).abs() < 1e-9);

    let is_within = |it: Camera| {
        let (seen, level) = (it.visible(), level.grown((1e-9, 1e-9)));
        level.contains(seen.min) && level.contains(seen.max)
    };
    for step in &steps[31..] {
        camera.follow(step, (-9000, 9000));
        camera.shake(step, 50.0);
        assert!(is_within(camera) && is_within(camera.at(step.time + 0.004)));
    }
    assert_eq!(camera.center(), (320, 360).into());
    let turned = camera.zoom(3.0).looking_at((0, 0)).angle(Angle::degrees(30.0));
    assert!([camera.zoom(0.9), camera.resized((900, 500)), turned].into_iter().all(is_within));
}

#[test]
fn a_shake_dies_away_and_a_weak_one_does_not_end_a_strong_one() {
    let (steps, mut camera) = (steps(2), Camera::new((640, 480)).zoom(2.0));
    camera.shake(&steps[0], 10.0);
    camera.shake(&steps[1], 1.0);
    let swing = |from: f64| {
        let times = (0..100).map(|n| from + f64::from(n) / 1000.0);
        times
            .map(|time| (camera.at(time).to_screen((320, 240)).x - 320.0).abs())
            .fold(0.0, f64::max)
    };
    assert!((8.0..=10.0).contains(&swing(0.0)) && swing(0.25) < 1.5 && swing(0.4) == 0.0);
}

#[test]
fn a_tint_multiplies_a_part_of_an_image_and_a_body_can_be_tinted_mirrored_or_hidden()
-> carom::Result {
    let image = Image::from_rgba(2, 1, vec![255, 255, 255, 255, 100, 200, 0, 255])?;
    let (tint, green) = (Color::rgb(255, 51, 0), Color::rgb(100, 200, 0));
    let mut paper = Offscreen::new(30, 10)?;
    paper.draw(|canvas| {
        canvas.image(&image, (0, 0, 10, 10)).source((0, 0, 1, 1)).tint(tint);
        canvas.image(&image, (10, 0, 10, 10)).source((1, 0, 1, 1)).tint(tint);
        canvas.image(&image, (20, 0, 10, 10)).source((1, 0, 1, 1));
    });
    assert_eq!(
        [5, 15, 25].map(|x| paper.pixel(x, 5)),
        [tint, Color::rgb(100, 40, 0), green].map(Some)
    );

    let mut world = World::new(80.0, 20.0);
    world.add(Body::rect(40.0, 20.0).at((20, 10)).image(image).tint(tint).mirrored(true))?;
    world.add(Body::rect(40.0, 20.0).at((60, 10)).hidden(true))?;
    let picture = Headless::new(world)?.picture()?;
    let expected = [Color::rgb(100, 40, 0), tint, Color::WHITE];
    assert_eq!([2, 38, 60].map(|x| picture.pixel(x, 10)), expected.map(Some));
    Ok(())
}

struct Retro(Image);

impl Game for Retro {
    fn settings(&self) -> Settings {
        Settings::new(160.0, 90.0).with_pixel_art().with_window(640.0, 360.0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.image_at(&self.0, (0, 0));
    }
}

#[test]
fn pixel_art_is_scaled_by_whole_numbers_and_stays_sharp() -> carom::Result {
    let game = GameLoop::new(Retro(Image::from_rgba(2, 1, vec![0, 0, 0, 255, 255, 0, 0, 255])?))?;
    let rooms = [(640.0, 360.0), (639.0, 900.0), (479.999_999_9, 300.0), (80.0, 90.0)];
    assert_eq!(rooms.map(|room| game.frame_within(room.into()).scale), [4.0, 3.0, 3.0, 0.5]);
    let mut raster = carom_raster::Raster::default();
    let picture = raster.paint(game.frame(4.0), |canvas| game.draw(canvas));
    assert_eq!([3, 4].map(|x| picture.pixel(x, 1)), [Color::BLACK, Color::RED]);
    Ok(())
}
