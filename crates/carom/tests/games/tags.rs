//! A game's own values on its bodies.

use crate::*;

#[derive(Clone, Debug, PartialEq)]
struct Health(u32);

#[test]
fn a_tag_is_read_by_its_type_and_a_snapshot_keeps_its_own() -> carom::Result {
    let mut world = World::new(640.0, 480.0);
    let template = Body::circle(9.0).collide(Collide::None).tag(Health(3));
    let [hurt, whole] = [world.add(template.clone())?, world.add(template)?];
    let coin = world.add(Body::circle(9.0).tag("coin"))?;
    let before = world.snapshot();
    world.body_mut(hurt).data_mut().tag_mut::<Health>().unwrap().0 -= 1;
    let healths =
        |world: &World| [hurt, whole, coin].map(|id| world.body(id).data().tag().cloned());
    assert_eq!(healths(&world), [Some(Health(2)), Some(Health(3)), None]);
    assert_eq!(world.body_mut(coin).data_mut().tag_mut::<Health>(), None);
    assert_eq!(["coin", "gem"].map(|name| world.body(coin).data().is(name)), [true, false]);
    world.restore(&before);
    assert_eq!(healths(&world), [Some(Health(3)), Some(Health(3)), None]);
    assert!(world.remove(hurt).is_some_and(|look| look.is(Health(3))));
    Ok(())
}

#[test]
fn setters_and_styles_chain_and_a_world_still_crosses_threads() -> carom::Result {
    fn is_shareable<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(_: &T) {}
    let mut world = World::new(640.0, 480.0);
    let (id, mut velocity) = (world.add(Body::circle(9.0))?, 2.0 * Vec2::new(3.1, -4.2));
    velocity /= 2.0;
    world.body_mut(id).set_velocity(velocity.round()).fill(Color::RED).set_mass(2.0).check()?;
    let body = world.body(id);
    assert_eq!(
        (body.velocity().distance((0, 0)), body.data().fill_color()),
        (5.0, Some(Color::RED))
    );
    is_shareable(body.data());
    std::thread::scope(|scope| _ = scope.spawn(|| world.bodies_at((320, 240)).count()));
    Ok(())
}
