//! Walks the TOML document, keeping each value's key and place for diagnostics.

use std::collections::BinaryHeap;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Key, Result, suggest};
use crate::draw::Source;
use crate::feature::SMOOTH;
use crate::parser::ValueParser;
use crate::schema::{KeySchema, Schema};
use crate::scope::Scope;

/// The most sliders, plots, controls, marks, tables or shots.
const FEW: usize = 100;

/// A value in the document.
#[derive(Clone)]
pub(crate) struct Node<'a> {
    pub value: &'a DeValue<'a>,
    pub key: Key,
    /// Whether it may be random, as it may in a body.
    pub may_vary: bool,
    /// The solver's [units](crate::units) to one of its own.
    pub unit: f64,
    pub scope: &'a Scope<'a>,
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
        Ok(Table { node: self.clone(), entries, known: Vec::new(), has_units: false })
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
    /// Whether its keys are in the world's units. Those of a small table are otherwise in their parent's.
    pub has_units: bool,
}

impl<'a> Table<'a> {
    pub fn child(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.known.push(key);
        let unit = match key {
            _ if self.has_units => self.node.scope.view().units.of(key),
            "angle" | "columns" => 1.0,
            _ => self.node.unit,
        };
        self.entries.get(key).map(|value| Node { unit, ..self.node.child(self.path(key), value) })
    }

    /// The entries of a table whose keys are the user's own, in the order that they are written.
    pub fn entries(&mut self, key: &'static str, example: &str) -> Result<Vec<(String, Node<'a>)>> {
        self.note(key, false, || Schema::Map);
        let Some(node) = self.child(key) else { return Ok(Vec::new()) };
        let (mut tables, mut entries) = (vec![(String::new(), node.table(example)?)], Vec::new());
        // TOML reads `ball.x = 1` as a table within a table.
        while let Some((path, table)) = tables.pop() {
            for (name, value) in table.entries {
                let (name, node) = (
                    path.clone() + name.get_ref(),
                    table.node.child(table.path(name.get_ref()), value),
                );
                node.check_variation()?;
                match node.table("") {
                    Ok(inner) => tables.push((name + ".", inner)),
                    Err(_) => entries.push((name, node)),
                }
            }
        }
        let order: BinaryHeap<(i64, usize)> =
            entries.iter().map(|it| it.1.key.span.start as isize as i64).zip(0..).collect();
        Ok(order.into_sorted_vec().into_iter().map(|(_, place)| entries[place].clone()).collect())
    }

    /// A key whose value the caller reads for itself.
    pub fn node(&mut self, key: &'static str, schema: impl FnOnce() -> Schema) -> Option<Node<'a>> {
        self.note(key, false, schema);
        self.child(key)
    }

    fn note(&self, key: &'static str, may_vary: bool, schema: impl FnOnce() -> Schema) {
        // The web player never logs keys, and is smaller without the code.
        if let Some(key_log) = self.node.scope.key_log.filter(|_| cfg!(not(target_family = "wasm")))
        {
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

    pub fn lacks(&self, key: &str) -> Box<Diagnostic> {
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
        plain.transpose()?.map(|source| self.node.scope.value(&source)).transpose()
    }

    /// As [`get`](Self::get), for a key that gives the scene a [`Staging`](crate::show::Staging).
    #[inline]
    pub fn showing<K: ValueParser>(
        &mut self,
        key: &'static str,
        parser: K,
    ) -> Result<Option<K::Value>> {
        if !SMOOTH {
            return Ok(None);
        }
        self.node.scope.stage_if(self.node.has(key));
        self.get(key, parser)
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
