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
const COIN: Sound = Sound::sweep(Wave::Sine, 700.0, 1400.0, 0.1);

#[derive(Clone)]
struct Platformer {
    world: World,
    hero: BodyId,
    coins: Vec<BodyId>,
}

impl Platformer {
    fn new() -> carom::Result<Self> {
        let mut world = World::new(640.0, 480.0).with_gravity((0, 1500)).with_bounce(0.0);
        let hero = world.add(Body::rect(24.0, 32.0).layer(1.0).fill(Color::hex(0xf43f5e)))?;
        let mut coins = Vec::new();
        for (row, line) in (0..).zip(LEVEL.lines()) {
            for (column, tile) in (0..).zip(line.chars()) {
                let at = (Vec2::from((column, row)) + Vec2::splat(0.5)) * TILE;
                let slab = |lift| Body::rect(TILE, 10.0).at((at.x, at.y - lift)).fixed();
                let body = match tile {
                    '#' => Body::rect(TILE, TILE).at(at).fixed().fill(Color::hex(0x166534)),
                    '=' => slab(15.0).one_way().fill(Color::hex(0x92400e)),
                    '^' => slab(-15.0).bounce(1.5).fill(Color::hex(0x7c3aed)),
                    'o' => Body::circle(9.0).at(at).fixed().sensor().fill(Color::hex(0xf59e0b)),
                    '@' => {
                        world.body_mut(hero).set_position(at);
                        continue;
                    }
                    _ => continue,
                };
                let id = world.add(body)?;
                coins.extend((tile == 'o').then_some(id));
            }
        }
        Ok(Self { world, hero, coins })
    }
}

impl Game for Platformer {
    fn settings(&self) -> Settings {
        Settings::default().with_title("Platformer").with_background(Color::hex(0xbae6fd))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        let hero = self.world.body(self.hero);
        let jumps = step.input.pressed(Key::Space) && hero.ground().is_some();
        let fall = if jumps { -640.0 } else { hero.velocity().y.max(-1100.0) };
        self.world.body_mut(self.hero).set_velocity((220.0 * step.input.arrows().x, fall));
        self.world.update(step)?;

        for other in self.world.met(self.hero) {
            if let Some(coin) = self.coins.iter().position(|&coin| other == Other::Body(coin)) {
                self.world.remove(self.coins.swap_remove(coin));
                step.play(&COIN);
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.world.draw(canvas);
        match self.coins.len() {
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
