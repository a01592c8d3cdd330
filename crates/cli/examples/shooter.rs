//! Two hundred hunters chase you while they can see you. The arrows or a press steer, and the guns never stop.

use std::collections::VecDeque;

use carom::prelude::*;

const ARENA: &str = "
................
..##.......#....
...........#..#.
.....#..........
................
..#........##...
..#...##........
..........#..#..";
const WALL: u32 = 0;
const SHIP: u32 = 1;
const HUNTER: u32 = 2;
const BULLET: u32 = 3;
const HUNTERS: usize = 200;
const BULLETS: usize = 2000;
const CALM: Color = Color::hex(0x7c5c8a);
const ANGRY: Color = Color::hex(0xf43f5e);

#[derive(Clone)]
struct Shooter {
    map: TileMap,
    world: World,
    ship: BodyId,
    /// Oldest first.
    bullets: VecDeque<BodyId>,
    sparks: Particles,
    score: u32,
}

/// The hits that a hunter can still take.
#[derive(Clone)]
struct Armour(u32);

fn new() -> carom::Result<Shooter> {
    let map = TileMap::new(ARENA, 80.0)?.tile('#', Tile::block().fill(Color::hex(0x334155)));
    let mut world = World::new(1280.0, 720.0);
    map.bodies().into_iter().try_for_each(|wall| world.add(wall).map(drop))?;
    let ship = Body::rect(18.0, 18.0).bounce(0.0).group(SHIP).layer(1.0);
    let ship = world.add(ship.fill(Color::GOLD))?;
    let sparks = Particles::new().color(Color::WHITE, ANGRY);
    Ok(Shooter { map, world, ship, bullets: VecDeque::new(), sparks, score: 0 })
}

impl Game for Shooter {
    fn settings(&self) -> Settings {
        Settings::new(1280.0, 720.0).with_title("Shooter").with_background(Color::hex(0x0b1020))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        let Self { world, bullets, .. } = self;
        let ship = world.body(self.ship).position();
        let press = step.input.pointer().filter(|_| step.input.held(Mouse::Left));
        let way = press.map_or(step.input.arrows(), |at| (at - ship) / 20.0);
        world.body_mut(self.ship).set_velocity(260.0 * way.limited(1.0));

        for gun in 0..10 {
            let aim = Angle::degrees(36.0 * f64::from(gun) + 100.0 * step.time);
            let bullet = Body::circle(2.0).at(ship).velocity(Vec2::polar(300.0, aim)).mass(1.0);
            let bullet = bullet.group(BULLET).ignore(BULLET).ignore(SHIP);
            bullets.push_back(world.add(bullet.fill(Color::hex(0x38bdf8)))?);
        }
        bullets.drain(..bullets.len().saturating_sub(BULLETS)).for_each(|id| _ = world.remove(id));

        let hunters = world.query().group(HUNTER).ids();
        for _ in hunters.len()..HUNTERS {
            let at = Vec2::new(step.random.range(10.0..1270.0), 360.0 + 350.0 * step.random.sign());
            let hunter = Body::circle(7.0).at(at).velocity(40.0 * step.random.direction());
            world.add(hunter.group(HUNTER).ignore(HUNTER).tag(Armour(30)).fill(CALM))?;
        }
        for id in hunters {
            let eye = world.body(id).position();
            let seen = world.query().group(WALL).group(SHIP).first_hit(eye, ship);
            if seen.is_some_and(|hit| hit.body == self.ship) {
                world.body_mut(id).set_velocity(70.0 * (ship - eye).unit()).fill(ANGRY);
            } else {
                world.body_mut(id).fill(CALM);
            }
        }
        world.update(step)?;

        for (hunter, _, contact) in world.contacts_between(HUNTER, BULLET) {
            let Some(mut body) = world.get_mut(hunter) else { continue };
            match body.data_mut().tag_mut() {
                Some(Armour(left @ 2..)) => *left -= 1,
                _ => {
                    world.remove(hunter);
                    self.sparks.burst(step, contact.point, 10);
                    self.score += 1;
                }
            }
        }
        for (hunter, ..) in world.contacts_between(HUNTER, SHIP) {
            world.remove(hunter);
            self.score = self.score.saturating_sub(10);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.map.draw(canvas);
        self.world.draw(canvas);
        self.sparks.draw(canvas);
        canvas.set_fill(Color::WHITE);
        canvas.text(format!("Score {}", self.score), (16, 12)).size(24.0);
        canvas.show_fps((16, 44));
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

fn main() -> carom::Result {
    carom::run(new)
}

#[test]
fn only_the_hunters_that_can_see_the_ship_chase_it() -> carom::Result {
    let mut play = Headless::new(new()?)?;
    let Shooter { world, ship, score, .. } = play.advance(6.0)?.game();
    assert_eq!(world.query().group(BULLET).ids().len(), BULLETS);
    assert!(*score > 0 && world.query().group(HUNTER).ids().len() > HUNTERS - 10);

    let target = world.body(*ship).position();
    let world = &mut play.game_mut().world;
    let hunter =
        |x: i32| Body::circle(7.0).at((x, 270)).group(HUNTER).ignore(BULLET).ignore(HUNTER);
    let [behind, before] = [world.add(hunter(380))?, world.add(hunter(500))?];
    let world = &play.step()?.game().world;
    assert_eq!(world.body(behind).speed(), 0.0);
    let chase = 70.0 * (target - Vec2::new(500.0, 270.0)).unit();
    assert!(world.body(before).velocity().distance(chase) < 1e-9);
    Ok(())
}
