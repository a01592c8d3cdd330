//! `[variables]`.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use carom_formula::is_name;

use crate::diagnostic::{Key, Result};
use crate::formula::{Formula, Use};
use crate::parser::Live;
use crate::scope::Scope;
use crate::state::{ROUNDING, Stage, State};
use crate::table::Node;

/// The most variables in a scene.
const MOST: usize = 10_000;

/// Their values, in the order of their names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    pub values: Vec<f64>,
    /// Each change in the latest step, in order of time: when, which, and what it was before.
    journal: Vec<(f64, usize, f64)>,
    /// When each can first be worked out.
    stages: Rc<[Stage]>,
}

impl Variables {
    /// One's value at a time within the latest step.
    pub fn at(&self, place: usize, time: f64) -> f64 {
        let later = self.journal.iter().rev().take_while(|change| change.0 > time + ROUNDING);
        later
            .filter(|change| change.1 == place)
            .last()
            .map_or(self.values[place], |change| change.2)
    }

    pub fn set(&mut self, place: usize, value: f64, time: f64) {
        let time = self.journal.last().map_or(time, |last| time.max(last.0));
        self.journal.push((time, place, std::mem::replace(&mut self.values[place], value)));
    }

    pub fn stage(&self, place: usize) -> Stage {
        self.stages.get(place).copied().unwrap_or(Stage::NOTHING)
    }

    pub fn begin_step(&mut self) {
        self.journal.clear();
    }
}

/// The name of each variable, and where it is written.
pub(crate) fn names(entries: &[(String, Node)]) -> Result<Vec<(String, Key)>> {
    if let Some((_, extra)) = entries.get(MOST) {
        return Err(extra.key.error("is one too many", format!("a scene has at most {MOST}")));
    }
    let name = |(name, node): &(String, Node)| match &**name {
        "time" | "fps" | "this" | "other" | "world" | "wall" | "pi" => {
            Err(node.key.error("has a name that is taken", "choose another"))
        }
        _ if !is_name(name) => Err(node.key.error(
            "can't be named in a formula",
            "use letters, digits and _, with a letter first",
        )),
        _ => Ok((name.clone(), node.key.clone())),
    };
    entries.iter().map(name).collect()
}

/// How the variables get their first values.
#[derive(Debug, Default)]
pub(crate) struct Definitions {
    formulas: Vec<Formula>,
    /// By stage, and each after all that it names.
    order: Vec<usize>,
}

impl Definitions {
    pub fn read(entries: &[(String, Node)], scope: &Scope) -> Result<Self> {
        scope.stage.set(Stage::ALL);
        let formulas = entries
            .iter()
            .map(|(_, node)| Live(Use::Acting(0)).of(node))
            .collect::<Result<Vec<_>>>()?;
        scope.stage.set(Stage::NOTHING);
        let state = &mut *scope.state.borrow_mut();
        let order = in_order(&formulas, state.names.variables())?;
        let mut stages = vec![Stage::NOTHING; formulas.len()];
        for &place in &order {
            let named = formulas[place].variables().map(|other| stages[other]);
            stages[place] = named.fold(formulas[place].stage(state), Stage::max);
        }
        state.variables = Variables {
            values: vec![0.0; order.len()],
            journal: Vec::new(),
            stages: stages.into(),
        };
        let ranked: BinaryHeap<_> =
            order.iter().map(|&place| state.variables.stage(place)).zip(0..).collect();
        let order =
            ranked.into_sorted_vec().into_iter().map(|(_, rank): (_, usize)| order[rank]).collect();
        Ok(Self { formulas, order })
    }

    /// Works out those of some stages, but for the `kept`. Those that were chosen get their values.
    pub fn work_out(
        &self,
        state: &mut State,
        stages: RangeInclusive<Stage>,
        chosen: &[(usize, f64)],
        kept: &[bool],
    ) -> Result {
        let from =
            self.order.partition_point(|&place| state.variables.stage(place) < *stages.start());
        let to = self.order.partition_point(|&place| state.variables.stage(place) <= *stages.end());
        for &place in self.order[from..to].iter().filter(|&&place| kept.get(place) != Some(&true)) {
            let choice = chosen.iter().rev().find(|choice| choice.0 == place);
            let value = choice
                .map_or_else(|| self.formulas[place].finite(state.now()), |choice| Ok(choice.1));
            state.variables.values[place] = value?;
        }
        Ok(())
    }

    /// By place, whether it is one of these or is made from one.
    pub fn made_from(&self, sources: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut marks = vec![false; self.order.len()];
        sources.for_each(|place| marks[place] = true);
        for &place in &self.order {
            marks[place] |= self.formulas[place].variables().any(|other| marks[other]);
        }
        marks
    }
}

/// A topological sort, by a depth-first search.
fn in_order(formulas: &[Formula], names: &[String]) -> Result<Vec<usize>> {
    let (mut order, mut is_done) = (Vec::new(), vec![None; formulas.len()]);
    for first in 0..formulas.len() {
        let mut path = Vec::from_iter(is_done[first].is_none().then_some(first));
        while let Some(&place) = path.last() {
            is_done[place] = Some(false);
            match formulas[place].variables().find(|&other| is_done[other] != Some(true)) {
                Some(other) if is_done[other].is_some() => {
                    let circle =
                        path.iter().skip_while(|&&it| it != other).skip(1).take(20).chain([&other]);
                    let circle: Vec<String> =
                        circle.map(|&it| format!("`{}`", names[it])).collect();
                    let problem = format_args!(
                        "goes round in a circle: it needs {}",
                        circle.join(", which needs ")
                    );
                    return Err(formulas[other]
                        .key()
                        .error(problem, "give it a number; a [[rule]] can change it later"));
                }
                Some(other) => path.push(other),
                None => {
                    is_done[place] = Some(true);
                    order.extend(path.pop());
                }
            }
        }
    }
    Ok(order)
}
