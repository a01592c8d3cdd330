//! Reading the forces of contacts and joints, at any moment.

use carom_base::Vec2;

use crate::body_def::BodyType;
use crate::smooth::Cause;
use crate::stretches::Stretch;
use crate::view::ROUNDING;
use crate::{BodyRef, JointKind, JointRef, Other};

impl<T> BodyRef<'_, T> {
    /// The sum of the normal forces with which its lasting contacts and its axis push it. It is zero for a body that
    /// is fixed or driven, and under the rigid solver.
    pub fn normal_force(&self) -> Vec2 {
        self.force(Cause::Normal)
    }

    /// The same for the friction of its contacts.
    pub fn friction_force(&self) -> Vec2 {
        self.force(Cause::Friction)
    }

    fn is_free(&self) -> bool {
        self.def().body_type == BodyType::Dynamic && !self.is_paused()
    }

    /// Whether this is a moment whose forces have changed since a step last found them.
    pub(crate) fn is_unsolved(&self) -> bool {
        self.state.series.edited && self.clock + ROUNDING > self.state.now && self.is_free()
    }

    /// What each body or wall that it lies against does to it: the normal force, and the friction. One that touches
    /// it at two points may be listed twice.
    pub fn contact_forces(&self) -> Vec<(Other, Vec2, Vec2)> {
        self.read_forces(Stretch::contact_forces)
    }

    pub(crate) fn force(&self, cause: Cause) -> Vec2 {
        self.read_forces(|stretch, clock| stretch.force(cause, clock))
    }

    fn read_forces<V: Default>(&self, read: impl Fn(&Stretch, f64) -> V) -> V {
        let (state, clock) = (self.state, self.clock);
        let known =
            state.series.stretches.find(|| self.id().slot(), (clock + ROUNDING).min(state.now));
        match known.filter(|_| !self.is_unsolved()) {
            _ if !self.is_free() => V::default(),
            Some(stretch) => read(stretch, clock),
            None => state.preview(self.id(), clock).map(|it| read(&it, clock)).unwrap_or_default(),
        }
    }

    /// The velocity of one of its points.
    fn velocity_at(&self, point: Vec2) -> Vec2 {
        let pivot = if self.def().turns && self.is_free() {
            self.center_of_mass()
        } else {
            self.position()
        };
        self.velocity() + (point - pivot).perpendicular() * self.spin().to_radians()
    }
}

impl<T> JointRef<'_, T> {
    /// Its force on each of its two bodies. Under the rigid solver only a spring's are known, and others are zero.
    pub fn forces(&self) -> [Vec2; 2] {
        if self.kind() != JointKind::Pin && (self.span() > 0.0 || self.kind() == JointKind::Spring)
        {
            let tension = self.tension();
            return self.directions().map(|direction| direction * tension);
        }
        let [first, second] = self.bodies().map(|body| body.force(Cause::Joint(self.id())));
        if self.bodies()[0].is_free() { [first, -first] } else { [-second, second] }
    }

    /// How hard it pulls, which is negative where a rod or a spring pushes. A pin gives the size of its force.
    pub fn tension(&self) -> f64 {
        let (bodies, ends, directions) = (self.bodies(), self.ends(), self.directions());
        let end = usize::from(!bodies[0].is_free());
        match self.kind() {
            JointKind::Spring => {
                let rate = (bodies[1].velocity_at(ends[1]) - bodies[0].velocity_at(ends[0]))
                    .dot(directions[0]);
                self.stiffness() * (self.span() - self.length()) + self.damping() * rate
            }
            JointKind::Pin => bodies[end].force(Cause::Joint(self.id())).length(),
            _ => bodies[end].force(Cause::Joint(self.id())).dot(directions[end]),
        }
    }

    /// Which way it pulls each body.
    fn directions(&self) -> [Vec2; 2] {
        let [from, to] = self.ends();
        let [first, second] = self.over().unwrap_or([to, from]);
        [(first - from).unit(), (second - to).unit()]
    }
}
