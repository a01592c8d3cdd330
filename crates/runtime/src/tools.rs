use carom_input::{Event, Key};

/// The speeds that slow motion goes through.
const SPEEDS: [f64; 3] = [1.0, 0.25, 0.05];
/// The seconds for which a key is down before it goes on winding.
const HOLD: f64 = 0.3;

carom_base::numbered! {
    /// Something that a player can do to any game.
    // Shared with the script.
    #[allow(missing_docs)]
    pub enum Tool { Pause, Back, Forward, Slow, Restart, Overlay, Picture, Gif, Help }
}

/// Each [`Tool`]'s key, and what it does.
// Shared with the script.
pub const TOOL_KEYS: [[&str; 2]; 9] = [
    ["F8", "Pause, or play on"],
    ["F7", "A step back; hold to rewind"],
    ["F9", "A step forward; hold to go on"],
    ["F6", "Slow motion"],
    ["F5", "Start over"],
    ["F2", "Shapes, contacts and timings"],
    ["F3", "Save a picture"],
    ["F4", "Save the last 5 seconds as a GIF"],
    ["F1", "Show or hide these keys"],
];

impl Tool {
    /// The one that an event asks for. With a modifier down, a key is the system's.
    pub(crate) fn of(event: &Event, is_modified: bool) -> Option<Self> {
        match event {
            Event::Text(text) => (text == "?").then_some(Self::Help),
            Event::KeyDown(key) if !is_modified => {
                Self::numbered(TOOL_KEYS.iter().position(|[code, _]| *code == key.code())?).ok()
            }
            _ => None,
        }
    }

    /// The way that it winds: −1, 0 or 1.
    pub(crate) fn way(self) -> i64 {
        i64::from(self == Self::Forward) - i64::from(self == Self::Back)
    }
}

/// How the tools stand.
#[derive(Debug, Default)]
pub struct Tools {
    /// Whether the play stands still.
    pub paused: bool,
    /// Whether the overlay is wanted.
    pub overlay: bool,
    /// Whether the keys are listed.
    pub help: bool,
    speed: usize,
    /// The way that a key is winding, and the seconds for which it has been down.
    winding: Option<(i64, f64)>,
}

impl Tools {
    /// The game's seconds to a real one.
    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub(crate) fn slow_down(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }

    /// Starts or stops winding, for an event and the tool that it works.
    pub(crate) fn follow(&mut self, event: &Event, tool: Option<Tool>) {
        if let Some(way @ (-1 | 1)) = tool.map(Tool::way) {
            self.winding = Some((way, 0.0));
        } else if matches!(event, Event::KeyUp(Key::F7 | Key::F9) | Event::Blur) {
            self.winding = None;
        }
    }

    pub(crate) fn is_winding(&self) -> bool {
        self.winding.is_some()
    }

    /// The steps that a held key winds in a frame of so many seconds. It goes faster as it goes on.
    pub(crate) fn wind(&mut self, elapsed: f64) -> Option<i64> {
        let (way, held) = self.winding.as_mut().filter(|_| elapsed > 0.0)?;
        // A slow step back mustn't make a tap seem long.
        *held += elapsed.min(HOLD / 3.0);
        (*held > HOLD).then(|| *way * (1 + (*held as i64).min(7)))
    }
}
