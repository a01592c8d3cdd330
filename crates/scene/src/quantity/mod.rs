//! Numbers that a scene shows or changes as it plays: `time`, `world.energy`, `ball.speed`.

pub(crate) mod energy;
mod joint;
mod property;

use carom::physics::BodyRef;
use carom::{Angle, Collide, Look, Other, Vec2};

use self::property::Property;
use crate::diagnostic::{Key, Result, suggest};
use crate::feature::SMOOTH;
use crate::meter::Gauge;
use crate::names::{Names, Subject};
use crate::state::{Moment, Stage, State};

/// The most pairs of bodies whose attraction or charges one quantity sums.
const PAIRS: usize = 4_000_000;

const X: Vec2 = Vec2::new(1.0, 0.0);
const Y: Vec2 = Vec2::new(0.0, 1.0);

/// How a body gets to a new place or angle.
#[derive(Clone, Copy)]
pub(crate) enum Manner {
    AtOnce,
    /// In the course of the next step, pushing what is in its way.
    Swept,
}

/// How a vector gives one number.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Along(Vec2),
    Length,
    /// In degrees.
    Angle,
}

impl Part {
    #[inline]
    fn of(self, vector: Vec2) -> f64 {
        match self {
            Self::Along(direction) => vector.dot(direction),
            Self::Angle if SMOOTH => vector.angle().to_degrees(),
            _ => vector.length(),
        }
    }

