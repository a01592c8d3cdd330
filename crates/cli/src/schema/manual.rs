//! What the manual says of each key of a scene, so that an editor says the same.

use std::mem::take;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

macro_rules! pages {
    ($($name:literal),*) => {
        [$(include_str!(concat!(env!("MANUAL"), "/", $name))),*]
    };
}

const PAGES: [&str; 4] = pages!("scenes.md", "interactive.md", "formulas.md", "showing.md");

pub struct Manual(Vec<Passage>);

/// A paragraph, or a row of a table.
struct Passage {
    /// The heading of its section, such as "`[[body]]`".
    heading: String,
    /// The keys that a row's first cell names.
    keys: Vec<String>,
    /// With its code in backticks, and no other markup.
    text: String,
}

impl Manual {
    pub fn new() -> Self {
        Self(PAGES.into_iter().flat_map(passages).collect())
    }

    /// The rows that a key has, or else the passages that name it. `table` is a path, such as `body.arc`.
    pub fn describe(&self, table: &str, key: &str) -> Option<String> {
        let section = || self.0.iter().filter(|passage| passage.table() == Some(table));
        if section().next().is_none() {
            return self.describe_inner(table, key);
        }
        joined(section().filter(|passage| passage.is_row_of(key)))
            .or_else(|| joined(section().filter(|passage| passage.names(key))))
    }

    /// For a table with no section: what names the key, in or near the table's own row, or else that row.
    fn describe_inner(&self, table: &str, key: &str) -> Option<String> {
        let naming = || self.0.iter().filter(|passage| passage.names(key));
        if ["any", "range", "polar"].contains(&table) {
            return joined(naming().filter(|passage| passage.heading == "Values"));
        }
        let (outer, name) = table.rsplit_once('.').unwrap_or(("", table));
        let near = || naming().filter(|passage| passage.table() == Some(outer));
        joined(near().filter(|passage| passage.is_row_of(name)))
            .or_else(|| joined(near().filter(|passage| passage.keys.is_empty())))
            .or_else(|| self.describe(outer, name))
    }
}

impl Passage {
    /// The first cell, then the last, then the others under the names of their columns.
    fn row(heading: &str, columns: &[String], cells: &[String]) -> Option<Self> {
        let [first, between @ .., meaning] = cells else { return None };
        let lead = if meaning.is_empty() { first.clone() } else { format!("{first}: {meaning}") };
        let others = columns[1..].iter().zip(between).filter(|(_, cell)| !cell.is_empty());
        let others = others.map(|(column, cell)| format!(" {column}: {cell}."));
        let text = format!("{}.{}", lead.trim_end_matches('.'), others.collect::<String>());
        let keys = code(first).filter_map(|code| words(code).next()).filter(|key| !key.is_empty());
        Some(Self { heading: heading.into(), keys: keys.map(Into::into).collect(), text })
    }

    /// The path of the TOML table that its section is about.
    fn table(&self) -> Option<&str> {
        let header = code(&self.heading).find(|code| code.starts_with('['));
        let path = header.map(|header| header.trim_matches(['[', ']']));
        path.or((self.heading == "Top level").then_some(""))
    }

    fn is_row_of(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key)
    }

    fn names(&self, key: &str) -> bool {
        code(&self.text).flat_map(words).any(|word| word == key)
    }
}

fn passages(page: &str) -> Vec<Passage> {
    let (mut passages, mut columns, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let (mut heading, mut text) = (String::new(), String::new());
    for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::TableCell) => text.clear(),
            Event::Text(plain) => text += &plain,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::SoftBreak => text += " ",
            Event::End(TagEnd::Heading(level)) if level <= HeadingLevel::H2 => {
                heading = take(&mut text);
            }
            Event::End(TagEnd::Paragraph) => {
                let (heading, text) = (heading.clone(), take(&mut text));
                passages.push(Passage { heading, keys: Vec::new(), text });
            }
            Event::End(TagEnd::TableCell) => cells.push(take(&mut text)),
            Event::End(TagEnd::TableHead) => columns = take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                passages.extend(Passage::row(&heading, &columns, &take(&mut cells)));
            }
            _ => {}
        }
    }
    passages
}

fn joined<'a>(passages: impl Iterator<Item = &'a Passage>) -> Option<String> {
    let texts: Vec<_> = passages.map(|passage| &*passage.text).collect();
    (!texts.is_empty()).then(|| texts.join("\n\n"))
}

/// The parts of a text that are in backticks.
fn code(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The first is empty unless the code starts with a word.
fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
