use std::cmp::Ordering;
use std::ops::Range;

use crate::{Binary, Unary};

/// A formula, compiled.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub(crate) text: String,
    /// In reverse Polish order.
    pub(crate) code: Vec<Op>,
    pub(crate) names: Vec<Name>,
}

/// One mention of a variable or a quantity.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// Its bytes in the formula.
    pub span: Range<usize>,
    /// The innermost `sum`, `mean` or the like that it stands in, by a number that is that one's alone.
    pub reduction: Option<usize>,
}

/// Each takes its operands off the stack, and leaves its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    Number(f64),
    Name(usize),
    Unary(Unary),
    Binary(Binary),
    /// True for each of these outcomes.
    Compare([Ordering; 2]),
    Piecewise(Piecewise),
    Join(Join),
    If,
    Reduce(Reduction),
}

/// The functions of one value that have kinks or jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piecewise {
    Not,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
}

/// The same, of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Join {
    And,
    Or,
    Min,
    Max,
    Remainder,
    RoundTo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reduction {
    Sum,
    Mean,
    Count,
    Min,
    Max,
}

impl Program {
    /// The formula as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each mention of a name, in order, with its text.
    pub fn names(&self) -> impl ExactSizeIterator<Item = (&str, &Name)> {
        self.names.iter().map(|name| (&self.text[name.span.clone()], name))
    }
}
