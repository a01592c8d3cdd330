use carom_physics::{
    BodyRef, Contact, Error, Other, Parting, Result, Side, Solver, Wall, Walls, World,
};

use crate::place::{self, Place, WorldSide, with_place};
use crate::{Answer, Numbers, formula, parts, sides, unshared};

carom_base::numbered! {
    // Shared with the script.
    enum WorldOperation {
        Create, Snapshot, Restore, Read, Set, Step, StepUntil, StepUntilContact, DefineNumber, DefineBodies,
        Time, Hash, Bodies, Joints, Contacts, ContactsBetween, Partings, Check,
    }

    // Shared with the script.
    enum WorldKey { Area, Walls, Gravity, Wind, Bounce, Friction, Attraction, Coulomb, Electric, Magnetic }

    // Shared with the script.
    enum WorldWall { Bounce, Wrap, None }

    // Shared with the script.
    enum WorldSolver { Exact, Rigid }
}

// Shared with the script.
const WORLD_CONTACT_NUMBERS: usize = 9;
// Shared with the script.
const WORLD_PARTING_NUMBERS: usize = 2;

pub fn act(handle: u32, operation: usize, [a, b, c, d, e, _]: Numbers) -> Answer {
    let change = |act: &dyn Fn(&mut Place) -> Answer| with_place(handle, act);
    let ask = |read: &dyn Fn(&Place) -> Vec<f64>| with_place(handle, |place| Ok(read(place)));
    let nothing = |()| Vec::new();
    match WorldOperation::numbered(operation)? {
        WorldOperation::Create => create(handle, WorldSolver::numbered(a as usize)?).map(nothing),
        WorldOperation::Snapshot => place::snapshot(handle, a as u32).map(nothing),
        WorldOperation::Restore => place::restore(handle, a as u32).map(nothing),
        WorldOperation::Read => change(&|it| read(&it.world, WorldKey::numbered(a as usize)?)),
        WorldOperation::Set => {
            change(&|it| set(&mut it.world, WorldKey::numbered(a as usize)?, [b, c, d, e]))
        }
        WorldOperation::Step => change(&|it| step(it, a, b)),
        WorldOperation::StepUntil => change(&|it| formula::step_until(it, a)),
        WorldOperation::StepUntilContact => {
            change(&|it| formula::step_until_contact(it, a, [b, c]))
        }
        WorldOperation::DefineNumber => change(&|it| formula::define_number(it, a)),
        WorldOperation::DefineBodies => change(&|it| formula::define_bodies(it, a)),
        WorldOperation::Time => ask(&|it| vec![it.world.time()]),
        WorldOperation::Hash => ask(&|it| halves(it.world.state_hash())),
        WorldOperation::Bodies => ask(&|it| keys(it.world.bodies())),
        WorldOperation::Joints => {
            ask(&|it| it.world.joints().map(|joint| (*joint.data()).into()).collect())
        }
        WorldOperation::Contacts => {
            ask(&|it| it.world.contacts().iter().flat_map(|met| contact(it, met)).collect())
        }
        WorldOperation::Partings => {
            ask(&|it| it.world.partings().iter().flat_map(|pair| parting(it, pair)).collect())
        }
        WorldOperation::ContactsBetween => ask(&|it| {
            let between = it.world.contacts_between(a as u32, b as u32);
            between.iter().flat_map(|(.., met)| contact(it, met)).collect()
        }),
        WorldOperation::Check => change(&|it| it.world.check().map(nothing)),
    }
}

fn create(handle: u32, solver: WorldSolver) -> Result {
    let mut world = World::new(640.0, 480.0).with_solver(match solver {
        WorldSolver::Exact => Solver::Exact,
        WorldSolver::Rigid => Solver::Rigid,
    });
    let lacking =
        |_| Error::new(r#"for solver "rigid", import "carom/rigid" or load carom-rigid.js"#);
    world.check().map_err(lacking).map(|()| place::keep(handle, Place::new(world)))
}

/// The answer is the keys of the removed bodies that may still be named.
fn step(place: &mut Place, start: f64, seconds: f64) -> Answer {
    place.world.step_from(start, seconds)?;
    place.forget_unnamed();
    Ok(place.gone().collect())
}

fn read(world: &World<u32>, key: WorldKey) -> Answer {
    Ok(match key {
        WorldKey::Area => sides(world.area()),
        WorldKey::Walls => return read_walls(world.walls()),
        WorldKey::Gravity => parts(world.gravity()),
        WorldKey::Wind => parts(world.wind()),
        WorldKey::Bounce => vec![world.bounce()],
        WorldKey::Friction => vec![world.friction()],
        WorldKey::Attraction => vec![world.attraction()],
        WorldKey::Coulomb => vec![world.coulomb()],
        WorldKey::Electric => parts(world.electric()),
        WorldKey::Magnetic => vec![world.magnetic()],
    })
}

fn set(world: &mut World<u32>, key: WorldKey, numbers @ [a, b, c, d]: [f64; 4]) -> Answer {
    match key {
        WorldKey::Area => world.set_area((a, b, c, d)),
        WorldKey::Walls => world.set_walls(walls(numbers)?),
        WorldKey::Gravity => world.set_gravity((a, b)),
        WorldKey::Wind => world.set_wind((a, b)),
        WorldKey::Bounce => world.set_bounce(a),
        WorldKey::Friction => world.set_friction(a),
        WorldKey::Attraction => world.set_attraction(a),
        WorldKey::Coulomb => world.set_coulomb(a),
        WorldKey::Electric => world.set_electric((a, b)),
        WorldKey::Magnetic => world.set_magnetic(a),
    }
    Ok(Vec::new())
}

/// In the order that walls cross to the script.
fn each_side() -> impl Iterator<Item = Side> {
    (0..).map_while(|number| WorldSide::numbered(number).ok()).map(Side::from)
}

fn walls(numbers: [f64; 4]) -> Result<Walls> {
    each_side().zip(numbers).try_fold(Walls::default(), |walls, (side, number)| {
        let wall = match WorldWall::numbered(number as usize)? {
            WorldWall::Bounce => Wall::Bounce,
            WorldWall::Wrap => Wall::Wrap,
            WorldWall::None => Wall::None,
        };
        Ok(walls.with(side, wall))
    })
}

fn read_walls(walls: Walls) -> Answer {
    let wall = |side| match walls.get(side) {
        Wall::Bounce => Ok(WorldWall::Bounce),
        Wall::Wrap => Ok(WorldWall::Wrap),
        Wall::None => Ok(WorldWall::None),
        other => Err(unshared(other)),
    };
    each_side().map(|side| Ok((wall(side)? as u32).into())).collect()
}

fn halves(hash: u64) -> Vec<f64> {
    vec![((hash >> u32::BITS) as u32).into(), (hash as u32).into()]
}

pub fn keys<'a>(bodies: impl Iterator<Item = BodyRef<'a, u32>>) -> Vec<f64> {
    bodies.map(|body| (*body.data()).into()).collect()
}

fn contact(place: &Place, met: &Contact) -> [f64; WORLD_CONTACT_NUMBERS] {
    let ([a, b], at, normal) =
        ([Other::Body(met.a), met.b].map(|it| place.key(it)), met.point, met.normal);
    [a, b, met.time, at.x, at.y, normal.x, normal.y, met.impulse, met.lasting.into()]
}

fn parting(place: &Place, pair: &Parting) -> [f64; WORLD_PARTING_NUMBERS] {
    [Other::Body(pair.a), pair.b].map(|it| place.key(it))
}
