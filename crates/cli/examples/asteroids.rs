//! Scratch.
use carom::prelude::*;

struct Asteroids {
    world: World,
    ship: BodyId,
    rocks: Vec<(BodyId, f64)>,
    shots: Vec<(BodyId, Timer)>,
    score: u32,
}

impl Asteroids {
    fn new() -> carom::Result<Self> {
        let mut world = World::new(640.0, 480.0).with_walls(Wall::Wrap);
        let ship = Body::circle(10.0)
            .drag(0.4)
            .path(carom::Path::from_svg("M14 0 L-10 9 L-6 0 L-10 -9 Z")?);
        let ship = world.add(ship.stroke(Color::WHITE).group(1))?;
        Ok(Self { world, ship, rocks: Vec::new(), shots: Vec::new(), score: 0 })
    }

    fn rock(&mut self, at: Vec2, radius: f64, step: &mut Step) -> carom::Result {
        let rock = Body::circle(radius).at(at).velocity(step.random.direction() * 60.0);
        self.rocks.push((self.world.add(rock.stroke(Color::WHITE).group(2).ignore(2))?, radius));
        Ok(())
    }
}

impl Game for Asteroids {
    fn settings(&self) -> Settings {
        Settings::default().with_background(Color::BLACK)
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        if self.rocks.is_empty() {
            for y in [60.0, 240.0, 420.0] {
                self.rock(Vec2::new(560.0, y), 40.0, step)?;
            }
        }
        let (ship, keys) = (self.world.body(self.ship), step.input.arrows());
        let (ahead, at) = (Vec2::polar(1.0, ship.angle()), ship.position());
        self.world
            .body_mut(self.ship)
            .set_spin(Angle::degrees(220.0 * keys.x))
            .set_acceleration(ahead * 250.0 * (-keys.y).max(0.0));
        if step.input.pressed(Key::Space) {
            let shot = Body::circle(2.0).at(at + ahead * 14.0).velocity(ahead * 480.0).ignore(1);
            self.shots.push((self.world.add(shot.fill(Color::GOLD))?, Timer::after(1.0)));
        }
        self.world.update(step)?;
        for (shot, mut life) in std::mem::take(&mut self.shots) {
            let met = self.world.met(shot);
            let hit = self.rocks.iter().position(|&(rock, _)| met.contains(&Other::Body(rock)));
            if let Some((rock, radius)) = hit.map(|n| self.rocks.swap_remove(n)) {
                let at = self.world.body(rock).position();
                self.world.remove(rock);
                self.score += 1;
                for _ in 0..if radius > 10.0 { 2 } else { 0 } {
                    self.rock(at, radius / 2.0, step)?;
                }
            }
            if hit.is_some() || life.tick(step.dt) {
                self.world.remove(shot);
            } else {
                self.shots.push((shot, life));
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.world.draw(canvas);
        canvas.text(self.score, (16, 16)).fill(Color::WHITE);
    }
}

fn main() -> carom::Result {
    let mut play = Headless::new(Asteroids::new()?)?;
    for _ in 0..20 {
        play.hold(Key::Right).press(Key::Space).advance(0.17)?;
    }
    play.save_picture("/tmp/asteroids.png")
}
