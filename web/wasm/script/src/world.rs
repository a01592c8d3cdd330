use std::cell::RefCell;
use std::collections::BTreeMap;

use carom_physics::{
    BodyId, BodyRef, Error, JointId, Other, Rect, Result, Side, Solver, Vec2, Wall, Walls, World,
};

use crate::{Answer, Numbers, formula};

const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
const WALLS: [Wall; 3] = [Wall::Bounce, Wall::Wrap, Wall::None];

/// A world whose bodies and joints hold the keys that the script knows them by.
pub struct Place {
    pub world: World<u32>,
    pub ids: BTreeMap<u32, BodyId>,
    pub joints: BTreeMap<u32, JointId>,
    /// The keys of removed bodies, while contacts or partings may name them.
    pub gone: BTreeMap<BodyId, u32>,
}

thread_local! {
    static PLACES: RefCell<BTreeMap<u32, Place>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn release(handle: u32) {
    PLACES.with_borrow_mut(|places| places.remove(&handle));
}

pub fn with_place(handle: u32, act: impl FnOnce(&mut Place) -> Answer) -> Answer {
    let new = || Place {
        world: World::new(640.0, 480.0),
        ids: BTreeMap::new(),
        joints: BTreeMap::new(),
        gone: BTreeMap::new(),
    };
    PLACES.with_borrow_mut(|places| act(places.entry(handle).or_insert_with(new)))
}

pub fn act(handle: u32, operation: u32, [a, b, c, d, e, _]: Numbers) -> Answer {
    with_place(handle, |place| {
        let world = &place.world;
        Ok(match operation {
            0 => place.read(a as u8),
            1 => place.set(a as u8, [b, c, d, e]),
            2 => place.step(a, b)?,
            3 => vec![world.time()],
            4 => [32, 0].map(|shift| f64::from((world.state_hash() >> shift) as u32)).into(),
            5 => keys(world.bodies()),
            6 => Vec::from_iter(world.contacts().iter().flat_map(|met| {
                let ([a, b], at, normal) = (place.pair(met.a, met.b), met.point, met.normal);
                [a, b, met.time, at.x, at.y, normal.x, normal.y, met.impulse, met.lasting.into()]
            })),
            7 => world.partings().iter().flat_map(|pair| place.pair(pair.a, pair.b)).collect(),
            8 => keys(world.bodies_at((a, b))),
            9 => keys(world.bodies_in((a, b, c, d))),
            10 => Vec::from_iter(world.ray((a, b), (c, d)).into_iter().flat_map(|hit| {
                let (key, at, normal) = (place.key(Other::Body(hit.body)), hit.point, hit.normal);
                [key, at.x, at.y, normal.x, normal.y, hit.distance]
            })),
            11 => world.joints().map(|joint| (*joint.data()).into()).collect(),
            12 => place.go_rigid()?,
            13 => formula::define(place, a, b > 0.0)?,
            14 => formula::step_until(place, a)?,
            15 => formula::step_until_contact(place, a, [b, c])?,
            _ => return Err(Error::new("a world can't do that")),
        })
    })
}

impl Place {
    pub fn id(&self, key: f64) -> Result<BodyId> {
        self.ids.get(&(key as u32)).copied().ok_or_else(|| Error::new("the body was removed"))
    }

    fn go_rigid(&mut self) -> Answer {
        self.world = self.world.clone().with_solver(Solver::Rigid);
        let lacking =
            |_| Error::new(r#"for solver "rigid", import "carom/rigid" or load carom-rigid.js"#);
        self.step(0.0, 0.0).map_err(lacking)
    }

    /// The walls have the first four.
    pub fn key(&self, other: Other) -> f64 {
        match other {
            Other::Wall(side) => SIDES.iter().position(|known| *known == side).unwrap_or(0) as f64,
            Other::Body(id) => {
                let key = self.world.get(id).map(|body| body.data()).or(self.gone.get(&id));
                key.map_or(f64::NAN, |key| (*key).into())
            }
        }
    }

    pub fn other(&self, key: f64) -> Result<Other> {
        let wall = SIDES.get(key as usize).map(|side| Ok(Other::Wall(*side)));
        wall.unwrap_or_else(|| self.id(key).map(Other::Body))
    }

    fn pair(&self, a: BodyId, b: Other) -> [f64; 2] {
        [Other::Body(a), b].map(|other| self.key(other))
    }

    fn step(&mut self, start: f64, seconds: f64) -> Answer {
        self.world.step_from(start, seconds).map(|()| self.still_named())
    }

    /// Forgets the removed bodies that no contact or parting names, and gives the keys of the rest.
    pub fn still_named(&mut self) -> Vec<f64> {
        let (contacts, partings) = (self.world.contacts(), self.world.partings());
        self.gone.retain(|&id, _| {
            partings.iter().any(|pair| pair.partner_of(id).is_some())
                || contacts.iter().any(|met| met.partner_of(id).is_some())
        });
        self.gone.values().map(|&key| key.into()).collect()
    }

    fn read(&self, key: u8) -> Vec<f64> {
        let world = &self.world;
        let wall = |side| WALLS.iter().position(|wall| *wall == world.walls().get(side));
        match key {
            0 => sides(world.area()),
            1 => SIDES.map(|side| wall(side).unwrap_or(0) as f64).into(),
            2 => parts(world.gravity()),
            3 => parts(world.wind()),
            4 => vec![world.bounce()],
            5 => vec![world.friction()],
            6 => vec![world.attraction()],
            7 => vec![world.coulomb()],
            8 => parts(world.electric()),
            _ => vec![world.magnetic()],
        }
    }

    fn set(&mut self, key: u8, numbers @ [a, b, c, d]: [f64; 4]) -> Vec<f64> {
        let wall = |walls: Walls, (side, wall): (_, f64)| walls.with(side, WALLS[wall as usize]);
        match key {
            0 => self.world.set_area((a, b, c, d)),
            1 => self.world.set_walls(SIDES.into_iter().zip(numbers).fold(Walls::default(), wall)),
            2 => self.world.set_gravity((a, b)),
            3 => self.world.set_wind((a, b)),
            4 => self.world.set_bounce(a),
            5 => self.world.set_friction(a),
            6 => self.world.set_attraction(a),
            7 => self.world.set_coulomb(a),
            8 => self.world.set_electric((a, b)),
            _ => self.world.set_magnetic(a),
        }
        Vec::new()
    }
}

fn keys<'a>(bodies: impl Iterator<Item = BodyRef<'a, u32>>) -> Vec<f64> {
    bodies.map(|body| (*body.data()).into()).collect()
}

pub fn parts(vector: Vec2) -> Vec<f64> {
    vec![vector.x, vector.y]
}

pub fn sides(rect: Rect) -> Vec<f64> {
    vec![rect.min.x, rect.min.y, rect.size().x, rect.size().y]
}
