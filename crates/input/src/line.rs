//! One line of a recording, to and from JSON. The names are a browser's.

use std::fmt;

use carom_base::{Error, Result, Vec2, within};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Event, Key, Mouse, Pad, Stick};

/// The latest recording format that this version reads, and the one that it writes.
const FORMAT: u64 = 1;
/// The latest time in a recording, in seconds: over a week.
const LATEST: f64 = 1e6;
const TYPES: &str = "pointermove, pointerdown, pointerup, pointerleave, wheel, keydown, keyup, \
                     text, paddown, padup, padmove, focus, blur, held, resize, set or hash";

/// What a run needs beyond its events.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The seed of its random source.
    pub seed: Option<u64>,
    /// The canvas's size at the start.
    pub size: Option<Vec2>,
    /// The values of a scene that were replaced, as keys and values.
    pub set: Vec<(String, String)>,
}

/// What a line with a time holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// It acts from the first step that starts at or after that time.
    Event(Event),
    /// The state after every step that starts before that time.
    Hash(u64),
}

/// A line's JSON object, being read.
pub(crate) struct Fields(Map<String, Value>);

impl Fields {
    pub fn parse(line: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(line).map(Self)
    }

    pub fn header(&self) -> Result<Option<Header>> {
        let Some(format) = self.optional("format", "a whole number", whole::<u64>)? else {
            return Ok(None);
        };
        if format > FORMAT {
            let problem =
                format!("its format is {format}, and this Carom reads {FORMAT}; upgrade it");
            return Err(Error::new(problem));
        }
        let size = |value: &Value| serde_json::from_value::<[f64; 2]>(value.clone()).ok();
        let set = |value: &Value| serde_json::from_value(value.clone()).ok();
        let size = self.optional("size", "[width, height]", size)?.map(Vec2::from);
        size.map_or(Ok(()), |size| Event::Resize(size).check())?;
        Ok(Some(Header {
            seed: self.optional("seed", "a whole number", whole)?,
            size,
            set: self.optional("set", "a list of [key, value]", set)?.unwrap_or_default(),
        }))
    }

    pub fn entry(&self) -> Result<(f64, Entry)> {
        let time = self.number("t")?;
        within("`t`", time, 0.0..=LATEST)?;
        let kind = self.required("type", TYPES, Value::as_str)?;
        if kind == "hash" {
            let hex = |value: &Value| u64::from_str_radix(value.as_str()?, 16).ok();
            return Ok((time, Entry::Hash(self.required("value", "hexadecimal text", hex)?)));
        }
        let event = self.event(kind)?;
        event.check().map(|()| (time, Entry::Event(event)))
    }

    fn event(&self, kind: &str) -> Result<Event> {
        let id =
            || self.optional("pointerId", "a whole number", whole).map(Option::unwrap_or_default);
        let player = || self.optional("pad", "from 0 to 7", whole).map(Option::unwrap_or_default);
        let at = || self.vector("x", "y");
        let delta =
            |key| self.optional(key, "a number", Value::as_f64).map(Option::unwrap_or_default);
        let key = || {
            let wanted = r#"a key's code, such as "ArrowUp", "KeyW" or "Space""#;
            self.required("code", wanted, |code| Key::from_code(code.as_str()?))
        };
        let (mouse, pad) =
            (|| self.one_of("button", &Mouse::ALL), || self.one_of("button", &Pad::ALL));
        Ok(match kind {
            "pointermove" => Event::PointerMove { id: id()?, at: at()? },
            "pointerdown" => Event::PointerDown { id: id()?, at: at()?, button: mouse()? },
            "pointerup" => Event::PointerUp { id: id()?, at: at()?, button: mouse()? },
            "pointerleave" => Event::PointerLeave { id: id()? },
            "wheel" => Event::Wheel(Vec2::new(delta("deltaX")?, delta("deltaY")?)),
            "keydown" => Event::KeyDown(key()?),
            "keyup" => Event::KeyUp(key()?),
            "text" => Event::Text(self.required("data", "text", Value::as_str)?.to_owned()),
            "paddown" => Event::PadDown { player: player()?, button: pad()? },
            "padup" => Event::PadUp { player: player()?, button: pad()? },
            "padmove" => {
                let stick = self.one_of("stick", &[Stick::Left, Stick::Right])?;
                Event::PadMove { player: player()?, stick, to: at()? }
            }
            "focus" => Event::Focus,
            "blur" => Event::Blur,
            "held" => Event::AlreadyHeld,
            "resize" => Event::Resize(self.vector("width", "height")?),
            "set" => Event::Set {
                name: self.required("name", "text", Value::as_str)?.to_owned(),
                value: self.number("value")?,
            },
            _ => return Err(Error::new(format!("`type` is {kind:?}; it must be {TYPES}"))),
        })
    }

