//! Walks the TOML document, keeping each value's key and place for diagnostics.

use carom::Random;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Key, Result, suggest};
use crate::parser::{Source, ValueParser};
use crate::schema::{KeyLog, KeySchema, Schema};

/// The most sliders, plots or controls.
const FEW: usize = 100;

/// A value in the document.
#[derive(Clone)]
pub(crate) struct Node<'a> {
    pub value: &'a DeValue<'a>,
    pub key: Key,
    /// Whether it may be random, as it may in a body.
    pub may_vary: bool,
    /// Where the keys that are asked for are noted, if they are.
    pub key_log: Option<&'a KeyLog>,
}

impl<'a> Node<'a> {
    /// The diagnostic for holding something other than `wanted`.
    pub fn is_not(&self, wanted: &str) -> Box<Diagnostic> {
        let found = match self.value {
            DeValue::String(text) => format!("{text:?}"),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            other => format!("a {}", other.type_str()),
        };
        self.key.error(format_args!("is {found}"), format!("it must be {wanted}"))
    }

    /// Refuses a random value where none may be.
    pub fn check_variation(&self) -> Result {
        if (self.has("any") || self.has("min")) && !self.may_vary {
            let remedy = "give one value; only a body's may be random, and not its name or count";
            return Err(self.key.error("is random", remedy));
        }
        Ok(())
    }

    pub fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    pub fn items(&self, wanted: &str) -> Result<Vec<Self>> {
        let items = self.value.as_array().ok_or_else(|| self.is_not(wanted))?;
        Ok(items.iter().map(|item| self.child(self.key.path.clone(), item)).collect())
    }

    /// The items of a list that must have exactly `N`.
    pub fn tuple<const N: usize>(&self, wanted: &str) -> Result<[Self; N]> {
        self.items(wanted)?.try_into().map_err(|_| self.is_not(wanted))
    }

    pub fn table(&self, wanted: &str) -> Result<Table<'a>> {
        let entries = self.value.as_table().ok_or_else(|| self.is_not(wanted))?;
        Ok(Table { node: self.clone(), entries, known: Vec::new() })
    }

    fn child(&self, path: String, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value: value.get_ref(), key: Key { path, span: value.span() }, ..*self }
    }
}

/// A table being read. It learns which keys are known from those it is asked for.
pub(crate) struct Table<'a> {
    pub node: Node<'a>,
    entries: &'a DeTable<'a>,
    known: Vec<&'static str>,
}

impl<'a> Table<'a> {
    pub fn child(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.known.push(key);
        self.entries.get(key).map(|value| self.node.child(self.path(key), value))
    }

    fn note(&self, key: &'static str, may_vary: bool, schema: impl FnOnce() -> Schema) {
        // The web player never logs keys, and is smaller without the code.
        if let Some(key_log) = self.node.key_log.filter(|_| cfg!(not(target_family = "wasm"))) {
            key_log.borrow_mut().push(KeySchema {
                table: self.node.key.path.clone(),
                key,
                schema: schema(),
                may_vary,
            });
        }
    }

    /// The table written as `[key]`.
    pub fn table(&mut self, key: &'static str) -> Result<Option<Table<'a>>> {
        self.note(key, false, || Schema::Table);
        self.child(key).map(|node| node.table(&format!("written as [{key}]"))).transpose()
    }

    /// The tables written as `[[key]]`.
    pub fn tables(&mut self, key: &'static str) -> Result<Vec<Table<'a>>> {
        self.note(key, false, || Schema::List(Schema::Table.into(), None));
        let wanted = format!("written as [[{key}]], with two brackets");
        let items = self.child(key).map_or(Ok(Vec::new()), |node| node.items(&wanted))?;
        items.iter().map(|item| item.table(&wanted)).collect()
    }

    /// As [`tables`](Self::tables), where each costs as much as all the bodies do.
    pub fn few_tables(&mut self, key: &'static str) -> Result<Vec<Table<'a>>> {
        let tables = self.tables(key)?;
        let Some(extra) = tables.get(FEW) else { return Ok(tables) };
        Err(extra.node.key.error("is one too many", format!("a scene has at most {FEW}")))
    }

    /// A value that may differ from copy to copy.
    pub fn source<K: ValueParser>(
        &mut self,
        key: &'static str,
        parser: K,
    ) -> Result<Option<Source<K::Value>>> {
        self.note(key, self.node.may_vary, || parser.schema());
        self.child(key).map(|node| parser.read(&node)).transpose()
    }

    /// As [`source`](Self::source), for a key that a small table can't do without.
    pub fn required<K: ValueParser>(
        &mut self,
        key: &'static str,
        parser: K,
    ) -> Result<Source<K::Value>> {
        self.source(key, parser)?.ok_or_else(|| self.lacks(key))
    }

    /// As [`get`](Self::get), for a key that the table can't do without.
    pub fn needed<K: ValueParser>(&mut self, key: &'static str, parser: K) -> Result<K::Value> {
        self.get(key, parser)?.ok_or_else(|| self.lacks(key))
    }

    fn lacks(&self, key: &str) -> Box<Diagnostic> {
        self.node.key.error(format_args!("has no `{key}`"), "add it")
    }

    /// A value that can't be random.
    pub fn get<K: ValueParser>(
        &mut self,
        key: &'static str,
        parser: K,
    ) -> Result<Option<K::Value>> {
        self.note(key, false, || parser.schema());
        let plain = self.plain_child(key)?.map(|node| parser.read_plain(&node));
        Ok(plain.transpose()?.map(|source| source(&mut Random::new(0))))
    }

    fn plain_child(&mut self, key: &'static str) -> Result<Option<Node<'a>>> {
        let node = self.child(key).map(|node| Node { may_vary: false, ..node });
        node.iter().try_for_each(Node::check_variation)?;
        Ok(node)
    }

    /// Where `key` is written, or else where the table is.
    pub fn key(&self, key: &str) -> Key {
        let span = self.entries.get(key).map_or(self.node.key.span.clone(), Spanned::span);
        Key { path: self.path(key), span }
    }

    /// Refuses the first key that was never asked for.
    pub fn finish(&self) -> Result {
        let unknown =
            self.entries.keys().filter(|key| !self.known.contains(&key.as_ref().as_ref()));
        unknown.min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            let remedy = match key.get_ref().as_ref() {
                "color" | "colour" if self.known.contains(&"fill") => suggest("fill", &self.known),
                "radius" if self.known.contains(&"circle") => suggest("circle", &self.known),
                word => suggest(word, &self.known),
            };
            let key = Key { path: self.path(key.get_ref()), span: key.span() };
            Err(key.error("is not a key here", remedy))
        })
    }

    fn path(&self, key: &str) -> String {
        match self.node.key.path.as_str() {
            "" => key.to_owned(),
            table => format!("{table}.{key}"),
        }
    }
}
