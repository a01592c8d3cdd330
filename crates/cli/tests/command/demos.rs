//! The demos, played headless. `breakout` holds its own tests, and `trace` has those of the physics.

use carom::physics::BodyRef;
use carom::prelude::*;
use carom_scene::{Options, Scene};

use crate::*;

pub fn play(name: &str) -> Headless<Scene> {
    let path = format!("{}/demos/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let scene = Scene::read(&fs::read_to_string(path).unwrap(), &Options::default());
    Headless::new(scene.unwrap()).unwrap()
}

pub fn body<'a>(play: &'a Headless<Scene>, name: &str) -> BodyRef<'a, carom::Look> {
    let found = play.game().bodies().find(|(known, _)| known.to_string() == name);
    play.game().world().body(found.unwrap().1)
}

#[track_caller]
pub fn near(found: Vec2, wanted: impl Into<Vec2>) {
    let wanted = wanted.into();
    assert!((found - wanted).length() < 1e-6, "{found} is not {wanted}");
}

/// The box around the pixels that pass the test.
fn spread(picture: &Image, test: impl Fn([u8; 4]) -> bool) -> Option<Rect> {
    let pixels = (0..).zip(picture.rgba().as_chunks().0).filter(|(_, pixel)| test(**pixel));
    let boxes = pixels.map(|(n, _)| Rect::from((n % picture.width(), n / picture.width(), 1, 1)));
    boxes.reduce(Rect::union)
}

#[test]
fn shapes_bounce_and_pass_through_each_other() -> carom::Result {
    let mut play = play("shapes");
    assert_eq!(body(&play, "square").bounds(), Rect::new(10.0, 10.0, 30.0, 30.0));
    play.advance(17.0)?;
    near(body(&play, "square").position(), (25, 25));
    near(body(&play, "circle").position(), (100, 100));
    near(body(&play, "circle").velocity(), (120, 60));
    Ok(())
}

#[test]
fn arena_strands_nobody_when_it_shrinks() -> carom::Result {
    let mut play = play("arena");
    assert_eq!(play.game().world().len(), 40);
    for sprite in play.game().world().bodies() {
        let (half, velocity) = (sprite.shape().half_size(), sprite.velocity().abs());
        assert!((sprite.position() - Vec2::new(400.0, 250.0)).length() <= 35.0);
        assert!([half.x, half.y].iter().all(|n| (5.0..=35.0).contains(n)));
        assert!(velocity.x.max(velocity.y) <= 180.0);
    }
    play.advance(3.0)?.send(Event::Resize((150, 100).into())).step()?;
    let room = Rect::new(0.0, 0.0, 150.0, 100.0).grown((1e-6, 1e-6));
    let mut bounds = play.game().world().bodies().map(|sprite| sprite.bounds());
    assert!(bounds.all(|Rect { min, max }| room.contains(min) && room.contains(max)));
    Ok(())
}

#[test]
fn the_wrecking_ball_keeps_to_its_rope_and_brings_the_pyramid_down() -> carom::Result {
    let mut play = play("tumble");
    let height = |play: &Headless<Scene>| {
        let crates = play.game().bodies().filter(|(name, _)| name.to_string().starts_with("body"));
        crates
            .map(|(_, id)| 540.0 - play.game().world().body(id).bounds().min.y)
            .fold(0.0, f64::max)
    };
    assert!((height(play.advance(0.5)?) - 7.0 * 36.0).abs() < 1.0);
    for _ in 0..600 {
        let rope = body(play.step()?, "ball").position() - Vec2::new(410.0, 16.0);
        assert!(rope.length() < 431.0);
    }
    assert!(height(&play) < 5.0 * 36.0, "{}", height(&play));
    Ok(())
}

#[test]
fn speed_is_a_dead_heat_at_the_line() -> carom::Result {
    let mut play = play("speed");
    play.advance(4.0)?;
    near(body(&play, "steady").position(), (620, 62));
    near(body(&play, "gaining").position(), (620, 150));
    assert!(play.texts().iter().any(|line| line.ends_with(": 280 px/s")));
    Ok(())
}

#[test]
fn accelerate_gains_180_at_30_degrees() -> carom::Result {
    let mut play = play("accelerate");
    let ball = body(play.advance(2.0)?, "ball");
    near(ball.velocity(), (180.0 * 3f64.sqrt(), 180.0));
    near(ball.position(), (180.0 * 3f64.sqrt(), 180.0));
    Ok(())
}

#[test]
fn follow_turns_to_the_pointer_and_stops_there() -> carom::Result {
    let mut play = play("follow");
    near(body(play.point((170, 420)).advance(0.5)?, "arrow").position(), (170, 310));
    near(body(play.advance(1.5)?, "arrow").position(), (170, 420));
    let angles = ["arrow", "star"].map(|name| body(&play, name).angle().to_degrees());
    near(angles.into(), (90, 120));
    Ok(())
}

