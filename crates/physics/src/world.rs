use carom_base::{Rect, Result, Vec2, gates};

use crate::body_def::BodyDef;
use crate::joining::Joints;
use crate::state::State;
use crate::store::put;
use crate::trajectory::Trajectory;
use crate::{Body, BodyId, BodyMut, BodyRef, Contact, Other, Parting, Solver, Walls};

/// Bodies, the walls around them and the forces on them. Each body carries data of type `T`.
///
/// A setter given a value out of [range](crate::limits) changes nothing, and the next
/// [`add`](Self::add) or [`step`](Self::step) returns the error.
#[derive(Clone, Debug)]
pub struct World<T = ()> {
    pub(crate) state: State,
    /// By row.
    data: Vec<Option<T>>,
    pub(crate) joints: Joints<T>,
}

/// The world as a whole.
impl<T> World<T> {
    /// An empty world with bouncing walls around `width` × `height`, and no gravity.
    pub fn new(width: f64, height: f64) -> Self {
        Self { state: State::new(), data: Vec::new(), joints: Joints::new() }
            .with_area((0, 0, width, height))
    }

    /// The world with this solver, which must be chosen before bodies are added.
    #[must_use]
    pub fn with_solver(mut self, solver: Solver) -> Self {
        let chosen = self.state.choose(solver);
        self.state.allows(chosen);
        self
    }

    /// What moves its bodies.
    #[inline]
    pub fn solver(&self) -> Solver {
        if self.state.params.solver.is_rigid() { Solver::Rigid } else { Solver::Exact }
    }

    /// The world, after [`set_area`](Self::set_area).
    #[must_use]
    pub fn with_area(mut self, area: impl Into<Rect>) -> Self {
        self.set_area(area);
        self
    }

    /// The world, after [`set_walls`](Self::set_walls).
    #[must_use]
    pub fn with_walls(mut self, walls: impl Into<Walls>) -> Self {
        self.set_walls(walls);
        self
    }

    /// The world, after [`set_gravity`](Self::set_gravity).
    #[must_use]
    pub fn with_gravity(mut self, gravity: impl Into<Vec2>) -> Self {
        self.set_gravity(gravity);
        self
    }

    /// The world, after [`set_bounce`](Self::set_bounce).
    #[must_use]
    pub fn with_bounce(mut self, bounce: f64) -> Self {
        self.set_bounce(bounce);
        self
    }

    /// The world, after [`set_friction`](Self::set_friction).
    #[must_use]
    pub fn with_friction(mut self, friction: f64) -> Self {
        self.set_friction(friction);
        self
    }

    /// The world, after [`set_wind`](Self::set_wind).
    #[must_use]
    pub fn with_wind(mut self, wind: impl Into<Vec2>) -> Self {
        self.set_wind(wind);
        self
    }

    /// The world, after [`set_attraction`](Self::set_attraction).
    #[must_use]
    pub fn with_attraction(mut self, attraction: f64) -> Self {
        self.set_attraction(attraction);
        self
    }

    /// Where the walls stand.
    pub fn area(&self) -> Rect {
        self.state.params.area
    }

    /// Moves the walls. Bodies left outside are brought just inside with their speed, and one that
    /// no longer fits is centred.
    pub fn set_area(&mut self, area: impl Into<Rect>) {
        self.state.change_params(|params| params.area = area.into());
    }

    /// What each side does.
    pub fn walls(&self) -> Walls {
        self.state.params.walls
    }

    /// Sets what each side does.
    pub fn set_walls(&mut self, walls: impl Into<Walls>) {
        gates::WRAPPING_WALLS.open();
        self.state.change_params(|params| params.walls = walls.into());
    }

    /// The acceleration that every body has.
    pub fn gravity(&self) -> Vec2 {
        self.state.params.gravity
    }

