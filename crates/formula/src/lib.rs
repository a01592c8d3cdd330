//! Formulas as a spreadsheet has them. Nothing here knows what a name stands for.
//!
//! [`Program::parse`] compiles a formula for a stack machine, and lists its [names](Name). [`Program::evaluate`] runs
//! that in any [`Algebra`]: on [plain numbers](Plain), or on Taylor series. [`Search`] finds when one turns true.
//!
//! ```
//! use carom_formula::{Column, Plain, Program};
//!
//! let program = Program::parse("-x^2 + 1", &[]).unwrap();
//! assert_eq!(program.evaluate(&mut Plain, &|_| Column::One(3.0)), -8.0);
//! ```

mod algebra;
mod evaluate;
mod lexer;
mod parser;
mod program;
mod search;
mod suggest;

pub use algebra::{Algebra, Binary, Plain, Unary};
pub use evaluate::Column;
pub use lexer::is_name;
pub use parser::{DEEPEST, LONGEST, SyntaxError};
pub use program::{Name, Program};
pub use search::{Probe, Search};
pub use suggest::suggest;
