//! A formula whose names are a scene's variables and quantities.

mod condition;

use std::ops::Range;
use std::rc::Rc;

use carom_formula::{Algebra, Column, Plain, Program};

use crate::diagnostic::{Diagnostic, Key, Result, suggest};
use crate::feature::SMOOTH;
use crate::names::Subject;
use crate::quantity::Quantity;
use crate::state::{Moment, Stage, State};

/// Where a formula stands, which decides what it may name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    /// It is only shown, so it may name `fps`, which differs from run to run.
    Shown,
    /// The same, as a function of `x`.
    Graphed,
    /// It bears on the run, and has the first so many of `this` and `other`.
    Acting(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Variable(usize),
    Quantity(Quantity),
    /// Of each copy in turn, inside a `sum` or the like.
    Each(Quantity),
    /// The `x` of a function that is graphed.
    Argument,
}

/// A number that can be worked out from a [`Scene`](crate::Scene).
#[derive(Clone, Debug)]
pub struct Formula(Rc<Compiled>);

#[derive(Debug)]
struct Compiled {
    /// `None` if it is one quantity and no more, which is all that the light web player can read.
    program: Option<Program>,
    /// By name.
    inputs: Vec<Input>,
    text: String,
    key: Key,
}

impl Input {
    /// Looks up a variable or a quantity, where `key` is the place of its name.
    pub fn find(name: &str, key: &Key, state: &State, usage: Use) -> Result<Self> {
        if SMOOTH && usage == Use::Graphed && name == "x" {
            return Ok(Self::Argument);
        }
        if SMOOTH && let Some(place) = state.names.variable(name) {
            return Ok(Self::Variable(place));
        }
        if name == "fps" && matches!(usage, Use::Acting(_)) {
            return Err(key
                .error("names `fps`", "that differs from run to run, so only text and plots may"));
        }
        if SMOOTH && !name.contains('.') && !matches!(name, "time" | "fps") {
            let variables = state.names.variables().iter().map(String::as_str);
            let nearest = suggest(name, &variables.chain(["time", "pi"]).collect::<Vec<_>>());
            let usual = "define it under [variables], or write time, fps, world.KEY or BODY.KEY";
            let remedy = if nearest.starts_with("did") { nearest } else { usual.to_owned() };
            return Err(
                key.error(format_args!("names no variable or quantity in {name:?}"), remedy)
            );
        }
        let pair = if let Use::Acting(pair) = usage { pair } else { 0 };
        Quantity::find(name, key, state, pair).map(Self::Quantity)
    }

    pub fn quantity(&self) -> Option<&Quantity> {
        match self {
            Self::Quantity(quantity) | Self::Each(quantity) => Some(quantity),
            Self::Variable(_) | Self::Argument => None,
        }
    }
}

/// Compiles a formula's text. The closure gives the place of some of its bytes.
pub(crate) fn parse(
    text: &str,
    state: &State,
    place: &dyn Fn(Range<usize>) -> Key,
) -> Result<Program> {
    let odd: Vec<&str> =
        state.names.odd.iter().map(String::as_str).filter(|name| text.contains(name)).collect();
    Program::parse(text, &odd).map_err(|it| place(it.span).error(it.problem, it.remedy))
}

impl Formula {
    /// `source` is the text that `key` has its place in.
    pub(crate) fn compile(
        text: &str,
        key: &Key,
        source: &str,
        state: &State,
        usage: Use,
    ) -> Result<Self> {
        let made = |program, inputs| {
            Self(Rc::new(Compiled { program, inputs, text: text.trim().into(), key: key.clone() }))
        };
        let plain =
            || Input::find(text.trim(), key, state, usage).map(|input| made(None, vec![input]));
        if !SMOOTH {
            return plain();
        }
        let place = key.placer(text, source);
        // A quantity by itself may be written more loosely than a formula's grammar allows.
        let (program, mut inputs) = match parse(text, state, &place) {
            Ok(program) => (program, Vec::new()),
            Err(error) => return plain().map_err(|_| error),
        };
        // Each reduction, with the copies that it goes through.
        let mut lists: Vec<(usize, Subject)> = Vec::new();
        for (name, mention) in program.names() {
            let key = place(mention.span.clone());
            inputs.push(match (Input::find(name, &key, state, usage)?, mention.reduction) {
                (Input::Quantity(it), Some(reduction))
                    if it.subject.is_plural(&state.names) && it.word() != "count" =>
                {
                    if lists.iter().any(|list| list.0 == reduction && list.1 != it.subject) {
                        return Err(key.error(
                            "goes through the copies of two bodies at once",
                            "give each its own sum",
                        ));
                    }
                    lists.push((reduction, it.subject));
                    Input::Each(it)
                }
                (input, _) => input,
            });
        }
        let is_plain = matches!(&inputs[..], [Input::Quantity(it)] if it.name == text.trim());
        Ok(made((!is_plain).then_some(program), inputs))
    }

    pub(crate) fn key(&self) -> &Key {
        &self.0.key
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.0.inputs.iter().filter_map(Input::quantity)
    }

