//! Pong, against the computer. The arrow keys move your paddle.

use carom::prelude::*;

const SIZE: Vec2 = Vec2::new(640.0, 480.0);

#[derive(Clone)]
struct Pong {
    world: World,
    ball: BodyId,
    /// Yours, and then the computer's.
    paddles: [BodyId; 2],
    score: [u32; 2],
}

impl Pong {
    fn new() -> carom::Result<Self> {
        let mut world = World::new(SIZE.x, SIZE.y);
        let ball = world.add(Body::circle(8.0).velocity((-300, 90)).fill(Color::GOLD))?;
        // A driven body pushes others, and only walls stop it. Each hit adds a little speed.
        let paddle =
            |x| Body::rect(12.0, 90.0).at((x, 240)).driven().bounce(1.05).fill(Color::WHITE);
        let paddles = [world.add(paddle(40))?, world.add(paddle(600))?];
        Ok(Self { world, ball, paddles, score: [0, 0] })
    }
}

impl Game for Pong {
    fn settings(&self) -> Settings {
        Settings::new(SIZE.x, SIZE.y).with_title("Pong").with_background(Color::hex(0x1e293b))
    }

    // This is called 60 times a second, whatever the screen does.
    fn update(&mut self, step: &mut Step) -> carom::Result {
        let [yours, theirs] = self.paddles;
        let behind = self.world.body(self.ball).position() - self.world.body(theirs).position();
        self.world.body_mut(yours).set_velocity((0.0, 420.0 * step.input.arrows().y));
        self.world.body_mut(theirs).set_velocity((0.0, (5.0 * behind.y).clamp(-200.0, 200.0)));
        self.world.update(step)?;

        for other in self.world.met(self.ball) {
            match other {
                Other::Wall(Side::Left) => self.point_to(1, step),
                Other::Wall(Side::Right) => self.point_to(0, step),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.set_fill(Color::hex(0x64748b));
        for y in (10..480).step_by(30) {
            canvas.rectangle((318, y, 4, 15));
        }
        for (score, x) in self.score.into_iter().zip([260, 380]) {
            canvas.text(score, (x, 60)).size(56.0).centered();
        }
        self.world.draw(canvas);
    }

    // This makes rewinding quick. Press ? as you play, for the keys.
    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

impl Pong {
    fn point_to(&mut self, winner: usize, step: &mut Step) {
        self.score[winner] += 1;
        let serve = ([-300.0, 300.0][winner], step.random.range(-150.0..150.0));
        self.world.body_mut(self.ball).set_position(SIZE / 2.0).set_velocity(serve);
    }
}

fn main() -> carom::Result {
    carom::run(Pong::new)
}

#[test]
fn the_computer_scores_only_if_you_miss() -> carom::Result {
    let (mut idle, mut alert) = (Headless::new(Pong::new()?)?, Headless::new(Pong::new()?)?);
    idle.advance(1.5)?;
    alert.hold(Key::Down).advance(0.2)?.release(Key::Down).advance(1.3)?;
    assert_eq!([idle.game().score, alert.game().score], [[0, 1], [0, 0]]);
    Ok(())
}
