use carom_base::Vec2;
use carom_game::{Look, World};
use carom_physics::BodyRef;

/// What an [`Arrow`](crate::Arrow) shows. Under the rigid solver, only velocity, acceleration, weight, drag, net force and a spring's
/// tension are known. Without the cargo feature `smooth`, drag and tension aren't either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// v, in green.
    Velocity,
    /// a, in orange.
    Acceleration,
    /// mg, in purple.
    Weight,
    /// N, in cyan: one arrow for each thing that it lies against.
    Normal,
    /// f, in red: likewise.
    Friction,
    /// T, in blue: one for each joint that holds it.
    Tension,
    /// D, in grey: the air's resistance.
    Drag,
    /// F, in orange: all other forces, such as its own law, attraction and fields.
    Applied,
    /// ΣF, in ink: the sum of them all.
    Net,
}

/// Vectors, each with the point that it acts at.
type Values = Vec<(Vec2, Vec2)>;

impl Quantity {
    /// Those of a body at its moment, which is at `time`.
    pub(super) fn values(self, world: &World, body: BodyRef<'_, Look>, time: f64) -> Values {
        let value = match self {
            Self::Velocity => body.velocity(),
            Self::Acceleration => body.acceleration(),
            Self::Weight => world.gravity() * body.mass(),
            Self::Net => body.acceleration() * body.mass(),
            _ => return self.forces(world, body, time),
        };
        vec![(body.center_of_mass(), value)]
    }

    #[cfg(not(feature = "smooth"))]
    fn forces(self, _: &World, _: BodyRef<'_, Look>, _: f64) -> Values {
        Vec::new()
    }

    #[cfg(feature = "smooth")]
    fn forces(self, world: &World, body: BodyRef<'_, Look>, time: f64) -> Values {
        let is_solved = world.solver() == carom_physics::Solver::Exact
            && !(body.is_paused() || body.is_fixed() || body.is_driven());
        let forces = match self {
            Self::Tension => {
                let pull = |joint: carom_physics::JointRef<'_, Look>| {
                    let end = joint.bodies().iter().position(|it| it.id() == body.id())?;
                    let joint = joint.at(time);
                    Some((joint.ends()[end], joint.forces()[end]))
                };
                return world.joints().filter_map(pull).collect();
            }
            Self::Normal => by_contact(body, body.normal_force(), |normal, _| normal),
            Self::Friction => by_contact(body, body.friction_force(), |_, friction| friction),
            Self::Drag => {
                let air = world.wind() - body.velocity();
                vec![air * (body.mass() * (body.drag() + body.quadratic_drag() * air.length()))]
            }
            Self::Applied if is_solved => {
                let named = [Self::Weight, Self::Normal, Self::Friction, Self::Tension, Self::Drag];
                let named = named.into_iter().flat_map(|it| it.values(world, body, time));
                vec![named.fold(body.acceleration() * body.mass(), |rest, (_, force)| rest - force)]
            }
            _ => Vec::new(),
        };
        forces.into_iter().map(|force| (body.center_of_mass(), force)).collect()
    }
}

/// A whole force as the part from each thing that a body lies against, and then what is left, which is its axis's.
#[cfg(feature = "smooth")]
fn by_contact(body: BodyRef<'_, Look>, whole: Vec2, pick: fn(Vec2, Vec2) -> Vec2) -> Vec<Vec2> {
    let (mut parts, mut rest): (Vec<(_, Vec2)>, _) = (Vec::new(), whole);
    for (other, normal, friction) in body.contact_forces() {
        let force = pick(normal, friction);
        rest -= force;
        match parts.iter_mut().find(|known| known.0 == other) {
            Some(known) => known.1 += force,
            None => parts.push((other, force)),
        }
    }
    parts.into_iter().map(|it| it.1).chain([rest]).collect()
}