    /// Sets the acceleration that every body has, in pixels a second squared.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) {
        self.state.change_params(|params| params.gravity = gravity.into());
    }

    /// The bounce of bodies that name none.
    pub fn bounce(&self) -> f64 {
        self.state.params.bounce
    }

    /// Sets the bounce of bodies that name none, from 0 to 1. It starts at 1.
    pub fn set_bounce(&mut self, bounce: f64) {
        self.state.change_params(|params| params.bounce = bounce);
    }

    /// The friction of bodies that name none.
    pub fn friction(&self) -> f64 {
        self.state.params.friction
    }

    /// Sets the friction of bodies that name none. It starts at 0.
    pub fn set_friction(&mut self, friction: f64) {
        self.state.change_params(|params| params.friction = friction);
    }

    /// The air's velocity.
    pub fn wind(&self) -> Vec2 {
        self.state.params.wind
    }

    /// Sets the air's velocity, which acts through each body's drag.
    pub fn set_wind(&mut self, wind: impl Into<Vec2>) {
        self.state.change_params(|params| params.wind = wind.into());
    }

    /// The constant of universal gravitation.
    pub fn attraction(&self) -> f64 {
        self.state.params.attraction
    }

    /// Sets G: all bodies, fixed ones too, then pull each other with a force G · m₁ · m₂ / r².
    pub fn set_attraction(&mut self, attraction: f64) {
        gates::ATTRACTION.open();
        self.state.change_params(|params| params.attraction = attraction);
    }
}

/// Its bodies.
impl<T> World<T> {
    /// Adds a body, or says which of its values is wrong.
    pub fn add(&mut self, body: Body<T>) -> Result<BodyId> {
        let position = body.position.unwrap_or(self.area().center());
        let turns = body.turns.unwrap_or(self.solver().is_rigid());
        let def = BodyDef {
            turns,
            turns_unsaid: body.turns.is_none(),
            #[cfg(feature = "smooth")]
            law: body.force.map(|it| self.state.force_law([&it[0], &it[1]])).transpose()?,
            ..body.def
        };
        let (id, row) = self.state.add(def, Trajectory { position, ..body.trajectory })?;
        put(&mut self.data, row, Some(body.data));
        Ok(id)
    }

    /// Removes a body, with its joints, and gives back its data. Removing it again does nothing.
    pub fn remove(&mut self, id: BodyId) -> Option<T> {
        let row = self.state.store.row(id)?;
        self.unjoin_body(id);
        self.state.remove(row);
        self.data[row].take()
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.state.store.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The body, unless it was removed.
    #[inline]
    pub fn get(&self, id: BodyId) -> Option<BodyRef<'_, T>> {
        self.state.store.row(id).map(|row| self.in_row(row))
    }

    /// The body to change, unless it was removed.
    pub fn get_mut(&mut self, id: BodyId) -> Option<BodyMut<'_, T>> {
        let row = self.state.store.row(id)?;
        Some(BodyMut { state: &mut self.state, row, data: self.data[row].as_mut()? })
    }

    /// The body.
    ///
    /// # Panics
    /// If it was removed, as indexing past the end of a `Vec` does. [`get`](Self::get) doesn't.
    #[inline]
    #[track_caller]
    pub fn body(&self, id: BodyId) -> BodyRef<'_, T> {
        self.get(id).expect("the body was removed from this world")
    }

    /// The body to change.
    ///
    /// # Panics
    /// If it was removed. [`get_mut`](Self::get_mut) doesn't.
    #[track_caller]
    pub fn body_mut(&mut self, id: BodyId) -> BodyMut<'_, T> {
        self.get_mut(id).expect("the body was removed from this world")
    }

    /// Every body by rising layer, and within a layer in the order they were added.
    pub fn bodies(&self) -> impl DoubleEndedIterator<Item = BodyRef<'_, T>> + ExactSizeIterator {
        self.state.store.order().iter().map(|&row| self.in_row(row as usize))
    }

    #[inline]
    fn in_row(&self, row: usize) -> BodyRef<'_, T> {
        let data = self.data[row].as_ref().expect("only rows in use are passed around");
        BodyRef::new(&self.state, row, data)
    }
}

