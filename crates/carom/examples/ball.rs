//! A ball that bounces until it rests.

use carom::prelude::*;

fn main() -> carom::Result {
    carom::run(|| {
        let mut world = World::new(640.0, 480.0).with_gravity((0, 720));
        let ball = Body::circle(20.0).at((320, 40)).bounce(0.8);
        world.add(ball.fill(Color::RED))?;
        Ok(world)
    })
}