    fn optional<'a, T>(
        &'a self,
        key: &str,
        wanted: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = |value| Error::new(format!("`{key}` is {value}; it must be {wanted}"));
        self.0.get(key).map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }

    fn required<'a, T>(
        &'a self,
        key: &str,
        wanted: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<T> {
        let missing = || Error::new(format!("`{key}` is missing; it must be {wanted}"));
        self.optional(key, wanted, read)?.ok_or_else(missing)
    }

    fn number(&self, key: &str) -> Result<f64> {
        self.required(key, "a number", Value::as_f64)
    }

    fn vector(&self, x: &str, y: &str) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x)?, self.number(y)?))
    }

    /// The choice that the key numbers, or else the first.
    fn one_of<T: Copy>(&self, key: &str, choices: &[T]) -> Result<T> {
        let wanted = format!("from 0 to {}", choices.len() - 1);
        let chosen = self.optional(key, &wanted, |value| choices.get(whole::<usize>(value)?))?;
        Ok(*chosen.unwrap_or(&choices[0]))
    }
}

fn whole<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    let written_with_point =
        || value.as_f64().filter(|n| n.fract() == 0.0 && (0.0..1e15).contains(n));
    value.as_u64().or_else(|| Some(written_with_point()? as u64))?.try_into().ok()
}

/// A JSON object with its keys in this order, as a person would write it.
pub(crate) struct Line(String);

impl Line {
    pub fn header(Header { seed, size, set }: &Header) -> Self {
        let line =
            Self(String::new()).with("format", FORMAT).with("carom", env!("CARGO_PKG_VERSION"));
        let line = seed.iter().fold(line, |line, seed| line.with("seed", *seed));
        let line = size.iter().fold(line, |line, size| line.with("size", [size.x, size.y]));
        if set.is_empty() { line } else { line.with("set", set) }
    }

    pub fn hash(time: f64, hash: u64) -> Self {
        Self::timed(time, "hash").with("value", format!("{hash:016x}"))
    }

    pub fn event(time: f64, event: &Event) -> Self {
        let line = |kind| Self::timed(time, kind);
        let pointer = |kind, id, at| line(kind).vector("x", "y", at).unless_zero("pointerId", id);
        let pad = |kind, player: u8| line(kind).with("pad", player);
        match *event {
            Event::PointerMove { id, at } => pointer("pointermove", id, at),
            Event::PointerDown { id, at, button } => {
                pointer("pointerdown", id, at).unless_zero("button", button as u32)
            }
            Event::PointerUp { id, at, button } => {
                pointer("pointerup", id, at).unless_zero("button", button as u32)
            }
            Event::PointerLeave { id } => line("pointerleave").unless_zero("pointerId", id),
            Event::Wheel(by) => line("wheel").vector("deltaX", "deltaY", by),
            Event::KeyDown(key) => line("keydown").with("code", key.code()),
            Event::KeyUp(key) => line("keyup").with("code", key.code()),
            Event::Text(ref text) => line("text").with("data", text.as_str()),
            Event::PadDown { player, button } => {
                pad("paddown", player).with("button", button as u8)
            }
            Event::PadUp { player, button } => pad("padup", player).with("button", button as u8),
            Event::PadMove { player, stick, to } => {
                pad("padmove", player).with("stick", stick as u8).vector("x", "y", to)
            }
            Event::Focus => line("focus"),
            Event::Blur => line("blur"),
            Event::AlreadyHeld => line("held"),
            Event::Resize(size) => line("resize").vector("width", "height", size),
            Event::Set { ref name, value } => {
                line("set").with("name", name.as_str()).with("value", value)
            }
        }
    }

    fn timed(time: f64, kind: &str) -> Self {
        Self(String::new()).with("t", time).with("type", kind)
    }

    fn with(mut self, key: &str, value: impl Serialize) -> Self {
        let comma = if self.0.is_empty() { "" } else { ", " };
        let value = serde_json::to_string(&value).unwrap_or_default();
        self.0.extend([comma, "\"", key, "\": ", &value]);
        self
    }

    fn unless_zero(self, key: &'static str, value: u32) -> Self {
        if value == 0 { self } else { self.with(key, value) }
    }

    fn vector(self, x: &'static str, y: &'static str, vector: Vec2) -> Self {
        self.with(x, vector.x).with(y, vector.y)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{{{}}}", self.0)
    }
}
