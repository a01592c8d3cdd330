use crate::diagnostic::{Key, Result};
use crate::formula::{Input, Use};
use crate::quantity::{Manner, Quantity};
use crate::state::State;

/// What a slider, a rule, a page or `--set` can change.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Variable(usize),
    Quantity(Quantity),
}

impl Target {
    /// `pair` says how many of `this` and `other` are known.
    pub fn find(name: &str, key: &Key, state: &State, pair: usize) -> Result<Self> {
        match Input::find(name.trim(), key, state, Use::Acting(pair))? {
            Input::Variable(place) => Ok(Self::Variable(place)),
            Input::Quantity(quantity) if quantity.can_be_set() => Ok(Self::Quantity(quantity)),
            _ => Err(key.error(
                format_args!("is {name:?}, which can't be set"),
                "show it in a [[text]] or a [[plot]]",
            )),
        }
    }

    pub fn name<'a>(&'a self, state: &'a State) -> &'a str {
        match self {
            Self::Variable(place) => &state.names.variables()[*place],
            Self::Quantity(quantity) => &quantity.name,
        }
    }

    /// The value that it was last set to.
    pub fn setting(&self, state: &State) -> f64 {
        match self {
            Self::Variable(place) => state.variables.values[*place],
            Self::Quantity(quantity) => quantity.setting(state.now()),
        }
    }

    /// Refuses a value that the world would. A variable may have any.
    pub fn try_value(&self, state: &State, value: f64) -> carom::Result {
        let Self::Quantity(quantity) = self else { return Ok(()) };
        let mut trial = state.clone();
        quantity.set(&mut trial, [None; 2], value, Manner::AtOnce);
        trial.world.step(0.0)
    }

    /// Sets it between steps. A quantity that is out of range makes the world's next step fail.
    pub fn set(&self, state: &mut State, value: f64, manner: Manner) {
        match self {
            Self::Variable(place) => state.variables.values[*place] = value,
            Self::Quantity(quantity) => quantity.set(state, [None; 2], value, manner),
        }
    }
}