    /// Its quantities that must be kept track of as the scene plays.
    pub(crate) fn metered(&self) -> impl Iterator<Item = &Quantity> {
        self.quantities().filter(|quantity| quantity.gauge().is_some())
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = usize> {
        self.0.inputs.iter().filter_map(|input| {
            if let Input::Variable(place) = input { Some(*place) } else { None }
        })
    }

    pub(crate) fn reads_bodies(&self) -> bool {
        self.quantities().any(|it| it.subject != Subject::Scene && !it.is_steady())
    }

    pub(crate) fn needs_smooth(&self) -> bool {
        self.0.program.is_some() || self.quantities().any(Quantity::needs_smooth)
    }

    /// How much of the scene must have been made before it can be worked out.
    pub(crate) fn stage(&self, state: &State) -> Stage {
        let variables = self.variables().map(|place| state.variables.stage(place));
        let quantities = self.quantities().map(|quantity| quantity.stage(&state.names));
        variables.chain(quantities).max().unwrap_or(Stage::NOTHING)
    }

    pub(crate) fn check_stage(&self, stage: Stage, state: &State) -> Result {
        if stage == Stage::ALL || self.stage(state) <= stage {
            return Ok(());
        }
        let remedy =
            "a body's keys may read [world] and the bodies placed above it, and a joint's any body";
        Err(self
            .0
            .key
            .error(format_args!("is {:?}, which reads what isn't made yet", self.0.text), remedy))
    }

    fn evaluate(&self, moment: Moment, algebra: &mut impl Algebra<Value = f64>) -> f64 {
        self.evaluate_with(moment, algebra, &|_| None)
    }

    /// `given` may stand in for the input at each place.
    fn evaluate_with(
        &self,
        moment: Moment,
        algebra: &mut impl Algebra<Value = f64>,
        given: &dyn Fn(usize) -> Option<f64>,
    ) -> f64 {
        let read = |place: usize| match &self.0.inputs[place] {
            _ if let Some(value) = given(place) => Column::One(value),
            Input::Argument => Column::One(f64::NAN),
            Input::Variable(place) => Column::One(moment.state.variables.at(*place, moment.time)),
            Input::Quantity(quantity) => Column::One(quantity.value(moment)),
            Input::Each(quantity) => Column::Each(quantity.each(moment)),
        };
        match (&self.0.program, &self.0.inputs[..]) {
            (Some(program), _) if SMOOTH => program.evaluate(algebra, &read),
            (_, [Input::Quantity(quantity)]) => given(0).unwrap_or_else(|| quantity.value(moment)),
            _ => f64::NAN,
        }
    }

    /// Its value, which may not be finite.
    pub(crate) fn value(&self, moment: Moment) -> f64 {
        self.evaluate(moment, &mut Plain)
    }

    /// Its value as a function of `x`.
    pub(crate) fn of(&self, x: f64, moment: Moment) -> f64 {
        let given = |place: usize| matches!(self.0.inputs[place], Input::Argument).then_some(x);
        self.evaluate_with(moment, &mut Plain, &given)
    }

    /// For each input, its quantity if that is of a body's copies.
    fn of_copies<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Option<&'a Quantity>> {
        self.0.inputs.iter().map(|input| match input {
            Input::Quantity(it) if it.subject.is_plural(&state.names) && it.word() != "count" => {
                Some(it)
            }
            _ => None,
        })
    }

    /// Refuses one that doesn't give a value for [each](Self::each) copy of one body.
    pub(crate) fn check_copies(&self, state: &State) -> Result {
        let mut subjects = self.of_copies(state).flatten().map(|it| it.subject);
        if subjects.next().is_some_and(|first| subjects.all(|it| it == first)) {
            return Ok(());
        }
        let remedy = r#"name a quantity of one body that has a `count`, as in "gas.speed""#;
        Err(self.0.key.error("doesn't give a value for each copy", remedy))
    }

    /// Its value for each copy of the body that it names.
    pub(crate) fn each(&self, moment: Moment) -> Vec<f64> {
        let columns: Vec<_> =
            self.of_copies(moment.state).map(|it| Some(it?.each(moment))).collect();
        let value = |copy: usize| {
            self.evaluate_with(moment, &mut Plain, &|place| Some(columns[place].as_ref()?[copy]))
        };
        (0..columns.iter().flatten().map(Vec::len).min().unwrap_or(0)).map(value).collect()
    }

    /// Its value, where nothing could go on without one.
    pub(crate) fn finite(&self, moment: Moment) -> Result<f64> {
        Some(self.value(moment))
            .filter(|value| value.is_finite())
            .ok_or_else(|| self.not_finite(moment))
    }

    fn not_finite(&self, moment: Moment) -> Box<Diagnostic> {
        let time = crate::template::brief(moment.elapsed() / moment.state.view.units.time);
        let remedy = match self.quantities().find(|quantity| quantity.is_absent(moment)) {
            Some(absent) => format!("there is no body for `{}` to be of", absent.name),
            None => "look for a division by zero, or the root of a negative number".to_owned(),
        };
        self.0.key.error(
            format_args!("is {:?}, which has no finite value at {time} s", self.0.text),
            remedy,
        )
    }

    pub(crate) fn lacks_body(&self, moment: Moment) -> bool {
        let is_empty = |input: &Input| matches!(input, Input::Each(it) if it.subject.bodies(&moment).is_empty());
        self.quantities().any(|quantity| quantity.is_absent(moment))
            || self.0.inputs.iter().any(is_empty)
    }
}
