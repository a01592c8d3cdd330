//! A world's joints.

use carom_base::{Angle, Error, Result, Vec2};

use crate::joint::JointDef;
use crate::state::State;
use crate::{BodyId, BodyRef, Joint, JointId, JointKind, World};

#[derive(Clone, Debug)]
pub(crate) struct Joints<T> {
    /// In the order of their ids.
    all: Vec<(JointId, Joint<T>)>,
    made: u64,
}

impl<T> Joints<T> {
    pub fn new() -> Self {
        Self { all: Vec::new(), made: 0 }
    }

    fn place(&self, id: JointId) -> Option<usize> {
        self.all.binary_search_by_key(&id, |(id, _)| *id).ok()
    }
}

impl State {
    #[cfg_attr(not(feature = "smooth"), allow(unused_variables))]
    fn unjoin(&mut self, id: JointId, def: &JointDef) {
        self.engine.unjoin(id);
        #[cfg(feature = "smooth")]
        self.attach(def, false);
    }

    /// Tells a joint's bodies that the exact solver is to hold them by it, or no longer is.
    #[cfg(feature = "smooth")]
    fn attach(&mut self, joint: &JointDef, holds: bool) {
        if self.params.solver.is_rigid() {
            return;
        }
        self.ready_for_joints();
        self.series.note_edit();
        for id in joint.bodies {
            let Some(row) = self.store.row(id) else { continue };
            let def = &mut self.store.records[row].def;
            let before = (def.joints > 0, def.turns);
            def.joints = if holds { def.joints + 1 } else { def.joints - 1 };
            def.turns |= def.turns_unsaid && joint.kind == JointKind::Pin;
            if before != (def.joints > 0, def.turns) {
                self.place(row, self.motion(row));
            }
        }
    }
}

/// Its joints.
impl<T> World<T> {
    /// Joins two bodies as they stand, or says what is wrong.
    pub fn join(&mut self, joint: Joint<T>) -> Result<JointId> {
        self.state.refused()?;
        joint.def.check()?;
        let [Some(first), Some(second)] = joint.def.bodies.map(|id| self.get(id)) else {
            return Err(Error::new("a joint names a body that was removed"));
        };
        let (id, def) = (JointId(self.joints.made), joint.def.fitted([first, second])?);
        #[cfg(feature = "smooth")]
        self.state.attach(&def, true);
        self.state.engine.join(id, &def)?;
        self.joints.made += 1;
        self.joints.all.push((id, Joint { def, ..joint }));
        Ok(id)
    }

    /// Removes a joint and gives back its data. Removing it again does nothing.
    pub fn unjoin(&mut self, id: JointId) -> Option<T> {
        let (_, joint) = self.joints.all.remove(self.joints.place(id)?);
        self.state.unjoin(id, &joint.def);
        Some(joint.data)
    }

    pub(crate) fn unjoin_body(&mut self, body: BodyId) {
        let held = |(_, joint): &mut (_, Joint<T>)| joint.def.bodies.contains(&body);
        self.joints
            .all
            .extract_if(.., held)
            .for_each(|(id, joint)| self.state.unjoin(id, &joint.def));
    }

    /// The joint, unless it was removed.
    pub fn joint(&self, id: JointId) -> Option<JointRef<'_, T>> {
        Some(self.show(&self.joints.all[self.joints.place(id)?]))
    }

    /// The joint to change, unless it was removed.
    pub fn joint_mut(&mut self, id: JointId) -> Option<JointMut<'_, T>> {
        let place = self.joints.place(id)?;
        Some(JointMut { state: &mut self.state, id, joint: &mut self.joints.all[place].1 })
    }

    /// Every joint, in the order they were made.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_, T>> {
        // There are none without the feature, and saying so keeps their drawing out of a web build.
        let all = if cfg!(feature = "smooth") { &self.joints.all[..] } else { &[] };
        all.iter().map(|entry| self.show(entry))
    }

    fn show<'a>(&'a self, (id, joint): &'a (JointId, Joint<T>)) -> JointRef<'a, T> {
        JointRef { id: *id, joint, bodies: joint.def.bodies.map(|id| self.body(id)) }
    }
}