    /// The vector with this part changed.
    fn replaced(self, old: Vec2, value: f64) -> Vec2 {
        let (along, across) = match self {
            Self::Along(along) => (along, old.dot(along.perpendicular())),
            Self::Angle if SMOOTH => return Vec2::polar(old.length(), Angle::degrees(value)),
            _ => (Some(old.unit()).filter(|unit| *unit != Vec2::ZERO).unwrap_or(X), 0.0),
        };
        along * value + along.perpendicular() * across
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Quantity {
    /// As it was written.
    pub name: String,
    pub subject: Subject,
    property: &'static Property,
    part: Part,
}

impl Quantity {
    /// Looks up the `name` that `key` holds. `pair` says how many of `this` and `other` are known.
    pub fn find(name: &str, key: &Key, state: &State, pair: usize) -> Result<Self> {
        let unknown = |remedy| key.error(format_args!("names no quantity in {name:?}"), remedy);
        let (subject, word) = match name.split_once('.') {
            None => (Subject::Scene, name),
            Some(("wall", rest)) if SMOOTH && let Some((side, word)) = rest.split_once('.') => {
                (Subject::find(&name[..5 + side.len()], key, state, pair)?, word)
            }
            Some((owner, word)) => (Subject::find(owner, key, state, pair)?, word),
        };
        let (word, part) = word.split_once('.').map_or((word, None), |(a, b)| (a, Some(b)));
        let Some(property) = property::of(subject).find(|property| property.name == word) else {
            let words: Vec<&str> = property::of(subject).map(|property| property.name).collect();
            let bare = "write time, fps, world.KEY or BODY.KEY".to_owned();
            return Err(unknown(if name.contains('.') { suggest(word, &words) } else { bare }));
        };
        let mut quantity = Self { name: name.to_owned(), subject, property, part: Part::Length };
        quantity.part = match part.filter(|_| property.is_vector()).or(part.and(Some(""))) {
            None if state.made < quantity.stage(&state.names) && property.is_vector() => {
                Part::Length
            }
            None => property.usual_part(state.now(), subject),
            Some("x") => Part::Along(X),
            Some("y") => Part::Along(Y),
            Some("length") => Part::Length,
            Some("angle") if SMOOTH => Part::Angle,
            Some(_) => {
                return Err(unknown(
                    "only a vector has parts, and they are x, y, length and angle".into(),
                ));
            }
        };
        let world = &state.world;
        let paired = SMOOTH && (world.attraction() != 0.0 || world.coulomb() != 0.0);
        let sums_pairs = paired && matches!(word, "potential" | "energy" | "heat");
        if sums_pairs && subject.bodies(&state.now()).len().saturating_mul(world.len()) > PAIRS {
            let problem = format_args!("sums over too many pairs of bodies in {name:?}");
            return Err(key.error(problem, "2,000 is the most; `kinetic` has no limit"));
        }
        Ok(quantity)
    }

    /// The solver's units to one of its own.
    fn unit(&self, state: &State) -> f64 {
        if self.part == Part::Angle { 1.0 } else { state.view.units.of(self.word()) }
    }

    /// Whether it is something of each body's, and there are none, in a scene where they come and go.
    pub fn is_absent(&self, moment: Moment) -> bool {
        SMOOTH
            && moment.state.names.has_rules
            && self.property.is_of_each()
            && self.subject.bodies(&moment).is_empty()
    }

    pub fn value(&self, moment: Moment) -> f64 {
        if self.is_absent(moment) {
            return f64::NAN;
        }
        self.property.measure(moment, self.subject, self.part) / self.unit(moment.state)
    }

    /// Its value for each body.
    pub fn each(&self, moment: Moment) -> Vec<f64> {
        let (ids, unit) = (self.subject.bodies(&moment), self.unit(moment.state));
        let mut values = self.property.measure_each(moment, ids, self.part);
        if unit != 1.0 {
            values.iter_mut().for_each(|value| *value /= unit);
        }
        values
    }

    /// The value that was last set. It differs for a joint's length, which is measured as it is stretched or slack.
    pub fn setting(&self, now: Moment) -> f64 {
        let of_joint = self.property.joint_setting(now, self.subject);
        of_joint.map_or_else(|| self.value(now), |setting| setting / self.unit(now.state))
    }

    pub fn can_be_set(&self) -> bool {
        self.property.can_be_set()
    }

    /// Whether it changes only when something sets it, or adds or removes a body.
    pub fn is_steady(&self) -> bool {
        let moves = [
            "x", "y", "vx", "vy", "speed", "heading", "position", "velocity", "angle", "spin",
            "length",
        ];
        self.word() == "count" || self.can_be_set() && !moves.contains(&self.word())
    }

    /// Whether it is a vector that is counted along a direction against the axes.
    pub fn runs_backwards(&self) -> bool {
        self.property.is_vector()
            && matches!(self.part, Part::Along(along) if along.x + along.y == -1.0)
    }

    /// Whether it is the place or angle of something that would push others on its way.
    pub fn is_obstacle_pose(&self, now: Moment) -> bool {
        let pushes = |body: BodyRef<'_, Look>| {
            (body.is_fixed() || body.is_driven())
                && body.collide() == Collide::All
                && !body.is_paused()
        };
        self.property.is_pose() && now.bodies(self.subject.bodies(&now)).any(pushes)
    }

    /// Its name with no owner and no part, as in `bounce`.
    pub fn word(&self) -> &'static str {
        self.property.name
    }

    pub fn gauge(&self) -> Option<Gauge> {
        self.property.gauge().filter(|_| SMOOTH)
    }

    pub fn needs_smooth(&self) -> bool {
        self.part == Part::Angle
            || property::smooth(self.subject).iter().any(|it| it.name == self.word())
    }

    /// How much of a scene must have been made for it to be read.
    pub fn stage(&self, names: &Names) -> Stage {
        match self.subject {
            _ if self.property.is_late() => Stage::ALL,
            Subject::World if self.can_be_set() => Stage::WORLD,
            Subject::World => Stage::BODIES,
            Subject::Bodies(family, _) => names.families[family].stage,
            _ => Stage::ALL,
        }
    }

    /// The same quantity of `this`.
    pub fn of_this(&self) -> Self {
        Self { subject: Subject::Pair(0), ..self.clone() }
    }

    /// Sets it, if it can be. One out of range makes the world's next step fail.
    pub fn set(&self, state: &mut State, pair: [Option<Other>; 2], value: f64, manner: Manner) {
        let (now, value) = (Moment { pair, ..state.now() }, value * self.unit(state));
        let ids = (self.subject.bodies(&now).to_vec(), self.subject.joints(state).to_vec());
        self.property.change(&mut state.world, (&ids.0, &ids.1), manner, &|old| {
            self.part.replaced(old, value)
        });
    }
}
