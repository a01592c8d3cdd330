//! A square and a circle, moved by a world and drawn with the HTML canvas's calls.

use carom::prelude::*;

struct Shapes {
    world: World,
    square: BodyId,
    circle: BodyId,
}

impl Shapes {
    fn new() -> carom::Result<Self> {
        let mut world = World::new(200.0, 200.0);
        let square = Body::rect(30.0, 30.0).at((25, 25)).velocity((60, 0));
        let circle = Body::circle(15.0).at((100, 100)).velocity((120, 60));
        let square = world.add(square.collide(Collide::Walls))?;
        let circle = world.add(circle.collide(Collide::Walls))?;
        Ok(Self { world, square, circle })
    }
}

impl Game for Shapes {
    fn settings(&self) -> Settings {
        self.world.settings().with_title("Shapes")
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        self.world.update(step)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let now = canvas.time();
        canvas.clear(Color::WHITE);

        canvas.save();
        canvas.translate(self.world.body(self.square).at(now).position());
        canvas.set_fill(Color::RED);
        canvas.fill_rect((-15, -15, 30, 30));
        canvas.restore();

        canvas.save();
        canvas.translate(self.world.body(self.circle).at(now).position());
        canvas.set_fill(Color::GREEN);
        canvas.begin_path();
        canvas.arc((0, 0), 15.0, Angle::ZERO, Angle::TURN);
        canvas.fill();
        canvas.restore();
    }
}

fn main() -> carom::Result {
    carom::run(Shapes::new)
}
