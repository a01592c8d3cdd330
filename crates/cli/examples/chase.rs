//! Press the square, and it gets away a tenth faster.

use carom::prelude::*;

const LEVEL: Rect = Rect::new(1.0, 65.0, 638.0, 414.0);

struct Chase {
    world: World,
    id: BodyId,
    hits: u32,
}

impl Game for Chase {
    fn update(&mut self, step: &mut Step) -> carom::Result {
        let square = self.world.body(self.id);
        if step.input.click().is_some_and(|at| square.contains(at)) {
            let speed = (square.speed() * 1.1).min(5000.0);
            let mut square = self.world.body_mut(self.id);
            square.set_position(step.random.point_in(LEVEL.grown((-50, -50))));
            square.set_velocity(step.random.diagonal() * speed);
            self.hits += 1;
        }
        self.world.update(step)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0xd0d0d0));
        canvas.rectangle(LEVEL).fill(Color::hex(0xe8eaec));
        canvas.rectangle((0, 0, 640, 65)).fill(Color::hex(0x303030));
        canvas.set_fill(Color::WHITE);
        canvas.text("Catch the square", (12, 10)).size(24.0);
        canvas.show_fps((12, 42)).size(12.0);
        self.world.draw(canvas);
        let at = self.world.body(self.id).at(canvas.time()).position();
        canvas.text(self.hits, at).size(38.0).centered();
    }
}

pub(crate) fn new() -> carom::Result<impl Game> {
    let mut world = World::new(640.0, 480.0).with_area(LEVEL);
    let square = Body::rect(100.0, 100.0).velocity((200, 200));
    let id = world.add(square.fill(Color::hex(0xff8080)))?;
    Ok(Chase { world, id, hits: 0 })
}

fn main() -> carom::Result {
    carom::run(new)
}
