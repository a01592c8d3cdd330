//! The bouncing ball, saved as `ball.gif`.

use carom::prelude::*;

fn main() -> carom::Result {
    let mut world = World::new(640.0, 480.0).with_gravity((0, 720));
    let ball = Body::circle(20.0).at((320, 40)).bounce(0.8);
    world.add(ball.fill(Color::RED))?;
    Film::new().seconds(10.0).save(world, "ball.gif")
}
