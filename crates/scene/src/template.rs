//! Text with formulas in it: `"{ball.speed:.1} px/s"`.

use std::fmt::{self, Display};

use crate::diagnostic::Result;
use crate::formula::{Formula, Use};
use crate::parser::{Source, ValueParser, Words, constant};
use crate::state::Moment;
use crate::table::Node;

const MOST_DECIMALS: usize = 17;

#[derive(Clone, Debug, Default)]
pub(crate) struct Template(Vec<Segment>);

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
                    out.write_str(&written(formula.value(moment), *format))
                }
            })
        })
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
        let (mut rest, mut segments) = (Words::of(node)?, Vec::new());
        let words = |words: &str| Segment::Words(words.replace("}}", "}"));
        while let Some((before, after)) = rest.split_once('{') {
            segments.push(words(before));
            let unclosed = || node.key.error("has a `{` with no `}`", "for a brace, write `{{`");
            let (segment, after) = match after.strip_prefix('{') {
                Some(after) => (words("{"), after),
                None => {
                    let (field, after) = after.split_once('}').ok_or_else(unclosed)?;
                    (value(field, node)?, after)
                }
            };
            segments.push(segment);
            rest = after;
        }
        segments.push(words(rest));
        constant(Template(segments))
    }
}

fn value(field: &str, node: &Node) -> Result<Segment> {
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
        diagnostic.remedy += " (for a plain brace, write `{{`)";
        diagnostic
    });
    Ok(Segment::Value(formula?, format.map_or(Ok(Format::Brief), read)?))
}
