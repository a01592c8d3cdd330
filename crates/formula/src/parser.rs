//! From text to a [`Program`], by precedence climbing. From the loosest to the tightest, there are `or`, `and`, `not`,
//! comparisons, `+ -`, `* / %`, a sign, and `^`.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::Range;

use crate::lexer::{Token, token};
use crate::program::{Join, Op, Piecewise, Reduction};
use crate::{Binary, Name, Program, Unary, suggest};

/// The most bytes in a formula.
pub const LONGEST: usize = 10_000;
/// The most brackets, signs and operators that may be open at once.
pub const DEEPEST: usize = 200;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

/// Each with how tightly it binds.
const OPERATORS: &[(&str, u8, Op)] = &[
    ("or", 1, Op::Join(Join::Or)),
    ("and", 2, Op::Join(Join::And)),
    ("<", COMPARISON, Op::Compare([Less, Less])),
    ("<=", COMPARISON, Op::Compare([Less, Equal])),
    (">", COMPARISON, Op::Compare([Greater, Greater])),
    (">=", COMPARISON, Op::Compare([Greater, Equal])),
    ("==", COMPARISON, Op::Compare([Equal, Equal])),
    ("!=", COMPARISON, Op::Compare([Less, Greater])),
    ("+", 5, Op::Binary(Binary::Add)),
    ("-", 5, Op::Binary(Binary::Subtract)),
    ("*", 6, Op::Binary(Binary::Multiply)),
    ("/", 6, Op::Binary(Binary::Divide)),
    ("%", 6, Op::Join(Join::Remainder)),
    ("^", 8, Op::Binary(Binary::Power)),
];

/// Each with how many values it takes. `min` and `max` also take more than two.
const FUNCTIONS: &[(&str, usize, Op)] = &[
    ("if", 3, Op::If),
    ("abs", 1, Op::Piecewise(Piecewise::Abs)),
    ("sign", 1, Op::Piecewise(Piecewise::Sign)),
    ("floor", 1, Op::Piecewise(Piecewise::Floor)),
    ("ceil", 1, Op::Piecewise(Piecewise::Ceil)),
    ("round", 1, Op::Piecewise(Piecewise::Round)),
    ("round", 2, Op::Join(Join::RoundTo)),
    ("min", 1, Op::Reduce(Reduction::Min)),
    ("min", 2, Op::Join(Join::Min)),
    ("max", 1, Op::Reduce(Reduction::Max)),
    ("max", 2, Op::Join(Join::Max)),
    ("sum", 1, Op::Reduce(Reduction::Sum)),
    ("mean", 1, Op::Reduce(Reduction::Mean)),
    ("count", 1, Op::Reduce(Reduction::Count)),
    ("sqrt", 1, Op::Unary(Unary::Sqrt)),
    ("hypot", 2, Op::Binary(Binary::Hypot)),
    ("exp", 1, Op::Unary(Unary::Exp)),
    ("ln", 1, Op::Unary(Unary::Ln)),
    ("log10", 1, Op::Unary(Unary::Log10)),
    ("sin", 1, Op::Unary(Unary::Sin)),
    ("cos", 1, Op::Unary(Unary::Cos)),
    ("tan", 1, Op::Unary(Unary::Tan)),
    ("asin", 1, Op::Unary(Unary::Asin)),
    ("acos", 1, Op::Unary(Unary::Acos)),
    ("atan", 1, Op::Unary(Unary::Atan)),
    ("atan2", 2, Op::Binary(Binary::Atan2)),
    ("sinh", 1, Op::Unary(Unary::Sinh)),
    ("cosh", 1, Op::Unary(Unary::Cosh)),
    ("tanh", 1, Op::Unary(Unary::Tanh)),
    ("radians", 1, Op::Unary(Unary::Radians)),
    ("degrees", 1, Op::Unary(Unary::Degrees)),
];

/// Why a text is no formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// In words that can follow the formula's name.
    pub problem: String,
    /// What to do about it.
    pub remedy: String,
    /// The bytes at fault.
    pub span: Range<usize>,
}

type Result<T = ()> = std::result::Result<T, Box<SyntaxError>>;

fn error<T>(span: Range<usize>, problem: &str, remedy: &str) -> Result<T> {
    Err(Box::new(SyntaxError { problem: problem.into(), remedy: remedy.into(), span }))
}

impl Program {
    /// Compiles a formula. `owners` are the names before a `.` that aren't [plain names](crate::is_name), such as
    /// `red ball`.
    pub fn parse(text: &str, owners: &[&str]) -> Result<Self> {
        if text.len() > LONGEST {
            let remedy = format!("a formula may have {LONGEST} bytes; put its parts in variables");
            return error(0..1, "is too long", &remedy);
        }
        let program = Self { text: text.to_owned(), code: Vec::new(), names: Vec::new() };
        let mut parser = Parser { text, owners, token: Token::End, span: 0..0, depth: 0, program };
        parser.advance();
        parser.expression(0)?;
        if parser.token == Token::End { Ok(parser.program) } else { parser.stray() }
    }
}

struct Parser<'a> {
    text: &'a str,
    owners: &'a [&'a str],
    /// The next token, and its bytes.
    token: Token,
    span: Range<usize>,
    depth: usize,
    program: Program,
}