#[test]
fn ship_burns_only_under_thrust_and_wraps() -> carom::Result {
    let flame = |play: &mut Headless<Scene>| {
        spread(&play.picture().unwrap(), |[red, green, ..]| red > 200 && green < 120)
    };
    let mut play = play("ship");
    assert_eq!(flame(&mut play), None);
    let burning = flame(play.hold(Key::Up).advance(1.0)?).unwrap();
    assert!((burning.center() - Vec2::new(410.0 - 11.5, 240.0)).length() < 1.5, "{burning:?}");
    assert_eq!(flame(play.release(Key::Up).advance(2.0)?), None);
    near(body(&play, "ship").position(), (410 + 360 - 640, 240));
    Ok(())
}

#[test]
fn kick_gives_four_times_the_arrow_and_has_its_sliders() -> carom::Result {
    let mut play = play("kick");
    near(body(&play, "ball").velocity(), (268, 0));
    assert_eq!(play.texts()[1..], ["Bounce", "0.3", "Wind, px/s", "0"]);
    play.advance(10.0)?;
    assert!(body(&play, "crate").position().x > 401.0 && body(&play, "ball").is_asleep());

    play.drag((117, 101), (77, 21)).step()?.step()?.step()?;
    let world = play.game().world();
    near(body(&play, "ball").at(world.time() - 1.0 / 60.0).velocity(), (-160, -320));
    play.drag((600, 40), (799, 40)).click((711, 96)).advance(0.1)?;
    let world = play.game().world();
    assert_eq!((world.bounce(), world.wind(), world.gravity().y), (0.9, (600, 0).into(), 240.0));
    Ok(())
}

#[test]
fn swarm_has_100_000_sprites_and_keeps_them() -> carom::Result {
    let mut play = play("swarm");
    let world = play.advance(6.0)?.game().world();
    assert_eq!(world.bodies().filter(|b| world.area().contains(b.position())).count(), 100_000);
    Ok(())
}

#[test]
fn gas_shares_out_its_energy_and_keeps_it() -> carom::Result {
    let energies = |play: &Headless<Scene>| {
        let all: Vec<f64> = play.game().world().bodies().map(|b| b.kinetic_energy()).collect();
        (all.iter().sum::<f64>(), all[500..].iter().sum::<f64>())
    };
    let mut play = play("gas");
    let ((before, _), (after, cold)) = (energies(&play), energies(play.advance(10.0)?));
    assert!((after / before - 1.0).abs() < 1e-12 && cold > 0.3 * after);
    Ok(())
}

fn square(play: &mut Headless<impl Game>) -> Rect {
    spread(&play.picture().unwrap(), |pixel| pixel == [0xff, 0x80, 0x80, 0xff]).unwrap()
}

#[test]
fn chase_looks_and_starts_as_it_should() -> carom::Result {
    let mut play = Headless::new(chase::new()?)?;
    let picture = play.picture()?;
    let colors = [(320, 64), (320, 65), (0, 200), (639, 479)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(colors, [0x303030, 0xe8eaec, 0xd0d0d0, 0xd0d0d0].map(|n| Some(Color::hex(n))));
    assert_eq!(square(&mut play), Rect::new(270.0, 222.0, 100.0, 100.0));
    assert_eq!(square(play.click((260, 272)).advance(0.5)?).center(), Vec2::new(420.0, 372.0));
    assert_eq!(play.texts(), ["Catch the square", "60 fps", "0"]);

    let start = square(play.click((420, 372)).step()?).center();
    let moved = (square(play.advance(0.1)?).center() - start).abs();
    assert!((moved - Vec2::splat(22.0)).length() < 1.0, "{moved}");
    Ok(())
}

#[test]
fn a_thousand_hits_never_put_the_square_outside_the_level() -> carom::Result {
    let mut play = Headless::new(chase::new()?)?;
    for _ in 0..1000 {
        let found = square(&mut play);
        let whole = found.size().x >= 99.0 && found.size().y >= 99.0;
        let inside = found.min.x >= 1.0 && found.min.y >= 65.0;
        assert!(whole && inside && found.max.x <= 639.0 && found.max.y <= 479.0, "{found:?}");
        play.click(found.center()).advance(0.05)?;
    }
    assert_eq!(play.texts()[2], "1000");
    Ok(())
}

#[test]
fn the_first_programs_are_short() {
    assert!(include_str!("../../../carom/examples/ball.rs").lines().count() <= 12);
    assert!(include_str!("../../examples/chase.rs").lines().count() <= 50);
}
