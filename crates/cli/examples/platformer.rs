//! Gather the coins. The arrow keys run, and Space jumps.

use carom::prelude::*;

/// `#` is solid, `=` can be jumped through, `o` is a coin, `^` is a trampoline and `@` is the hero.
const LEVEL: &str = "\
................
.o............o.
===....o.....===
......===.......
..o.........o...
.====......===..
................
.......o........
.....=====......
................
.@..........o..^
################";
const TILE: f64 = 40.0;
const COINS: u32 = 1;
const COIN: Sound = Sound::sweep(Wave::Sine, 700.0, 1400.0, 0.1);

#[derive(Clone)]
struct Platformer {
    map: TileMap,
    world: World,
    hero: BodyId,
}

impl Platformer {
    fn new() -> carom::Result<Self> {
        let map = TileMap::new(LEVEL, TILE)?.tile('#', Tile::block().fill(Color::hex(0x166534)));
        let map = map.tile('=', Tile::ledge().fill(Color::hex(0x92400e)));
        let mut world = World::new(640.0, 480.0).with_gravity((0, 1500));
        for outline in map.bodies() {
            world.add(outline)?;
        }
        for spot in map.find('o') {
            let coin = Body::circle(9.0).at(spot.center()).fixed().sensor().group(COINS);
            world.add(coin.fill(Color::hex(0xf59e0b)))?;
        }
        let spring = Body::rect(TILE, 10.0).at(map.find('^')[0].center() + Vec2::new(0.0, 15.0));
        world.add(spring.fixed().bounce(1.5).fill(Color::hex(0x7c3aed)))?;
        let hero = Body::rect(24.0, 32.0).at(map.find('@')[0].center()).walks(Gait::new());
        let hero = world.add(hero.fill(Color::hex(0xf43f5e)))?;
        Ok(Self { map, world, hero })
    }
}

impl Game for Platformer {
    fn settings(&self) -> Settings {
        Settings::default().with_title("Platformer").with_background(Color::hex(0xbae6fd))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        let hero = self.world.body(self.hero);
        let (stands, rise) = (hero.ground().is_some(), -hero.velocity().y);
        if step.input.pressed(Key::Space) && stands {
            self.world.body_mut(self.hero).jump(640.0);
        } else if rise > 1100.0 {
            self.world.body_mut(self.hero).jump(1100.0);
        }
        self.world.body_mut(self.hero).walk(220.0 * step.input.arrows().x);
        self.world.update(step)?;

        for (_, coin, _) in self.world.contacts_between(0, COINS) {
            self.world.remove(coin);
            step.play(&COIN);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.map.draw(canvas);
        self.world.draw(canvas);
        match self.world.query().group(COINS).ids().len() {
            0 => canvas.text("All gathered! F5 plays again.", (320, 24)),
            left => canvas.text(format!("{left} to go"), (320, 24)),
        }
        .size(22.0)
        .centered();
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

fn main() -> carom::Result {
    carom::run(Platformer::new)
}

#[test]
fn the_hero_jumps_up_through_a_platform_and_gathers_its_coin() -> carom::Result {
    let mut play = Headless::new(Platformer::new()?)?;
    play.hold(Key::Right).advance(0.8)?.release(Key::Right).press(Key::Space).advance(1.0)?;
    let hero = play.game().world.body(play.game().hero);
    assert!((hero.bounds().max.y - 8.0 * TILE).abs() < 1e-6 && hero.ground().is_some());
    play.hold(Key::Right).advance(0.3)?;
    assert_eq!(play.texts(), ["6 to go"]);
    Ok(())
}