/// Its time.
impl<T> World<T> {
    /// Moves everything on by `seconds`.
    pub fn step(&mut self, seconds: f64) -> Result {
        self.step_from(self.time(), seconds)
    }

    /// Sets the clock to `start`, and then steps. This keeps a world that is made late, or that sits
    /// out some steps, on the clock of the game around it.
    pub fn step_from(&mut self, start: f64, seconds: f64) -> Result {
        self.begin_step(start, seconds)?;
        self.state.advance_to(f64::INFINITY)
    }

    /// Begins a step as [`step_from`](Self::step_from) does, but leaves the moving to
    /// [`advance_to`](Self::advance_to). The world can so be changed at any time within it.
    pub fn begin_step(&mut self, start: f64, seconds: f64) -> Result {
        self.state.begin_step(start, seconds, &mut |a, b| self.data.swap(a, b))
    }

    /// Moves on to a time within the step that has begun, or to its end if that is earlier. Its
    /// [contacts](Self::contacts) add up, and [`at`](BodyRef::at) reaches back to its start. A force or a move
    /// that is for one step lasts until it ends.
    pub fn advance_to(&mut self, time: f64) -> Result {
        self.state.advance_to(time)
    }

    /// Gives at once the error of a change that was refused, which the next step would otherwise give.
    pub fn check(&mut self) -> Result {
        self.state.refused()
    }

    /// The time at the end of the latest step, in seconds.
    pub fn time(&self) -> f64 {
        self.state.time
    }

    /// The latest step's impacts, in order of time.
    pub fn contacts(&self) -> &[Contact] {
        &self.state.contacts
    }

    /// What this body met in the latest step, in order of time. The list is its own, so the world may be
    /// changed while it is gone through.
    pub fn met(&self, id: BodyId) -> Vec<Other> {
        self.contacts().iter().filter_map(|contact| contact.partner_of(id)).collect()
    }

    /// The latest step's impacts between a body of the first group and one of the second, in order of time, with those
    /// two in that order and the normal from the first. Bodies that have been removed are left out. The list is its
    /// own, so the world may be changed while it is gone through.
    pub fn contacts_between(&self, first: u32, second: u32) -> Vec<(BodyId, BodyId, Contact)> {
        self.state.contacts_between([first, second])
    }

    /// The lasting contacts that ended in the latest step, or through changes made before it.
    pub fn partings(&self) -> &[Parting] {
        &self.state.partings
    }

    /// A digest of the time and of every body's id and motion. Two runs that agree have the same one,
    /// on any platform.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }

    /// How many bodies had more impacts in the latest step than its budget allows. They waited in
    /// place for the rest of it, so they lost time but neither energy nor containment.
    pub fn stalled(&self) -> usize {
        self.state.stalled
    }

    /// How often in the latest step the exact solver could only approximate a body's motion.
    /// [`approximation`](Self::approximation) says why.
    pub fn approximated(&self) -> usize {
        self.state.approximated
    }

    /// Why the latest step was [approximated](Self::approximated), if it was, in words that can follow "because".
    pub fn approximation(&self) -> Option<&'static str> {
        let reason =
            "bodies were in a crowd or a jam, slid over a curve, or were carried by a swept body";
        #[cfg(feature = "smooth")]
        let reason = self.state.series.reason.unwrap_or(reason);
        (self.state.approximated > 0).then_some(reason)
    }
}

/// A world as it was at the end of a step.
#[derive(Clone, Debug)]
pub struct Snapshot<T = ()>(World<T>);

impl<T: Clone> World<T> {
    /// Everything about the world, down to the forces in its contacts.
    pub fn snapshot(&self) -> Snapshot<T> {
        Snapshot(self.clone())
    }

    /// Goes back to a snapshot. The same calls then give the same run, to the bit, and the same ids.
    pub fn restore(&mut self, snapshot: &Snapshot<T>) {
        self.clone_from(&snapshot.0);
    }
}
