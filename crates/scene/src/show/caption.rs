//! Labels, in which `$…$` is TeX, and TeX, in which `\val{…}` is a live value.

use carom::{Caption, Math};

use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::parser::{Source, ValueParser, Words, constant};
use crate::state::Moment;
use crate::table::Node;
use crate::template::Template;

#[derive(Clone, Debug)]
pub(crate) enum MathTemplate {
    Fixed(Math),
    Live(Template),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CaptionTemplate(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Text(Template),
    Math(MathTemplate),
}

impl MathTemplate {
    pub fn parser(assets: &AssetCache) -> impl ValueParser<Value = Self> {
        Parser(assets, Self::read)
    }

    fn read(tex: &str, node: &Node, assets: &AssetCache) -> Result<Self> {
        let refused = |cause| node.key.error("can't be typeset", format!("{cause}"));
        let template = Template::of_tex(tex, node)?;
        if !template.is_live() {
            return assets.math(tex).map(Self::Fixed).map_err(refused);
        }
        assets.has_live_math.set(true);
        Math::new(&template.with_zeros()).map(|_| Self::Live(template)).map_err(refused)
    }

    pub fn filled(&self, moment: Moment) -> Option<Math> {
        match self {
            Self::Fixed(math) => Some(math.clone()),
            Self::Live(template) => Math::new(&template.filled(moment).to_string()).ok(),
        }
    }
}

impl CaptionTemplate {
    pub fn parser(assets: &AssetCache) -> impl ValueParser<Value = Self> {
        Parser(assets, Self::read)
    }

    /// `$$` is a dollar sign, and so is one that no other follows.
    fn read(mut rest: &str, node: &Node, assets: &AssetCache) -> Result<Self> {
        let (text, mut parts) =
            (|text: &str| Template::of_text(text, node).map(Part::Text), Vec::new());
        while let Some((before, (tex, after))) =
            rest.split_once('$').and_then(|it| Some((it.0, it.1.split_once('$')?)))
        {
            parts.push(text(before)?);
            parts.push(if tex.is_empty() {
                text("$")?
            } else {
                Part::Math(MathTemplate::read(tex, node, assets)?)
            });
            rest = after;
        }
        parts.push(text(rest)?);
        Ok(Self(parts))
    }

    pub fn filled(&self, moment: Moment) -> Caption {
        self.0.iter().fold(Caption::default(), |caption, part| match part {
            Part::Text(text) => caption.then(text.filled(moment).to_string()),
            Part::Math(math) => math.filled(moment).into_iter().fold(caption, Caption::then),
        })
    }
}

/// A label whose values are worked out once, as the scene starts.
pub(crate) fn fixed(assets: &AssetCache) -> impl ValueParser<Value = Caption> {
    Parser(assets, |text, node, assets| {
        Ok(CaptionTemplate::read(text, node, assets)?.filled(node.scope.state().now()))
    })
}

struct Parser<'a, T>(&'a AssetCache, fn(&str, &Node, &AssetCache) -> Result<T>);

impl<T: Clone + 'static> ValueParser for Parser<'_, T> {
    type Value = T;

    fn read_plain(&self, node: &Node) -> Result<Source<T>> {
        constant(self.1(Words::of(node)?, node, self.0)?)
    }
}