/// A joint as it is at one moment: the end of the latest step, unless [`at`](Self::at) names another.
#[derive(Debug)]
pub struct JointRef<'a, T = ()> {
    id: JointId,
    joint: &'a Joint<T>,
    bodies: [BodyRef<'a, T>; 2],
}

impl<'a, T> JointRef<'a, T> {
    /// The joint as it was at `time` within the latest step.
    pub fn at(self, time: f64) -> Self {
        Self { bodies: self.bodies.map(|body| body.at(time)), ..self }
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.id
    }

    /// Its kind.
    pub fn kind(&self) -> JointKind {
        self.joint.def.kind
    }

    /// The two that it joins.
    pub fn bodies(&self) -> [BodyRef<'a, T>; 2] {
        self.bodies
    }

    /// Where it holds each of them.
    pub fn ends(&self) -> [Vec2; 2] {
        self.joint.def.ends(self.bodies)
    }

    /// Its length when it is neither stretched nor slack, which is 0 for a pin.
    pub fn length(&self) -> f64 {
        self.joint.def.length.unwrap_or(0.0)
    }

    /// The length that it spans now, which for a pulley is the whole way over it.
    pub fn span(&self) -> f64 {
        self.joint.def.span(self.ends())
    }

    /// The two points that a pulley's rope runs over.
    pub fn over(&self) -> Option<[Vec2; 2]> {
        self.joint.def.over
    }

    /// A spring's stiffness, which is 0 for any other kind.
    pub fn stiffness(&self) -> f64 {
        self.joint.def.stiffness.unwrap_or(0.0)
    }

    /// A spring's damping, which is 0 for any other kind.
    pub fn damping(&self) -> f64 {
        self.joint.def.damping.unwrap_or(0.0)
    }

    /// The spin of a pin's motor, if it has one.
    pub fn motor(&self) -> Option<Angle> {
        self.joint.def.motor
    }

    /// The energy that a spring holds, which is 0 for any other kind.
    pub fn potential_energy(&self) -> f64 {
        let [from, to] = self.ends();
        let stretch = (to - from).length() - self.length();
        self.joint.def.stiffness.unwrap_or(0.0) * stretch * stretch / 2.0
    }

    /// The data that it carries.
    pub fn data(&self) -> &'a T {
        &self.joint.data
    }
}

/// Changes a joint. A wrong value changes nothing, and the world's next step returns the error.
#[derive(Debug)]
pub struct JointMut<'a, T = ()> {
    state: &'a mut State,
    id: JointId,
    joint: &'a mut Joint<T>,
}

impl<T> JointMut<'_, T> {
    fn change_to(&mut self, def: JointDef) -> &mut Self {
        let changed = def.check().and_then(|()| self.state.engine.join(self.id, &def));
        if self.state.allows(changed) {
            self.joint.def = def;
            #[cfg(feature = "smooth")]
            self.state.series.note_edit();
        }
        self
    }

    /// Sets the length of a rod, a rope or a spring.
    pub fn set_length(&mut self, length: f64) -> &mut Self {
        self.change_to(JointDef { length: Some(length), ..self.joint.def })
    }

    /// Sets a spring's stiffness.
    pub fn set_stiffness(&mut self, stiffness: f64) -> &mut Self {
        self.change_to(JointDef { stiffness: Some(stiffness), ..self.joint.def })
    }

    /// Sets a spring's damping.
    pub fn set_damping(&mut self, damping: f64) -> &mut Self {
        self.change_to(JointDef { damping: Some(damping), ..self.joint.def })
    }

    /// Sets the spin of a pin's motor, or with `None` lets the pin turn freely.
    pub fn set_motor(&mut self, spin: impl Into<Option<Angle>>) -> &mut Self {
        self.change_to(JointDef { motor: spin.into(), ..self.joint.def })
    }

    /// Gives at once the error of a change that was refused, which the next step would otherwise give.
    pub fn check(&mut self) -> Result {
        self.state.refused()
    }

    /// The data that it carries.
    pub fn data_mut(&mut self) -> &mut T {
        &mut self.joint.data
    }
}
