//! Fires the rules that fall in a stretch of motion which the world has just been through: by time, and at one instant
//! in file order.

use std::collections::BinaryHeap;

use carom::physics::limits::INSTANT;
use carom::{BodyId, Other, Solver};

use super::agenda::{Firing, Memory};
use super::stepper::MOST_BODIES;
use super::{Rule, Stepper, Trigger};
use crate::diagnostic::Result;
use crate::meter::is_hit;
use crate::state::{Moment, ROUNDING, State};

/// The most times that timers may fire at one instant, and conditions in one stretch.
const MOST_FIRINGS: usize = 10_000;

const LATE: &str =
    "rules changed the world at a step's end, since it is too large or too busy to stop for them";
const UNSURE: &str = "a rule's condition changes too quickly to follow";

/// The firings of `hit` for the world's contacts, past the first so many.
pub(super) fn hits(rules: &[Rule], state: &State, known: usize) -> Vec<Firing> {
    let (mut all, mut contacts) = (Vec::new(), &state.world.contacts()[known..]);
    let wanted: Vec<_> = rules
        .iter()
        .enumerate()
        .filter_map(|(index, rule)| match rule.trigger {
            Trigger::Hit(first, second) => Some((index, first, second)),
            _ => None,
        })
        .collect();
    while let Some(time) = contacts.first().map(|first| first.time).filter(|_| !wanted.is_empty()) {
        let instant;
        (instant, contacts) = contacts
            .split_at(contacts.iter().take_while(|it| it.time <= time + INSTANT / 2.0).count());
        for &(rule, first, second) in &wanted {
            for contact in instant {
                let fits = |[this, other]: &[Other; 2]| {
                    first.includes(*this, state)
                        && second.is_none_or(|it| it.includes(*other, state))
                };
                let pair =
                    [[Other::Body(contact.a), contact.b], [contact.b, Other::Body(contact.a)]]
                        .into_iter()
                        .find(fits);
                let time = instant[instant.len() - 1].time;
                all.extend(pair.filter(|_| is_hit(contact, state)).map(|pair| Firing {
                    time,
                    rule,
                    pair: pair.map(Some),
                }));
            }
        }
    }
    all
}

pub(super) struct Reaction<'a, 'b> {
    stepper: &'a mut Stepper<'b>,
    /// How far it has got, and where the stretch ends.
    now: f64,
    end: f64,
    /// The firings that are known from the start, in order.
    given: std::iter::Peekable<std::vec::IntoIter<Firing>>,
    /// Each rule with a condition or a timer: its place, when it is next due, and whether the condition holds at the end.
    watched: Vec<(usize, Option<f64>, Option<bool>)>,
    /// The bodies that are out of play and still in the world, and the firing that took each out.
    leaving: Vec<BodyId>,
    removers: Vec<Firing>,
}

impl<'a, 'b> Reaction<'a, 'b> {
    pub fn new(stepper: &'a mut Stepper<'b>, from: f64, given: Vec<Firing>) -> Self {
        let is_watched = |&index: &usize| {
            matches!(
                stepper.script.rules[index].trigger,
                Trigger::When(_) | Trigger::At(_) | Trigger::Every(_)
            )
        };
        let watched = (0..stepper.script.rules.len())
            .filter(is_watched)
            .map(|index| (index, None, None))
            .collect();
        let (end, given) = (stepper.state.world.time(), given.into_iter().peekable());
        Self { stepper, now: from, end, given, watched, leaving: Vec::new(), removers: Vec::new() }
    }

    /// In a `trial`, it stops at a rule that should have intervened before the end, and says when.
    pub fn run(mut self, is_trial: bool) -> carom::Result<Option<f64>> {
        let script = self.stepper.script;
        let placed = |diagnostic: Box<_>| script.placed(&diagnostic);
        (0..self.watched.len()).try_for_each(|place| self.look_ahead(place)).map_err(placed)?;
        let (mut at_once, mut conditions) = (0, 0);
        while let Some((firing, place)) = self.next() {
            let is_condition = matches!(script.rules[firing.rule].trigger, Trigger::When(_));
            at_once = if firing.time > self.now + ROUNDING {
                0
            } else {
                at_once + usize::from(place.is_some())
            };
            conditions += usize::from(is_condition);
            if at_once.max(conditions) > MOST_FIRINGS {
                return Err(self.stepper.endless(Some(firing.rule)));
            }
            self.now = self.now.max(firing.time);
            let (rule, is_early) = (
                &script.rules[firing.rule],
                (self.now + 2.0 * INSTANT).next_up().next_up() < self.end,
            );
            place.into_iter().try_for_each(|place| self.take_note(place)).map_err(placed)?;
            if self.is_allowed(firing).map_err(placed)? {
                if rule.actions.intervenes && is_early && is_trial {
                    return Ok(Some(self.now));
                }
                self.fire(firing, is_early).map_err(placed)?;
            }
            place.into_iter().try_for_each(|place| self.look_ahead(place)).map_err(placed)?;
        }
        let state = &mut *self.stepper.state;
        for (index, _, holds) in self.watched {
            state.agenda.memories[index].held = holds;
        }
        if !self.leaving.is_empty() {
            let leaving = BinaryHeap::from(self.leaving).into_sorted_vec();
            state.meters.tallies.forget(&leaving);
            leaving.into_iter().for_each(|id| _ = state.world.remove(id));
        }
        Ok(None)
    }

