//! The stack machine. Inside a `sum` or the like, an entry of the stack is a whole column with a value for each copy,
//! so the work of reading an instruction is done once for all of them.
//!
//! Both branches of an `if` are worked out. So every run makes the same comparisons in the same order, and what isn't
//! a number in the branch that is dropped does no harm.

use std::cmp::Ordering::{Equal, Greater, Less};

use crate::program::{Join, Op, Piecewise, Reduction};
use crate::{Algebra, Binary, Program, Unary};

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Column<V> {
    /// The same for every copy.
    One(V),
    /// One for each copy. Only a name in a [reduction](crate::Name::reduction) may have this.
    Each(Vec<V>),
}

impl<V: Copy + From<f64>> Column<V> {
    fn values(&self) -> &[V] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Each(values) => values,
        }
    }

    fn get(&self, copy: usize) -> V {
        match self {
            Self::One(value) => *value,
            Self::Each(values) => values.get(copy).copied().unwrap_or(f64::NAN.into()),
        }
    }

    /// Changes each value, given its copy's number. It first grows to suit the others.
    fn map(self, others: &[&Self], change: &mut impl FnMut(V, usize) -> V) -> Self {
        let each = others.iter().find(|other| matches!(other, Self::Each(_)));
        let mut values = match (self, each) {
            (Self::One(value), None) => return Self::One(change(value, 0)),
            (Self::One(value), Some(other)) => vec![value; other.values().len()],
            (Self::Each(values), _) => values,
        };
        values.iter_mut().enumerate().for_each(|(copy, value)| *value = change(*value, copy));
        Self::Each(values)
    }
}

impl Program {
    /// Its value, where `read` gives that of each of its [names](Self::names), by place.
    pub fn evaluate<A: Algebra>(
        &self,
        algebra: &mut A,
        read: &dyn Fn(usize) -> Column<A::Value>,
    ) -> A::Value {
        let (mut machine, mut stack) = (Machine(algebra), Vec::new());
        for &op in &self.code {
            let mut pop = || stack.pop().unwrap_or(Column::One(f64::NAN.into()));
            let result = match op {
                Op::Number(number) => Column::One(number.into()),
                Op::Name(place) => read(place),
                Op::Reduce(reduction) => Column::One(machine.reduce(reduction, pop().values())),
                Op::Unary(function) => pop().map(&[], &mut |a, _| machine.unary(function, a)),
                Op::Piecewise(function) => {
                    pop().map(&[], &mut |a, _| machine.piecewise(function, a))
                }
                Op::Binary(_) | Op::Compare(_) | Op::Join(_) => {
                    let b = pop();
                    pop().map(&[&b], &mut |a, copy| machine.of_two(op, a, b.get(copy)))
                }
                Op::If => {
                    let (otherwise, then) = (pop(), pop());
                    pop().map(&[&then, &otherwise], &mut |test, copy| match machine.holds(test) {
                        Some(true) => then.get(copy),
                        Some(false) => otherwise.get(copy),
                        None => f64::NAN.into(),
                    })
                }
            };
            stack.push(result);
        }
        stack[0].get(0)
    }
}

struct Machine<'a, A>(&'a mut A);

fn truth<V: From<f64>>(holds: Option<bool>) -> V {
    holds.map_or(f64::NAN, f64::from).into()
}

impl<A: Algebra> Machine<'_, A> {
    fn holds(&mut self, a: A::Value) -> Option<bool> {
        self.0.compare(a, 0.0.into()).map(|order| order != Equal)
    }

    #[inline]
    fn unary(&mut self, function: Unary, a: A::Value) -> A::Value {
        if matches!(function, Unary::Sin | Unary::Cos | Unary::Tan) {
            self.0.note_phase(A::number(a));
        }
        self.0.unary(function, a)
    }

    fn piecewise(&mut self, function: Piecewise, a: A::Value) -> A::Value {
        let number = A::number(a);
        // The whole number that it comes to, which holds until it leaves a range of length 1.
        let (whole, low) = match function {
            Piecewise::Not => return truth(self.holds(a).map(|holds| !holds)),
            Piecewise::Abs | Piecewise::Sign => {
                let sign = self.0.compare(a, 0.0.into());
                return match function {
                    Piecewise::Abs if sign == Some(Less) => self.0.unary(Unary::Negate, a),
                    Piecewise::Abs => a,
                    _ => sign.map_or(f64::NAN, |sign| f64::from(sign as i8)).into(),
                };
            }
            Piecewise::Floor => (number.floor(), 0.0),
            Piecewise::Ceil => (number.ceil(), -1.0),
            Piecewise::Round => (number.round(), -0.5),
        };
        self.0.note_phase(std::f64::consts::TAU * whole);
        for end in [low, low + 1.0] {
            self.0.compare(a, (whole + end).into());
        }
        whole.into()
    }

    #[inline]
    fn of_two(&mut self, op: Op, a: A::Value, b: A::Value) -> A::Value {
        match op {
            Op::Binary(function) => self.0.binary(function, a, b),
            Op::Compare(wanted) => truth(self.0.compare(a, b).map(|order| wanted.contains(&order))),
            Op::Join(function) => self.join(function, a, b),
            _ => a,
        }
    }

    fn join(&mut self, function: Join, a: A::Value, b: A::Value) -> A::Value {
        match function {
            Join::And | Join::Or => {
                let (first, second) = (self.holds(a), self.holds(b));
                truth(if first == Some(function == Join::And) { second } else { first })
            }
            Join::Min | Join::Max => match self.0.compare(a, b) {
                Some(order) if (order == Greater) == (function == Join::Max) => a,
                Some(_) => b,
                None => f64::NAN.into(),
            },
            // It has the sign of the divisor, as in a spreadsheet.
            Join::Remainder => {
                let quotient = self.0.binary(Binary::Divide, a, b);
                let times = self.piecewise(Piecewise::Floor, quotient);
                let taken = self.0.binary(Binary::Multiply, times, b);
                self.0.binary(Binary::Subtract, a, taken)
            }
            Join::RoundTo => {
                let decimals = self.piecewise(Piecewise::Round, b);
                let scale = self.0.binary(Binary::Power, 10.0.into(), decimals);
                let scaled = self.0.binary(Binary::Multiply, a, scale);
                let whole = self.piecewise(Piecewise::Round, scaled);
                self.0.binary(Binary::Divide, whole, scale)
            }
        }
    }

    /// Of no values, a sum or a count is 0, and the others aren't numbers.
    fn reduce(&mut self, reduction: Reduction, values: &[A::Value]) -> A::Value {
        let (count, values) = (values.len() as f64, values.iter().copied());
        let zero = A::Value::from(0.0);
        match reduction {
            Reduction::Sum => values.fold(zero, |sum, a| self.0.binary(Binary::Add, sum, a)),
            Reduction::Mean => {
                let sum = values.fold(zero, |sum, a| self.0.binary(Binary::Add, sum, a));
                self.0.binary(Binary::Divide, sum, count.into())
            }
            Reduction::Count => values.map(|a| truth::<f64>(self.holds(a))).sum::<f64>().into(),
            Reduction::Min | Reduction::Max => {
                let function = if reduction == Reduction::Min { Join::Min } else { Join::Max };
                values.reduce(|a, b| self.join(function, a, b)).unwrap_or(f64::NAN.into())
            }
        }
    }
}
