use std::cell::Cell;

use carom::Random;

use crate::diagnostic::{Diagnostic, Result};
use crate::state::Moment;

/// A value that has been checked, and that each copy of a body draws for itself.
pub(crate) type Source<T> = Box<dyn Fn(&mut Draw) -> T>;

pub(crate) fn constant<T: Clone + 'static>(value: T) -> Result<Source<T>> {
    Ok(Box::new(move |_| value.clone()))
}

/// What a [`Source`] draws on: chance, and the moment at which its formulas are worked out.
pub(crate) struct Draw<'a> {
    pub random: Random,
    pub moment: Moment<'a>,
    error: &'a Cell<Option<Box<Diagnostic>>>,
}

impl Draw<'_> {
    /// Draws some values, unless a formula among them gives one that its key can't hold.
    pub fn values<T>(
        moment: Moment,
        random: Random,
        draw: impl FnOnce(&mut Draw) -> T,
    ) -> Result<T> {
        let error = Cell::new(None);
        let values = draw(&mut Draw { random, moment, error: &error });
        error.take().map_or(Ok(values), Err)
    }

    /// The same with a random stream of its own.
    pub fn stream(&self, label: &str) -> Self {
        Self { random: self.random.stream(label), ..*self }
    }

    /// The value of a key, from that key's stream, if the table has it.
    pub fn key<T>(&self, source: &Option<Source<T>>, key: &str) -> Option<T> {
        source.as_ref().map(|source| source(&mut self.stream(key)))
    }

    /// Notes the first error, and goes on with a harmless value.
    pub fn unwrap_or(&self, value: Result<f64>, harmless: f64) -> f64 {
        value.map_err(|error| self.error.set(self.error.take().or(Some(error)))).unwrap_or(harmless)
    }
}
