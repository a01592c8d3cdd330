//! Text with formulas in it: `"{ball.speed:.1} px/s"`.

use std::fmt::{self, Display};

use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::formula::{Formula, Use};
use crate::parser::{Source, ValueParser, Words, constant};
use crate::state::Moment;
use crate::table::Node;

const MOST_DECIMALS: usize = 17;

#[derive(Clone, Debug, Default)]
pub(crate) struct Template(Vec<Segment>, Notation);

/// How a number's sign and its power of ten are written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Notation {
    #[default]
    Typed,
    /// With true minus signs.
    Printed,
    Tex,
}

#[derive(Clone, Debug)]
enum Segment {
    Words(String),
    Value(Formula, Format),
}

#[derive(Clone, Copy, Debug)]
enum Format {
    /// Up to two decimals, or else up to three figures.
    Brief,
    Decimals(usize),
    /// So many decimals, and a power of ten.
    Scientific(usize),
}

impl Template {
    pub fn filled(&self, moment: Moment) -> impl Display {
        fmt::from_fn(move |out| {
            self.0.iter().try_for_each(|segment| match segment {
                Segment::Words(words) => out.write_str(words),
                Segment::Value(formula, format) => {
                    out.write_str(&self.1.write(formula.value(moment), *format))
                }
            })
        })
    }
}

impl Notation {
    fn write(self, value: f64, format: Format) -> String {
        // A short number is rounded up from a half, so that two ways to 0.135 agree whatever their last bits.
        let mut number = written(value, format);
        if SMOOTH && self != Self::Typed && number.len() < 11 {
            number = written(value * (1.0 + 1e-12), format);
        }
        match self {
            Self::Printed if SMOOTH => number.replace('-', "−"),
            Self::Tex if SMOOTH => {
                let tex = match number.split_once('e') {
                    Some((figures, power)) => format!(r"{figures}\times 10^{{{power}}}"),
                    None => number.replace('–', r"\text{--}"),
                };
                format!(r"{{\TextOrMath{{${tex}$}}{{{tex}}}}}")
            }
            _ => number,
        }
    }
}

pub(crate) fn brief(value: f64) -> String {
    written(value, Format::Brief)
}

/// A value that rounds to zero has no sign, and one that isn't finite is a dash.
fn written(value: f64, format: Format) -> String {
    let trimmed = |digits: &str| digits.trim_end_matches('0').trim_end_matches('.').to_owned();
    let size = value.abs();
    let digits = match format {
        _ if !size.is_finite() => return "–".into(),
        Format::Decimals(decimals) => format!("{size:.decimals$}"),
        Format::Scientific(decimals) => format!("{size:.decimals$e}"),
        Format::Brief if size == 0.0 || (0.005..1e15).contains(&size) => {
            trimmed(&format!("{size:.2}"))
        }
        Format::Brief if (1e-4..0.005).contains(&size) => trimmed(&format!("{size:.5}")),
        Format::Brief => {
            let digits = format!("{size:.2e}");
            let (figures, power) = digits.split_at(4);
            trimmed(figures) + power
        }
    };
    let negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    if negative { format!("-{digits}") } else { digits }
}

pub(crate) struct TemplateParser;

impl ValueParser for TemplateParser {
    type Value = Template;

    fn read_plain(&self, node: &Node) -> Result<Source<Template>> {
        let Template(segments, notation) = Template::of_text(Words::of(node)?, node)?;
        constant(Template(segments, node.scope.theme().map_or(Notation::Typed, |_| notation)))
    }
}

/// Reading.
impl Template {
    /// Some of a node's text, with values in braces.
    pub fn of_text(mut rest: &str, node: &Node) -> Result<Self> {
        let (words, mut segments) =
            (|words: &str| Segment::Words(words.replace("}}", "}")), Vec::new());
        while let Some((before, after)) = rest.split_once('{') {
            segments.push(words(before));
            let unclosed = || node.key.error("has a `{` with no `}`", "for a brace, write `{{`");
            let (segment, after) = match after.strip_prefix('{') {
                Some(after) => (words("{"), after),
                None => {
                    let (field, after) = after.split_once('}').ok_or_else(unclosed)?;
                    (value(field, node, " (for a plain brace, write `{{`)")?, after)
                }
            };
            segments.push(segment);
            rest = after;
        }
        segments.push(words(rest));
        Ok(Self(segments, Notation::Printed))
    }

    /// Some of a node's TeX, with values in `\val{…}`.
    pub fn of_tex(mut rest: &str, node: &Node) -> Result<Self> {
        let mut segments = Vec::new();
        while let Some((before, after)) = rest.split_once(r"\val{") {
            let unclosed = || node.key.error(r"has a `\val{` with no `}`", "close it");
            let (field, after) = after.split_once('}').ok_or_else(unclosed)?;
            segments.extend([Segment::Words(before.into()), value(field, node, "")?]);
            rest = after;
        }
        segments.push(Segment::Words(rest.into()));
        Ok(Self(segments, Notation::Tex))
    }

    pub fn is_live(&self) -> bool {
        self.0.iter().any(|segment| matches!(segment, Segment::Value(..)))
    }

    /// It with a zero for each value, to try before those are known.
    pub fn with_zeros(&self) -> String {
        self.0
            .iter()
            .map(|segment| if let Segment::Words(words) = segment { words } else { "{0}" })
            .collect()
    }
}

/// `advice` follows the remedy for a formula that can't be read.
fn value(field: &str, node: &Node, advice: &str) -> Result<Segment> {
    let (text, format) = field.rsplit_once(':').map_or((field, None), |(a, b)| (a, Some(b.trim())));
    let read = |format: &str| {
        let digits = format.strip_prefix('.').map(|digits| digits.trim_end_matches(['f', 'e']));
        let decimals = digits
            .and_then(|digits| digits.parse().ok())
            .filter(|&decimals| decimals <= MOST_DECIMALS);
        decimals.map(if format.ends_with('e') { Format::Scientific } else { Format::Decimals }).ok_or_else(|| {
            let remedy = format!("write `:.1` for one decimal, up to `:.{MOST_DECIMALS}`, or `:.3e` for a power of ten");
            node.key.error(format_args!("has the format {format:?}"), remedy)
        })
    };
    let braced = format!("{{{field}}}");
    let key = node.key.placer(&braced, node.scope.source)(0..braced.len());
    let formula = node.scope.formula(text, &key, Use::Shown).map_err(|mut diagnostic| {
        diagnostic.remedy += advice;
        diagnostic
    });
    Ok(Segment::Value(formula?, format.map_or(Ok(Format::Brief), read)?))
}
