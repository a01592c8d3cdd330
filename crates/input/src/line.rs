//! One line of a recording, to and from JSON. The names are a browser's.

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
    /// What earlier plays had saved, likewise.
    pub saved: Vec<(String, String)>,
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
        let pairs = |key| {
            let read = |value: &Value| serde_json::from_value(value.clone()).ok();
            self.optional(key, "a list of [key, value]", read).map(Option::unwrap_or_default)
        };
        let size = self.optional("size", "[width, height]", size)?.map(Vec2::from);
        size.map_or(Ok(()), |size| Event::Resize(size).check())?;
        Ok(Some(Header {
            seed: self.optional("seed", "a whole number", whole)?,
            size,
            set: pairs("set")?,
            saved: pairs("saved")?,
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

/// A JSON object with its keys in this order, as a person would write it, being added to some text.
pub(crate) struct Line<'a>(&'a mut String);

impl<'a> Line<'a> {
    pub fn header(out: &'a mut String, Header { seed, size, set, saved }: &Header) {
        let mut line = Self::begin(out, "format", &format!("{FORMAT}"));
        line.text("carom", env!("CARGO_PKG_VERSION"));
        if let Some(seed) = seed {
            line.whole("seed", *seed);
        }
        if let Some(size) = size {
            line.add("size", &format!("[{},{}]", json(size.x), json(size.y)));
        }
        for (name, list) in
            [("set", set), ("saved", saved)].into_iter().filter(|it| !it.1.is_empty())
        {
            let mut pairs = String::new();
            for (key, value) in list {
                let comma = if pairs.is_empty() { "" } else { "," };
                pairs += &format!("{comma}[{},{}]", json(key.as_str()), json(value.as_str()));
            }
            line.add(name, &format!("[{pairs}]"));
        }
        line.end();
    }

    pub fn hash(out: &'a mut String, time: f64, hash: u64) {
        let mut line = Self::begin(out, "t", &json(time));
        line.kind("hash").text("value", &format!("{hash:016x}")).end();
    }

    pub fn event(out: &'a mut String, time: f64, event: &Event) {
        let mut line = Self::begin(out, "t", &json(time));
        match *event {
            Event::PointerMove { id, at } => line.kind("pointermove").pointer(id, at),
            Event::PointerDown { id, at, button } => {
                line.kind("pointerdown").pointer(id, at).unless_zero("button", button as u32)
            }
            Event::PointerUp { id, at, button } => {
                line.kind("pointerup").pointer(id, at).unless_zero("button", button as u32)
            }
            Event::PointerLeave { id } => line.kind("pointerleave").unless_zero("pointerId", id),
            Event::Wheel(by) => line.kind("wheel").number("deltaX", by.x).number("deltaY", by.y),
            Event::KeyDown(key) => line.kind("keydown").text("code", key.code()),
            Event::KeyUp(key) => line.kind("keyup").text("code", key.code()),
            Event::Text(ref text) => line.kind("text").text("data", text),
            Event::PadDown { player, button } => {
                line.kind("paddown").pad(player).whole("button", button as u64)
            }
            Event::PadUp { player, button } => {
                line.kind("padup").pad(player).whole("button", button as u64)
            }
            Event::PadMove { player, stick, to } => {
                line.kind("padmove").pad(player).whole("stick", stick as u64).place(to)
            }
            Event::Focus => line.kind("focus"),
            Event::Blur => line.kind("blur"),
            Event::AlreadyHeld => line.kind("held"),
            Event::Resize(to) => line.kind("resize").number("width", to.x).number("height", to.y),
            Event::Set { ref name, value } => {
                line.kind("set").text("name", name).number("value", value)
            }
        }
        .end();
    }

    fn begin(out: &'a mut String, key: &str, json: &str) -> Self {
        out.extend(["{\"", key, "\": ", json]);
        Self(out)
    }

    fn add(&mut self, key: &str, json: &str) -> &mut Self {
        self.0.extend([", \"", key, "\": ", json]);
        self
    }

    fn end(&mut self) {
        self.0.push_str("}\n");
    }

    fn text(&mut self, key: &str, value: &str) -> &mut Self {
        self.add(key, &json(value))
    }

    fn number(&mut self, key: &str, value: f64) -> &mut Self {
        self.add(key, &json(value))
    }

    fn whole(&mut self, key: &str, value: u64) -> &mut Self {
        self.add(key, &format!("{value}"))
    }

    fn unless_zero(&mut self, key: &str, value: u32) -> &mut Self {
        if value == 0 { self } else { self.whole(key, value.into()) }
    }

    fn kind(&mut self, kind: &str) -> &mut Self {
        self.text("type", kind)
    }

    fn place(&mut self, at: Vec2) -> &mut Self {
        self.number("x", at.x).number("y", at.y)
    }

    fn pointer(&mut self, id: u32, at: Vec2) -> &mut Self {
        self.place(at).unless_zero("pointerId", id)
    }

    fn pad(&mut self, player: u8) -> &mut Self {
        self.whole("pad", player.into())
    }
}

/// Each type that this is used with adds its own code to a web page, so those are only text and `f64`.
fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}
