//! Gather the gems, and jump on the slimes. The arrows run, Space jumps, and Down drops through a plank.

use carom::Path;
use carom::prelude::*;

/// `#`, `/` and `\` are rock, `=` is a plank, `-` and `|` are lifts, `o` is a gem, `x` a slime and `@` the hero.
const LEVEL: &str = r"
################################################################
#####       #######         ####              ######        ####
##              ##            #     o o o       ##            ##
#                      o o         =======           o o o     #
#      o o            =====                         ======     #
#     =====     o             ===             o                #
#              /##\                          ===            |  #
#   ===       /####\       o                       x           #
#           /#######\     /##\                   /####\        #
#  @  o o  /#########\ x /####\ x o        o    /######\ o x   #
###################################   -    #####################
###################################        #####################";
const HERO: u32 = 1;
const SLIME: u32 = 2;
const GEM: u32 = 3;
const LIFT: u32 = 4;

#[derive(Clone)]
pub(crate) struct Cavern {
    map: TileMap,
    world: World,
    hero: BodyId,
    camera: Camera,
    sparks: Particles,
    score: u32,
    best: u32,
}

pub(crate) fn new() -> carom::Result<Cavern> {
    let [rock, wood, gold, green] = [0x565175, 0xc08552, 0xffd166, 0x6ee7a0].map(Color::hex);
    let map = TileMap::new(LEVEL, 32.0)?.tile('#', Tile::block().fill(rock));
    let map = map.tile('/', Tile::slope(0.0, 1.0).fill(rock)).tile('=', Tile::ledge().fill(wood));
    let map = map.tile('\\', Tile::slope(1.0, 0.0).fill(rock));
    let lift = |x, y| Body::rect(72.0, 8.0).driven().one_way().group(LIFT).tag(Vec2::new(x, y));
    let gem = Body::circle(9.0).fixed().sensor().path(Path::from_svg("M0-9L7-2 0 9-7-2Z")?);
    let slime = Body::rect(24.0, 16.0).walks(Gait::new()).group(SLIME).ignore(SLIME).tag(-50.0);
    let slime = slime.path(Path::from_svg("M-12 8C-12-13 12-13 12 8ZM2-3V2H6V-3Z")?).fill(green);
    let hero = Body::rect(18.0, 26.0).walks(Gait::new()).group(HERO).fill(Color::hex(0xff7a90));
    let hero = hero.path(Path::from_svg("M-9 13V-4A9 9 0 0 1 9-4V13ZM2-7V-1H6V-7Z")?);

    let mut world = World::new(1.0, 1.0).with_walls(Wall::None).with_gravity((0, 1500));
    let mut place = |character, body: Body| {
        map.find(character)
            .iter()
            .try_for_each(|it| world.add(body.clone().at(it.center())).map(drop))
    };
    place('o', gem.group(GEM).fill(gold)).and(place('x', slime))?;
    place('-', lift(-90.0, 0.0).fill(wood)).and(place('|', lift(0.0, 90.0).fill(wood)))?;
    map.bodies().into_iter().try_for_each(|outline| world.add(outline).map(drop))?;
    let hero = world.add(hero.at(map.find('@')[0].center()))?;
    let camera = Camera::new((640, 384)).looking_at((0, 0)).bounded(map.area()).lag(0.15);
    let sparks = Particles::new().gravity((0, 300)).color(Color::WHITE, gold);
    Ok(Cavern { map, world, hero, camera, sparks, score: 0, best: 0 })
}

impl Game for Cavern {
    fn settings(&self) -> Settings {
        let settings = Settings::new(640.0, 384.0).with_tall(360.0, 384.0).with_title("Cavern");
        settings.with_background(Color::hex(0x17152b)).with_saves("carom-cavern")
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        let (world, hero, way) = (&mut self.world, self.hero, step.input.arrows());
        world.body_mut(hero).walk(190.0 * way.x);
        if way.x != 0.0 {
            world.body_mut(hero).mirrored(way.x < 0.0);
        }
        if step.input.pressed(Key::Space) && world.body(hero).ground().is_some() {
            world.body_mut(hero).jump(560.0);
        } else if way.y > 0.8 {
            world.body_mut(hero).drop_through();
        }
        for id in world.query().group(LIFT).ids() {
            let swing = world.body(id).data().tag::<Vec2>().copied().unwrap_or_default();
            world.body_mut(id).set_velocity(swing * carom::math::cos(step.time));
        }
        for id in world.query().group(SLIME).ids() {
            let (slime, rock) = (world.body(id), world.query().group(0));
            let speed = slime.data().tag::<f64>().copied().unwrap_or_default();
            let ahead = slime.position() + Vec2::new(speed.signum() * 14.0, -8.0);
            let is_blocked = rock.first_hit(slime.position(), ahead).is_some();
            let is_brink = rock.first_hit(ahead, ahead + Vec2::new(0.0, 50.0)).is_none();
            let speed = if is_blocked || is_brink { -speed } else { speed };
            world.body_mut(id).walk(speed).mirrored(speed < 0.0).tag(speed);
        }
        world.update(step)?;

        let slimes = world.contacts_between(HERO, SLIME);
        let is_bitten = slimes.iter().any(|(.., contact)| contact.normal.y < 0.5);
        if !slimes.is_empty() {
            world.body_mut(hero).jump(400.0);
        }
        for (_, prize, contact) in [slimes, world.contacts_between(HERO, GEM)].concat() {
            self.score += if is_bitten || world.remove(prize).is_none() { 0 } else { 10 };
            self.sparks.burst(step, contact.point, 16);
            step.play(&Sound::sweep(Wave::Sine, 700.0, if is_bitten { 90.0 } else { 1400.0 }, 0.1));
        }
        if is_bitten || world.body(hero).position().y > self.map.area().max.y + 200.0 {
            *self = Cavern { camera: self.camera, ..new()? };
            self.camera.shake(step, 10.0);
        }
        self.camera = self.camera.resized(step.size);
        self.camera.follow(step, self.world.body(self.hero).position());
        self.best = self.score.max(step.load("best")?.unwrap_or(0));
        step.save("best", self.best)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.camera.resized(canvas.size()).show(canvas, |canvas| {
            self.map.draw(canvas);
            self.world.draw(canvas);
            self.sparks.draw(canvas);
        });
        let won = if self.world.query().group(GEM).ids().is_empty() { "   All found!" } else { "" };
        let score = format!("Score {}   Best {}{won}", self.score, self.best);
        canvas.text(score, (12, 7)).size(18.0).fill(Color::WHITE);
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

fn main() -> carom::Result {
    carom::run(new)
}

#[test]
fn the_hero_keeps_to_the_hill_and_its_best_score_outlasts_the_play() -> carom::Result {
    let mut play = Headless::new(new()?)?;
    play.advance(0.5)?.hold(Key::Right);
    for _ in 0..140 {
        let Cavern { world, hero, .. } = play.step()?.game();
        assert!(world.body(*hero).ground().is_some());
    }
    assert_eq!(play.texts(), ["Score 30   Best 30"]);
    // It walks into the slime, and starts again.
    assert!((0..90).any(|_| play.step().is_ok_and(|play| play.game().score == 0)));
    assert_eq!(play.texts(), ["Score 0   Best 30"]);
    assert_eq!(Headless::with_saves(new()?, play.saves())?.step()?.texts(), ["Score 0   Best 30"]);
    Ok(())
}
