use std::cell::{Cell, Ref, RefCell};

use carom::Random;

use crate::diagnostic::{Key, Result};
use crate::draw::{Draw, Source};
use crate::feature::SMOOTH;
use crate::formula::{Formula, Use};
use crate::quantity::Quantity;
use crate::schema::KeyLog;
use crate::state::{Stage, State};
use crate::view::View;

/// What the tables of a scene that is being read can refer to.
pub(crate) struct Scope<'a> {
    pub source: &'a str,
    /// Where the keys that are asked for are noted, if they are.
    pub key_log: Option<&'a KeyLog>,
    /// The scene at its start, as far as it has been made.
    pub state: RefCell<State>,
    /// How far it will have been made when the formulas that are now being read are worked out.
    pub stage: Cell<Stage>,
    /// Whether anything has been read that a build without the feature `smooth` lacks.
    pub needs_smooth: Cell<bool>,
    /// The quantities that formulas name, each with the place where it is named.
    pub measured: RefCell<Vec<(Quantity, Key)>>,
}

impl<'a> Scope<'a> {
    pub fn new(source: &'a str, key_log: Option<&'a KeyLog>) -> Self {
        Self {
            source,
            key_log,
            state: RefCell::new(State::new()),
            stage: Cell::new(Stage::NOTHING),
            needs_smooth: false.into(),
            measured: RefCell::default(),
        }
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    pub fn view(&self) -> View {
        self.state().view
    }

    /// Compiles a formula that a key holds, or holds among other text.
    pub fn formula(&self, text: &str, key: &Key, usage: Use) -> Result<Formula> {
        let formula = Formula::compile(text, key, self.source, &self.state(), usage)?;
        if !SMOOTH {
            return Ok(formula);
        }
        formula.check_stage(self.stage.get(), &self.state())?;
        self.needs_smooth.set(self.needs_smooth.get() || formula.needs_smooth());
        self.measured.borrow_mut().extend(formula.metered().map(|it| (it.clone(), key.clone())));
        Ok(formula)
    }

    /// The value of a source that isn't random, as things stand.
    pub fn value<T>(&self, source: &Source<T>) -> Result<T> {
        Draw::values(self.state().now(), Random::new(0), source)
    }
}
