//! Numbers that a scene shows or changes as it plays: `time`, `world.energy`, `ball.speed`.

mod energy;
mod property;

use carom::physics::BodyRef;
use carom::{Collide, Look, Vec2, World};

use self::property::{BODY, Property, WORLD};
use crate::diagnostic::{Key, Result, suggest};
use crate::parser::{Source, ValueParser, Words, constant};
use crate::scope::{Bodies, Scope};
use crate::table::Node;

/// The most pairs of bodies whose attraction one quantity sums.
const PAIRS: usize = 4_000_000;

/// The world at a time within its latest step.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub world: &'a World,
    /// On the world's clock.
    pub time: f64,
    /// When the scene last started over, on that clock.
    pub began: f64,
    pub fps: f64,
}

impl<'a> Moment<'a> {
    /// The end of the latest step of a world that has never started over.
    pub fn of(world: &'a World) -> Self {
        Self { world, time: world.time(), began: 0.0, fps: 0.0 }
    }

    fn bodies(self, ids: &'a Bodies) -> impl Iterator<Item = BodyRef<'a, Look>> {
        ids.iter().map(move |&id| self.world.body(id).at(self.time))
    }
}

/// How a body gets to a new place or angle.
#[derive(Clone, Copy)]
pub(crate) enum Manner {
    AtOnce,
    /// In the course of the next step, pushing what is in its way.
    Swept,
}

#[derive(Clone, Debug)]
pub(crate) struct Quantity {
    /// As it was written.
    pub name: String,
    property: &'static Property,
    bodies: Bodies,
    /// The direction in which a vector is measured. With none, its length is.
    along: Option<Vec2>,
}

impl Quantity {
    /// Looks up the `name` that `key` holds.
    pub fn find(name: &str, key: &Key, scope: &Scope) -> Result<Self> {
        let (name, world) = (name.trim(), scope.world);
        let unknown = |remedy| key.error(format_args!("names no quantity in {name:?}"), remedy);
        let (properties, bodies, word) = match name.split_once('.') {
            None => (&[&property::TIME, &property::FPS][..], Bodies::default(), name),
            Some(("world", word)) => (WORLD, scope.everything.clone(), word),
            Some((body, word)) => (BODY, scope.find(body, key)?, word),
        };
        let (word, part) = word.split_once('.').map_or((word, None), |(a, b)| (a, Some(b)));
        let Some(&property) = properties.iter().find(|property| property.name == word) else {
            let words: Vec<&str> = properties.iter().map(|property| property.name).collect();
            let bare = "write time, fps, world.KEY or BODY.KEY".to_owned();
            return Err(unknown(if name.contains('.') { suggest(word, &words) } else { bare }));
        };
        let along = match part {
            None => property.usual_direction(Moment::of(world), &bodies),
            Some("x") if property.is_vector() => Some(Vec2::new(1.0, 0.0)),
            Some("y") if property.is_vector() => Some(Vec2::new(0.0, 1.0)),
            Some(_) => return Err(unknown("only a vector has parts, and they are x and y".into())),
        };
        let sums_pairs = world.attraction() > 0.0 && matches!(word, "potential" | "energy");
        if sums_pairs && bodies.len().saturating_mul(world.len()) > PAIRS {
            let problem = format_args!("sums the attraction of too many bodies in {name:?}");
            return Err(key.error(problem, "2,000 is the most; `kinetic` has no limit"));
        }
        Ok(Self { name: name.to_owned(), property, bodies, along })
    }

    pub fn value(&self, moment: Moment) -> f64 {
        self.property.measure(moment, &self.bodies, |vector| {
            self.along.map_or_else(|| vector.length(), |along| vector.dot(along))
        })
    }

    pub fn can_be_set(&self) -> bool {
        self.property.can_be_set()
    }

    /// Whether it is the place or angle of something that would push others on its way.
    pub fn is_obstacle_pose(&self, world: &World) -> bool {
        let pushes = |body: BodyRef<'_, Look>| {
            (body.is_fixed() || body.is_driven())
                && body.collide() == Collide::All
                && !body.is_paused()
        };
        self.property.is_pose() && Moment::of(world).bodies(&self.bodies).any(pushes)
    }

    /// Its name with no owner and no part, as in `bounce`.
    pub fn word(&self) -> &'static str {
        self.property.name
    }

    /// Sets it, if it can be. One out of range makes the world's next step fail.
    pub fn set(&self, world: &mut World, value: f64, manner: Manner) {
        self.property.change(world, &self.bodies, manner, |old| {
            let own = Some(old.unit()).filter(|unit| *unit != Vec2::ZERO);
            let along = self.along.or(own).unwrap_or(Vec2::new(1.0, 0.0));
            let across = self.along.map_or(0.0, |_| old.dot(along.perpendicular()));
            along * value + along.perpendicular() * across
        });
    }
}

/// A quantity's name, in quotes.
pub(crate) struct QuantityParser<'a>(pub &'a Scope<'a>);

impl ValueParser for QuantityParser<'_> {
    type Value = Quantity;

    fn read_plain(&self, node: &Node) -> Result<Source<Quantity>> {
        constant(Quantity::find(Words::of(node)?, &node.key, self.0)?)
    }
}
