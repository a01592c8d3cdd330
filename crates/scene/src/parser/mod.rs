//! A parser for each type of value that keys hold.

mod number;

use carom::{Angle, Color, Vec2};

pub(crate) use self::number::{Live, Number, Whole, bounds};
use crate::diagnostic::{Result, suggest};
pub(crate) use crate::draw::{Source, constant};
use crate::schema::Schema;
use crate::table::Node;

/// Reads one type of value.
pub(crate) trait ValueParser {
    type Value: 'static;

    /// Reads the value as it is plainly written.
    fn read_plain(&self, node: &Node) -> Result<Source<Self::Value>>;

    /// The ways that it may be plainly written.
    fn schema(&self) -> Schema {
        Schema::Text
    }

    /// Reads a plain value, or `{ any = [a, b] }`.
    fn read(&self, node: &Node) -> Result<Source<Self::Value>> {
        any_of(node, &|node| self.read_plain(node))
    }
}

// What follows takes `dyn` readers, so that the web player has it once for each type and not for each parser.
type Reader<'a, T> = &'a dyn Fn(&Node) -> Result<Source<T>>;

fn any_of<T: 'static>(node: &Node, plain: Reader<T>) -> Result<Source<T>> {
    let Some(choices) = choices(node)? else { return plain(node) };
    let choices = all(&choices, plain)?;
    Ok(Box::new(move |draw| draw.random.pick(&choices).unwrap_or(&choices[0])(draw)))
}

fn all<T: 'static>(nodes: &[Node], plain: Reader<T>) -> Result<Vec<Source<T>>> {
    let mut sources = Vec::new();
    for node in nodes {
        sources.push(any_of(node, plain)?);
    }
    Ok(sources)
}

/// The items of `{ any = [a, b] }`, if the node is that.
fn choices<'a>(node: &Node<'a>) -> Result<Option<Vec<Node<'a>>>> {
    node.check_variation()?;
    let Ok(mut table) = node.table("") else { return Ok(None) };
    let Some(list) = table.child("any") else { return Ok(None) };
    table.finish()?;
    let choices = list.items("a list of choices")?;
    if choices.is_empty() {
        return Err(list.is_not("a list of at least one choice"));
    }
    Ok(Some(choices))
}

/// `[x, y]`, with each part in a range.
pub(crate) struct Pair(pub Number);

impl ValueParser for Pair {
    type Value = Vec2;

    fn schema(&self) -> Schema {
        Schema::List(self.0.schema().into(), Some(2))
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Vec2>> {
        let [x, y] = node.tuple("two numbers, as in [40, 30]")?;
        let (x, y) = (self.0.read(&x)?, self.0.read(&y)?);
        Ok(Box::new(move |draw| Vec2::new(x(draw), y(draw))))
    }
}

/// `[x, y]` or `{ length, angle }`, up to a limit.
pub(crate) struct Vector(pub f64);

impl ValueParser for Vector {
    type Value = Vec2;

    fn schema(&self) -> Schema {
        Schema::Either(vec![Pair(Number::within(self.0)).schema(), Schema::Polar])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Vec2>> {
        let part = Number::within(self.0);
        if node.value.is_array() {
            return Pair(part).read_plain(node);
        }
        let wanted = "[x, y] or { length = 180, angle = 30 }";
        let mut table = node.table(wanted)?;
        if table.node.has("min") {
            return Err(node.is_not(&format!("{wanted}, with {{ min, max }} in place of a number")));
        }
        let (length, angle) =
            (table.required("length", part), table.required("angle", Number::ANY));
        table.finish()?;
        let (length, angle) = (length?, angle?);
        Ok(Box::new(move |draw| Vec2::polar(length(draw), Angle::degrees(angle(draw)))))
    }
}

/// `true` or `false`.
pub(crate) struct Flag;

impl ValueParser for Flag {
    type Value = bool;

    fn schema(&self) -> Schema {
        Schema::Flag
    }

    fn read_plain(&self, node: &Node) -> Result<Source<bool>> {
        constant(node.value.as_bool().ok_or_else(|| node.is_not("true or false, with no quotes"))?)
    }
}

/// Any text.
pub(crate) struct Words;

impl Words {
    pub fn of<'a>(node: &Node<'a>) -> Result<&'a str> {
        node.value.as_str().ok_or_else(|| node.is_not("text in quotes"))
    }
}

impl ValueParser for Words {
    type Value = String;

    fn read_plain(&self, node: &Node) -> Result<Source<String>> {
        constant(Self::of(node)?.to_owned())
    }
}

/// A CSS colour, or one of the theme's.
pub(crate) struct Colour;

impl ValueParser for Colour {
    type Value = Color;

    fn read_plain(&self, node: &Node) -> Result<Source<Color>> {
        let themed = |text| node.scope.theme().and_then(|it| crate::show::theme::color(it, text));
        let color = node.value.as_str().and_then(|text| themed(text).or(Color::css(text).ok()));
        let wanted = r##"a CSS colour, such as "red", "#f69" or "rgb(255 99 71 / 50%)""##;
        constant(color.ok_or_else(|| node.is_not(wanted))?)
    }
}

/// Whether a key that takes a number or one of a few words holds a word, and not a formula.
pub(crate) fn is_word(node: &Node) -> bool {
    let is_plain = |word: &str| {
        word.bytes().all(|it| it.is_ascii_alphabetic())
            && node.scope.state().names.variable(word).is_none()
    };
    node.value.as_str().is_some_and(is_plain)
}

/// One of a few words.
#[derive(Clone, Copy)]
pub(crate) struct Choice<T: 'static>(pub &'static [(&'static str, T)]);

impl<T: Clone> ValueParser for Choice<T> {
    type Value = T;

    fn schema(&self) -> Schema {
        Schema::Word(self.0.iter().map(|(word, _)| *word).collect())
    }

    fn read_plain(&self, node: &Node) -> Result<Source<T>> {
        let words: Vec<&str> = self.0.iter().map(|(word, _)| *word).collect();
        constant(self.0[place_among(&words, node)?].1.clone())
    }
}

fn place_among(words: &[&str], node: &Node) -> Result<usize> {
    let word = node.value.as_str().ok_or_else(|| node.is_not(&format!("one of {words:?}")))?;
    let place = words.iter().position(|known| known.eq_ignore_ascii_case(word));
    place.ok_or_else(|| node.key.error(format_args!("is {word:?}"), suggest(word, words)))
}

/// A list of values of one type, with an example for when it is something else.
pub(crate) struct List<K>(pub K, pub &'static str);

impl<K: ValueParser> ValueParser for List<K> {
    type Value = Vec<K::Value>;

    fn schema(&self) -> Schema {
        Schema::List(self.0.schema().into(), None)
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Self::Value>> {
        let items = node.items(&format!("a list, as in {}", self.1))?;
        let items = all(&items, &|item| self.0.read_plain(item))?;
        Ok(Box::new(move |draw| items.iter().map(|item| item(draw)).collect()))
    }
}
