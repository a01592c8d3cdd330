//! Numbers that a scene shows or changes as it plays: `time`, `world.energy`, `ball.speed`.

mod energy;
mod joint;
mod property;

use carom::physics::{BodyRef, JointRef};
use carom::{Collide, Look, Vec2, World};

use self::property::Property;
use crate::diagnostic::{Key, Result, suggest};
use crate::feature::SMOOTH;
use crate::names::{Bodies, Joints};
use crate::parser::{Source, ValueParser, Words, constant};
use crate::scope::Scope;
use crate::table::Node;

/// The most pairs of bodies whose attraction or charges one quantity sums.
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

    fn joints(self, ids: &'a Joints) -> impl Iterator<Item = JointRef<'a, Look>> {
        ids.iter().filter_map(move |&id| Some(self.world.joint(id)?.at(self.time)))
    }
}

/// What a quantity is of: some bodies, some joints, or neither.
#[derive(Clone, Debug, Default)]
struct Subject {
    bodies: Bodies,
    joints: Joints,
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
    subject: Subject,
    /// The direction in which a vector is measured. With none, its length is.
    along: Option<Vec2>,
}

impl Quantity {
    /// Looks up the `name` that `key` holds.
    pub fn find(name: &str, key: &Key, scope: &Scope) -> Result<Self> {
        let (name, world) = (name.trim(), scope.world);
        let unknown = |remedy| key.error(format_args!("names no quantity in {name:?}"), remedy);
        let (owner, word) = name.split_once('.').map_or((None, name), |(a, b)| (Some(a), b));
        let (properties, subject) = find_owner(owner, key, scope)?;
        let (word, part) = word.split_once('.').map_or((word, None), |(a, b)| (a, Some(b)));
        let Some(&property) = properties.iter().find(|property| property.name == word) else {
            let words: Vec<&str> = properties.iter().map(|property| property.name).collect();
            let bare = "write time, fps, world.KEY or BODY.KEY".to_owned();
            return Err(unknown(if name.contains('.') { suggest(word, &words) } else { bare }));
        };
        let along = match part {
            None => property.usual_direction(Moment::of(world), &subject, scope.view),
            Some("x") if property.is_vector() => Some(Vec2::new(1.0, 0.0)),
            Some("y") if property.is_vector() => Some(Vec2::new(0.0, 1.0)),
            Some(_) => return Err(unknown("only a vector has parts, and they are x and y".into())),
        };
        let paired = SMOOTH && (world.attraction() != 0.0 || world.coulomb() != 0.0);
        let sums_pairs = paired && matches!(word, "potential" | "energy");
        if sums_pairs && subject.bodies.len().saturating_mul(world.len()) > PAIRS {
            let problem = format_args!("sums over too many pairs of bodies in {name:?}");
            return Err(key.error(problem, "2,000 is the most; `kinetic` has no limit"));
        }
        Ok(Self { name: name.to_owned(), property, subject, along })
    }

    pub fn value(&self, moment: Moment) -> f64 {
        self.property.measure(moment, &self.subject, |vector| {
            self.along.map_or_else(|| vector.length(), |along| vector.dot(along))
        })
    }

    /// The value that was last set. It differs for a joint's length, which is measured as it is stretched or slack.
    pub fn setting(&self, world: &World) -> f64 {
        let now = Moment::of(world);
        self.property.joint_setting(now, &self.subject).unwrap_or_else(|| self.value(now))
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
        self.property.is_pose() && Moment::of(world).bodies(&self.subject.bodies).any(pushes)
    }

    /// Its name with no owner and no part, as in `bounce`.
    pub fn word(&self) -> &'static str {
        self.property.name
    }

    /// Sets it, if it can be. One out of range makes the world's next step fail.
    pub fn set(&self, world: &mut World, value: f64, manner: Manner) {
        self.property.change(world, &self.subject, manner, |old| {
            let own = Some(old.unit()).filter(|unit| *unit != Vec2::ZERO);
            let along = self.along.or(own).unwrap_or(Vec2::new(1.0, 0.0));
            let across = self.along.map_or(0.0, |_| old.dot(along.perpendicular()));
            along * value + along.perpendicular() * across
        });
    }
}

/// What can be asked of the one that is named before the dot, and what that stands for.
fn find_owner(
    owner: Option<&str>,
    key: &Key,
    scope: &Scope,
) -> Result<(Vec<&'static Property>, Subject)> {
    let mut subject = Subject::default();
    let (basic, smooth): (&[_], &[_]) = match owner {
        None => (property::SCENE, &[]),
        Some("world") => {
            subject.bodies = scope.everything.clone();
            (property::WORLD, if SMOOTH { property::FIELDS } else { &[] })
        }
        Some(name) if SMOOTH && let Some(joints) = scope.names.joints(name, key) => {
            subject.joints = joints?;
            (&[], joint::JOINT)
        }
        Some(name) => {
            subject.bodies = scope.names.bodies(name, key)?;
            (property::BODY, if SMOOTH { property::FORCES } else { &[] })
        }
    };
    Ok((basic.iter().chain(smooth).copied().collect(), subject))
}

/// A quantity's name, in quotes.
pub(crate) struct QuantityParser<'a>(pub &'a Scope<'a>);

impl ValueParser for QuantityParser<'_> {
    type Value = Quantity;

    fn read_plain(&self, node: &Node) -> Result<Source<Quantity>> {
        constant(Quantity::find(Words::of(node)?, &node.key, self.0)?)
    }
}
