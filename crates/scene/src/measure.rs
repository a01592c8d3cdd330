//! What a command or a page can ask of a scene. Times are in seconds of play, and within its latest step.

use carom::{BodyId, Contact, Other};

use crate::diagnostic::{Diagnostic, Key};
use crate::formula::{Formula, Use};
use crate::meter;
use crate::names::Name;
use crate::scene::Scene;
use crate::show::Staging;
use crate::state::State;
use crate::target::Target;

#[doc(hidden)]
impl Scene {
    /// Its bodies, in the order that they were made.
    pub fn bodies(&self) -> impl Iterator<Item = (Name<'_>, BodyId)> {
        named(&self.run.state)
    }

    /// Those that aren't fixed, each with its x, y, vx, vy and angle in the scene's own units.
    pub fn motion(&self, time: f64) -> impl Iterator<Item = (Name<'_>, [f64; 5])> {
        let moment = self.run.at(time);
        let [length, speed] = ["x", "vx"].map(|word| moment.state.view.units.of(word));
        named(moment.state).filter_map(move |(name, id)| {
            let body =
                Some(moment.world.body(id).at(moment.time)).filter(|body| !body.is_fixed())?;
            let (at, velocity) = (body.position() / length, body.velocity() / speed);
            Some((name, [at.x, at.y, velocity.x, velocity.y, body.angle().to_degrees()]))
        })
    }

    /// The latest step's contacts, with their points and impulses in the scene's own units.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        let [length, impulse] = ["x", "impulse"].map(|word| self.run.state.view.units.of(word));
        self.world().contacts().iter().copied().filter(|_| !self.run.is_idle).map(
            move |mut contact| {
                (contact.point, contact.impulse) =
                    (contact.point / length, contact.impulse / impulse);
                contact
            },
        )
    }

    /// The name of one of its bodies, or of one that was removed in the latest step.
    pub fn name(&self, id: BodyId) -> Option<Name<'_>> {
        Some(self.run.state.names.of(self.run.state.roster.former_member(id)?))
    }

    /// The name of a body, or for a wall, its side of the picture: `wall.top`.
    pub fn name_of(&self, other: Other) -> String {
        match other {
            Other::Body(id) => self.name(id).map(|name| name.to_string()).unwrap_or_default(),
            Other::Wall(side) => format!("wall.{}", self.run.state.view.side(side)),
        }
    }

    /// Whether its shots slow or stop the action, so that its world falls behind its host.
    pub fn changes_pace(&self) -> bool {
        self.script.staging.as_ref().is_some_and(Staging::changes_pace)
    }

    /// The world's seconds to one of play.
    pub fn speed(&self) -> f64 {
        self.run.state.view.units.time.recip()
    }

    /// Compiles a formula from outside the file, which its errors call `name`. Their spans are in its own text.
    pub fn formula(&mut self, name: &str, text: &str) -> Result<Formula, Diagnostic> {
        let (key, state) =
            (Key { path: name.to_owned(), span: 0..text.len() }, &mut self.run.state);
        let formula =
            Formula::compile(text, &key, text, state, Use::Acting(0)).map_err(|it| *it)?;
        formula.metered().try_for_each(|it| meter::watch(state, it, &key)).map_err(|it| *it)?;
        Ok(formula)
    }

    /// A formula's value, or `None` if it is of a body that isn't there.
    pub fn value(&self, formula: &Formula, time: f64) -> carom::Result<Option<f64>> {
        let moment = self.run.at(time);
        let value = formula.finite(moment).map(Some);
        value.or_else(
            |error| if formula.lacks_body(moment) { Ok(None) } else { Err((*error).into()) },
        )
    }

    /// The same as [`formula`](Self::formula), for one whose [first time](Self::first_time) is wanted.
    pub fn condition(&mut self, name: &str, text: &str) -> Result<Formula, Diagnostic> {
        self.formula(name, text)
            .inspect(|it| self.run.state.meters.has_condition |= it.reads_bodies())
    }

    /// The first time from this one on at which a condition holds, given that it didn't before.
    pub fn first_time(&self, formula: &Formula, from: f64) -> carom::Result<Option<f64>> {
        let rise =
            formula.first_rise((from, Some(false)), &self.run.state, &|time| self.run.at(time));
        let time = if rise.holds[0] { Some(from) } else { rise.time };
        time.map_or(Ok(false), |time| formula.holds(self.run.at(time))).map_err(|it| *it)?;
        Ok(time)
    }

    /// Refuses a name or a value that an [`Event::Set`](carom::Event::Set) couldn't have.
    pub fn check_setting(&self, name: &str, value: f64) -> carom::Result {
        self.target(name, value).map(drop)
    }

    pub(crate) fn target(&self, name: &str, value: f64) -> carom::Result<Target> {
        let key = Key { path: "set".to_owned(), span: 0..0 };
        let target = Target::find(name, &key, &self.run.state, 0).map_err(|it| *it)?;
        if !value.is_finite() {
            return Err(carom::Error::new(format_args!("`{name}` can't be set to {value}")));
        }
        target.try_value(&self.run.state, value).map(|()| target)
    }

    /// The rules that fired in the latest step, in order: each one's name, its time, and its `this` and `other`.
    pub fn fired(&self) -> impl Iterator<Item = (&str, f64, [Option<Other>; 2])> {
        self.run
            .state
            .agenda
            .fired
            .iter()
            .filter(|_| !self.run.is_idle)
            .map(|it| (&*self.script.rules[it.rule].name, it.time, it.pair))
    }

    /// When a rule stopped it, if one has.
    pub fn stopped(&self) -> Option<f64> {
        let agenda = &self.run.state.agenda;
        (agenda.is_stopped && !agenda.restarts).then(|| self.world().time())
    }

    /// Why the latest step was only approximate, if it was, in words that can follow "because".
    pub fn approximation(&self) -> Option<&'static str> {
        self.world().approximation().or(self.run.state.agenda.doubt)
    }
}

fn named(state: &State) -> impl Iterator<Item = (Name<'_>, BodyId)> {
    state.roster.all().map(|(id, member)| (state.names.of(member), id))
}