    /// The next firing, with its rule's place among the watched if it has one.
    fn next(&mut self) -> Option<(Firing, Option<usize>)> {
        let mut first = self.given.peek().map(|&firing| (firing, None));
        for (place, &(rule, due, _)) in self.watched.iter().enumerate() {
            let Some(time) = due else { continue };
            let is_before = |(other, _): &(Firing, _)| {
                let (own, theirs) = (time.max(self.now), other.time.max(self.now));
                if (own - theirs).abs() <= 2.0 * ROUNDING {
                    rule < other.rule
                } else {
                    own < theirs
                }
            };
            if first.as_ref().is_none_or(is_before) {
                first = Some((Firing { time, rule, pair: [None; 2] }, Some(place)));
            }
        }
        self.given.next_if(|_| matches!(first, Some((_, None))));
        first
    }

    /// Finds when a watched rule is next due.
    fn look_ahead(&mut self, place: usize) -> Result {
        let (index, state) = (self.watched[place].0, &mut *self.stepper.state);
        let (rule, memory) = (&self.stepper.script.rules[index], state.agenda.memories[index]);
        let Trigger::When(condition) = &rule.trigger else {
            let due = rule
                .due(index, state.at(self.now))?
                .filter(|&time| time <= self.end + ROUNDING * self.end.max(1.0));
            self.watched[place].1 = due.map(|time| time.min(self.end));
            return Ok(());
        };
        if memory.is_spent {
            return Ok(());
        }
        let rise = condition.first_rise((self.now, memory.held), state, &|time| state.at(time));
        if rise.holds[0] && memory.held != Some(true) {
            condition.holds(state.at(self.now))?;
        }
        let has_risen = rise.holds[0] && memory.held == Some(false);
        self.watched[place] =
            (index, if has_risen { Some(self.now) } else { rise.time }, Some(rise.holds[1]));
        state.agenda.doubt = state.agenda.doubt.or((!rise.is_sure).then_some(UNSURE));
        Ok(())
    }

    /// Remembers that a watched rule's time has come, whether or not its `if` lets it fire.
    fn take_note(&mut self, place: usize) -> Result {
        let (index, state) = (self.watched[place].0, &mut *self.stepper.state);
        let (rule, now) = (&self.stepper.script.rules[index], state.at(self.now));
        let memory = match &rule.trigger {
            Trigger::When(condition) => {
                Some(Memory { held: Some(condition.holds(now)?), ..state.agenda.memories[index] })
            }
            _ => rule.timer(index, now)?,
        };
        state.agenda.memories[index] = memory.unwrap_or(state.agenda.memories[index]);
        self.watched[place].1 = None;
        Ok(())
    }

    fn is_allowed(&self, firing: Firing) -> Result<bool> {
        let (state, rule) = (&*self.stepper.state, &self.stepper.script.rules[firing.rule]);
        // What has been removed still has its other rules of the same instant, but meets nothing more.
        let is_gone = |other: &Other| {
            let Other::Body(id) = other else { return false };
            let remover =
                || self.leaving.iter().position(|it| it == id).map(|place| self.removers[place]);
            !self.leaving.is_empty()
                && state.roster.member(*id).is_none()
                && remover()
                    .is_none_or(|it| it.rule == firing.rule || it.time + INSTANT < firing.time)
        };
        if state.agenda.memories[firing.rule].is_spent || firing.pair.iter().flatten().any(is_gone)
        {
            return Ok(false);
        }
        rule.condition
            .as_ref()
            .map_or(Ok(true), |it| it.holds(Moment { pair: firing.pair, ..state.at(self.now) }))
    }

    fn fire(&mut self, firing: Firing, is_early: bool) -> Result {
        let rules = &self.stepper.script.rules;
        let (rule, Stepper { state, earlier, .. }) = (&rules[firing.rule], &mut *self.stepper);
        if rule.actions.intervenes {
            if is_early && state.world.solver() == Solver::Exact {
                state.agenda.doubt = Some(LATE);
            }
            if state.world.len() <= MOST_BODIES
                && earlier.last().is_none_or(|last| last.0 < self.end)
            {
                earlier.push((self.end, state.clone()));
            }
            self.now = if is_early { self.now } else { self.end };
        }
        // Each rule that it may bear on is brought up to now, and looked at again afterwards, unless it is due already.
        let is_affected = |&place: &usize| {
            let (index, due, _) = self.watched[place];
            index != firing.rule
                && due.is_none_or(|due| due > self.now + 2.0 * ROUNDING)
                && rules[index].depends_on(rule)
        };
        let affected: Vec<usize> = (0..self.watched.len()).filter(is_affected).collect();
        for index in affected.iter().map(|&place| self.watched[place].0) {
            if let Trigger::When(condition) = &rules[index].trigger
                && !state.agenda.memories[index].is_spent
            {
                state.agenda.memories[index].held = Some(condition.holds(state.at(self.now))?);
            }
        }
        state.agenda.memories[firing.rule].is_spent = rule.once;
        state.agenda.fired.push(firing);
        let time = if rule.actions.intervenes { self.end } else { self.now };
        rule.actions.apply(self.stepper, time, firing.pair, &mut self.leaving)?;
        self.removers.resize(self.leaving.len(), firing);
        affected.into_iter().try_for_each(|place| self.look_ahead(place))
    }
}
