use std::cell::{Cell, Ref, RefCell};

use carom::{Color, Random, Theme};

use crate::diagnostic::{Key, Result};
use crate::draw::{Draw, Source};
use crate::feature::SMOOTH;
use crate::formula::{Formula, Use};
use crate::quantity::Quantity;
use crate::schema::KeyLog;
use crate::show::Cue;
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
    pub theme: Cell<Option<Theme>>,
    /// Whether anything has been read that is drawn through a [`Staging`](crate::show::Staging).
    pub is_staged: Cell<bool>,
    /// The colour of the walls, the name of each shot, and the cues that fade.
    pub walls: Cell<Option<Color>>,
    pub shots: RefCell<Vec<Option<String>>>,
    pub fading: RefCell<Vec<Cue>>,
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
            theme: None.into(),
            is_staged: false.into(),
            walls: None.into(),
            shots: RefCell::default(),
            fading: RefCell::default(),
        }
    }

    pub fn stage_if(&self, is_needed: bool) {
        self.is_staged.update(|is_staged| is_staged || is_needed);
    }

    /// The scene's theme, which a build without the feature `smooth` knows that it lacks.
    pub fn theme(&self) -> Option<Theme> {
        self.theme.get().filter(|_| SMOOTH)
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
