//! Text with quantities in it: `"{ball.speed:.1} px/s"`.

use std::fmt::{self, Display, Write};

use crate::kind::{Kind, Source, Words, constant};
use crate::mistake::{Key, Result};
use crate::quantity::{Moment, Quantity};
use crate::stage::Stage;
use crate::table::Node;

const MOST_DECIMALS: usize = 17;

#[derive(Clone, Debug, Default)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Words(String),
    /// With so many decimals, or else with up to two.
    Value(Quantity, Option<usize>),
}

impl Template {
    pub fn filled(&self, moment: Moment) -> impl Display {
        fmt::from_fn(move |out| {
            self.0.iter().try_for_each(|piece| match piece {
                Piece::Words(words) => out.write_str(words),
                Piece::Value(quantity, decimals) => write(out, quantity.value(moment), *decimals),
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

pub(crate) struct TemplateKind<'a>(pub &'a Stage<'a>);

impl Kind for TemplateKind<'_> {
    type Value = Template;

    fn read_plain(&self, node: &Node) -> Result<Source<Template>> {
        let (mut rest, mut pieces) = (Words::of(node)?, Vec::new());
        let words = |words: &str| Piece::Words(words.replace("}}", "}"));
        while let Some((before, after)) = rest.split_once('{') {
            pieces.push(words(before));
            let unclosed = || node.key.mistake("has a `{` with no `}`", "for a brace, write `{{`");
            let (piece, after) = match after.strip_prefix('{') {
                Some(after) => (words("{"), after),
                None => {
                    let (field, after) = after.split_once('}').ok_or_else(unclosed)?;
                    (value(field, &node.key, self.0)?, after)
                }
            };
            pieces.push(piece);
            rest = after;
        }
        pieces.push(words(rest));
        constant(Template(pieces))
    }
}

fn value(field: &str, key: &Key, stage: &Stage) -> Result<Piece> {
    let (name, format) = field.rsplit_once(':').map_or((field, None), |(a, b)| (a, Some(b)));
    let decimals = |format: &str| {
        let digits = format.trim().strip_prefix('.').map(|digits| digits.trim_end_matches('f'));
        let decimals = digits.and_then(|digits| digits.parse().ok());
        decimals.filter(|&decimals| decimals <= MOST_DECIMALS).ok_or_else(|| {
            let remedy = format!("write `:.1` for one decimal, up to `:.{MOST_DECIMALS}`");
            key.mistake(format_args!("has the format {format:?}"), remedy)
        })
    };
    let quantity = Quantity::find(name, key, stage).map_err(|mut mistake| {
        mistake.remedy += " (for a plain brace, write `{{`)";
        mistake
    });
    Ok(Piece::Value(quantity?, format.map(decimals).transpose()?))
}
