//! A step, cut wherever a rule changes the motion.
//!
//! A rule that only keeps count can fire after the fact, since the step's trajectories give any moment of it. One that
//! *intervenes* can't. So the rest of the step is tried, and the rules are [gone through](super::reaction) in order of
//! time. If one would intervene, everything is put back, and taken again only as far as that.

use carom::physics::limits::INSTANT;
use carom::{Solver, Trails, Vec2};

use super::reaction::Reaction;
use super::{Firing, Trigger};
use crate::meter;
use crate::scene::Script;
use crate::state::State;
use crate::target::Target;

/// To put a world back takes a copy of it, which is made only of one with up to so many bodies.
pub(super) const MOST_BODIES: usize = 2000;
/// The most cuts in a step, times the bodies, of which there count as being at least so many.
const WORK: [usize; 2] = [50_000, 50];
/// So many cuts in a row, each within so many seconds of the one before, are rules that never end.
const ENDLESS: (usize, f64) = (200, 1e-9);

pub(crate) struct Stepper<'a> {
    pub script: &'a Script,
    pub state: &'a mut State,
    pub earlier: &'a mut Vec<(f64, State)>,
    pub trails: &'a mut Trails,
    /// The values that the player has chosen.
    pub choices: &'a [(Target, f64)],
    /// The canvas's.
    pub size: Vec2,
}

impl Stepper<'_> {
    /// Takes the step that the world has begun, up to its end. The player sets some rules off at its start.
    pub fn step(mut self, end: f64, mut inputs: Vec<Firing>) -> carom::Result {
        let start = self.state.world.time();
        inputs.iter_mut().for_each(|firing| firing.time = start);
        if !inputs.is_empty() {
            Reaction::new(&mut self, start, inputs).run(false)?;
        }

        let is_exact = self.state.world.solver() == Solver::Exact;
        let is_sudden = |it: &super::Rule| {
            it.actions.intervenes && !matches!(it.trigger, Trigger::Input { .. })
        };
        let may_cut = is_exact && self.script.rules.iter().any(is_sudden);
        let (mut work, mut in_a_row) = (WORK[0], 0);
        while !self.state.agenda.is_halted() {
            let (from, bodies) = (self.state.world.time(), self.state.world.len());
            let fired = self.state.agenda.fired.len();
            work = work.saturating_sub(bodies.max(WORK[1]));
            let until = if is_exact {
                self.next_timer().map_or(end, |time| time.clamp(from, end))
            } else {
                end
            };
            let saved = (may_cut && bodies <= MOST_BODIES && work > 0).then(|| self.state.clone());
            if let (Some(time), Some(saved)) = (self.advance(until, saved.is_some())?, saved) {
                *self.state = saved;
                self.advance((time + INSTANT).next_up().min(until), false)?;
            }
            let (now, has_fired) = (self.state.world.time(), self.state.agenda.fired.len() > fired);
            in_a_row = if now - from < ENDLESS.1 { in_a_row + usize::from(has_fired) } else { 0 };
            if in_a_row > ENDLESS.0 {
                return Err(self.endless(None));
            }
            if now >= end {
                break;
            }
        }
        Ok(())
    }

    /// When a rule is next due to intervene at a time of its own.
    fn next_timer(&self) -> Option<f64> {
        let timers =
            self.script.rules.iter().enumerate().filter(|(_, rule)| rule.actions.intervenes);
        timers.filter_map(|(index, rule)| rule.due(index, self.state.now()).ok()?).reduce(f64::min)
    }

    /// Moves on to a time, and fires the rules on the way. In a `trial` it stops at the first that should have
    /// intervened before then, and says when.
    fn advance(&mut self, until: f64, is_trial: bool) -> carom::Result<Option<f64>> {
        let (from, known) = (self.state.world.time(), self.state.world.contacts().len());
        // What goes wrong with the motion may come after a rule that would have changed it.
        let moved = meter::advance(self.state, until);
        let hits = super::reaction::hits(&self.script.rules, self.state, known);
        // A crowd's impacts have no true times, and a short stretch would only shake it.
        let is_trial = is_trial && self.state.world.approximated() == 0;
        match Reaction::new(self, from, hits).run(is_trial) {
            Ok(Some(time)) => Ok(Some(time)),
            outcome => moved.and(outcome),
        }
    }

    /// The error of rules that set each other off for ever, which names those that have fired of late, and one that is due.
    pub(super) fn endless(&self, due: Option<usize>) -> carom::Error {
        let (rules, fired) = (&self.script.rules, &self.state.agenda.fired);
        let latest = &fired[fired.len().saturating_sub(ENDLESS.0)..];
        let guilty: Vec<_> = (0..rules.len())
            .filter(|&index| due == Some(index) || latest.iter().any(|it| it.rule == index))
            .map(|index| &rules[index])
            .collect();
        let others: Vec<String> =
            guilty[1..].iter().map(|rule| format!(" and `{}`", rule.name)).collect();
        let verb = if others.is_empty() { "sets itself" } else { "set each other" };
        let time = crate::template::brief(self.state.now().elapsed() / self.state.view.units.time);
        let problem = format!("{} {verb} off without end at {time} s", others.concat());
        self.script.placed(
            &guilty[0]
                .key
                .error(problem.trim_start(), "break the circle with `if` or `once = true`"),
        )
    }
}
