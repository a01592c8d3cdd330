//! Text with quantities in it: `"{ball.speed:.1} px/s"`.

use std::fmt::{self, Display, Write};

use crate::diagnostic::{Key, Result};
use crate::parser::{Source, ValueParser, Words, constant};
use crate::quantity::{Moment, Quantity};
use crate::scope::Scope;
use crate::table::Node;

const MOST_DECIMALS: usize = 17;

#[derive(Clone, Debug, Default)]
pub(crate) struct Template(Vec<Segment>);

#[derive(Clone, Debug)]
enum Segment {
    Words(String),
    /// With so many decimals, or else with up to two.
    Value(Quantity, Option<usize>),
}

impl Template {
    pub fn filled(&self, moment: Moment) -> impl Display {
        fmt::from_fn(move |out| {
            self.0.iter().try_for_each(|segment| match segment {
                Segment::Words(words) => out.write_str(words),
                Segment::Value(quantity, decimals) => write(out, quantity.value(moment), *decimals),
            })
        })
    }
}

/// A value that rounds to zero has no sign.
fn write(out: &mut impl Write, value: f64, decimals: Option<usize>) -> fmt::Result {
    let digits = format!("{:.1$}", value.abs(), decimals.unwrap_or(2));
    let negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    let trimmed = digits.trim_end_matches('0').trim_end_matches('.');
    let sign = if negative { "-" } else { "" };
    write!(out, "{sign}{}", if decimals.is_some() { &digits } else { trimmed })
}

pub(crate) struct TemplateParser<'a>(pub &'a Scope<'a>);

impl ValueParser for TemplateParser<'_> {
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
                    (value(field, &node.key, self.0)?, after)
                }
            };
            segments.push(segment);
            rest = after;
        }
        segments.push(words(rest));
        constant(Template(segments))
    }
}

fn value(field: &str, key: &Key, scope: &Scope) -> Result<Segment> {
    let (name, format) = field.rsplit_once(':').map_or((field, None), |(a, b)| (a, Some(b)));
    let decimals = |format: &str| {
        let digits = format.trim().strip_prefix('.').map(|digits| digits.trim_end_matches('f'));
        let decimals = digits.and_then(|digits| digits.parse().ok());
        decimals.filter(|&decimals| decimals <= MOST_DECIMALS).ok_or_else(|| {
            let remedy = format!("write `:.1` for one decimal, up to `:.{MOST_DECIMALS}`");
            key.error(format_args!("has the format {format:?}"), remedy)
        })
    };
    let quantity = Quantity::find(name, key, scope).map_err(|mut diagnostic| {
        diagnostic.remedy += " (for a plain brace, write `{{`)";
        diagnostic
    });
    Ok(Segment::Value(quantity?, format.map(decimals).transpose()?))
}