impl Parser<'_> {
    /// Moves on, and gives the bytes of the token that it has passed.
    fn advance(&mut self) -> Range<usize> {
        let rest = self.text[self.span.end..].trim_start();
        let (start, (token, length)) = (self.text.len() - rest.len(), token(rest, self.owners));
        self.token = token;
        std::mem::replace(&mut self.span, start..start + length)
    }

    fn takes(&mut self, symbol: &'static str) -> bool {
        self.token == Token::Symbol(symbol) && !self.advance().is_empty()
    }

    /// Reads as far as the first operator that binds no more tightly than `looser`.
    fn expression(&mut self, looser: u8) -> Result {
        self.depth += 1;
        if self.depth > DEEPEST {
            let remedy = format!("a formula may be {DEEPEST} deep; put its parts in variables");
            return error(self.span.clone(), "has too many brackets", &remedy);
        }
        self.operand()?;
        let mut compares = false;
        while let Some(&(symbol, binds, op)) =
            OPERATORS.iter().find(|it| self.token == Token::Symbol(it.0) && it.1 > looser)
        {
            let span = self.advance();
            if std::mem::replace(&mut compares, binds == COMPARISON) && compares {
                return error(
                    span,
                    "compares a comparison",
                    "write `0 < x and x < 5` for 0 < x < 5",
                );
            }
            self.expression(if symbol == "^" { SIGN } else { binds })?;
            self.program.code.push(op);
        }
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Result {
        let (token, span) = (self.token, self.advance());
        let op = match token {
            Token::Number(number) => Op::Number(number),
            Token::Name if self.token == Token::Symbol("(") => return self.call(span),
            Token::Name => {
                self.program.names.push(Name { span, reduction: None });
                Op::Name(self.program.names.len() - 1)
            }
            Token::Symbol("(") => return self.expression(0).and_then(|()| self.close(span)),
            Token::Symbol("+") => return self.expression(SIGN),
            Token::Symbol("-") => self.expression(SIGN).map(|()| Op::Unary(Unary::Negate))?,
            Token::Symbol("not") => self.expression(NOT).map(|()| Op::Piecewise(Piecewise::Not))?,
            Token::Unknown => return self.unknown(span),
            Token::Symbol(_) | Token::End => {
                return error(span, "lacks a value here", "put in a number or a name");
            }
        };
        self.program.code.push(op);
        Ok(())
    }

    fn call(&mut self, span: Range<usize>) -> Result {
        let name = &self.text[span.clone()];
        let forms = || FUNCTIONS.iter().filter(|form| form.0.eq_ignore_ascii_case(name));
        let Some(&(name, most, _)) = forms().next_back() else {
            let mut names: Vec<&str> = FUNCTIONS.iter().map(|form| form.0).collect();
            names.dedup();
            let remedy = match name {
                "log" => "write `ln` or `log10`".to_owned(),
                _ if name.len() < 3 => format!("to multiply, write `{name} * (`"),
                _ => suggest(name, &names),
            };
            return error(span, &format!("has no function `{name}`"), &remedy);
        };
        let (open, first_name, mut count) = (self.advance(), self.program.names.len(), 0);
        while count == 0 || self.takes(",") {
            self.expression(0)?;
            count += 1;
        }
        self.close(open)?;
        let taken = if matches!(name, "min" | "max") { count.min(2) } else { count };
        let Some(&(.., op)) = forms().find(|form| form.1 == taken) else {
            let problem = format!("gives `{name}` the wrong number of values");
            return error(span, &problem, &format!("it takes {most}, and has {count}"));
        };
        if matches!(op, Op::Reduce(_)) {
            for name in &mut self.program.names[first_name..] {
                name.reduction.get_or_insert(span.start);
            }
        }
        self.program.code.extend(std::iter::repeat_n(op, count + 1 - taken));
        Ok(())
    }

    fn close(&mut self, open: Range<usize>) -> Result {
        match self.token {
            Token::Symbol(")") => Ok(_ = self.advance()),
            Token::End => error(open, "has a `(` with no `)`", "close it"),
            _ => self.stray(),
        }
    }

    /// The error of a token that stands where an operator should.
    fn stray<T>(&self) -> Result<T> {
        let span = self.span.clone();
        match self.token {
            Token::Symbol(")") => error(span, "has a `)` with no `(`", "take it out"),
            Token::Symbol(",") => {
                error(span, "has a stray `,`", "decimals follow a point, as in 9.8")
            }
            Token::Unknown => self.unknown(span),
            _ => error(span, "has two values in a row", "to multiply, put `*` between them"),
        }
    }

    fn unknown<T>(&self, span: Range<usize>) -> Result<T> {
        let found = &self.text[span.clone()];
        let remedy = match found {
            "&" | "|" | "!" => "write `and`, `or` or `not`",
            "²" | "³" => "write a power as in x^2",
            "√" => "write sqrt(x)",
            "°" => "for a sine or a cosine, write radians(30)",
            _ => "a formula has numbers, names, brackets, + - * / ^ % and comparisons",
        };
        error(span, &format!("can't hold {found:?}"), remedy)
    }
}
