use carom_base::{Result, Vec2, within};

use crate::{Key, Mouse, Pad, Stick, Switch};

/// The largest coordinate in an event.
const FARTHEST: f64 = 1e9;
/// The longest side of a canvas.
const LARGEST: f64 = 16_384.0;

/// The pointer by which a host works a slider or a button, for a keyboard or a screen reader.
// Shared with the script.
pub const WIDGET_POINTER: u32 = 0xffff_ffff;

/// Something that the player did. Places are in the canvas's units, however it is scaled.
///
/// The mouse is pointer 0, and each touch has an id of its own while it lasts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    PointerMove {
        id: u32,
        at: Vec2,
    },
    PointerDown {
        id: u32,
        at: Vec2,
        button: Mouse,
    },
    PointerUp {
        id: u32,
        at: Vec2,
        button: Mouse,
    },
    /// The mouse left the window, or a finger was lifted.
    PointerLeave {
        id: u32,
    },
    /// A scroll of so many pixels to the right and downwards.
    Wheel(Vec2),
    KeyDown(Key),
    KeyUp(Key),
    /// Typed text, which repeats while a key is held.
    Text(String),
    PadDown {
        player: u8,
        button: Pad,
    },
    PadUp {
        player: u8,
        button: Pad,
    },
    /// A stick's new place, from −1 to 1 along each axis, with y down.
    PadMove {
        player: u8,
        stick: Stick,
        to: Vec2,
    },
    Focus,
    /// The window lost the keyboard, so everything is released.
    Blur,
    /// What went down so far in this step did so earlier, while the play was paused or before it started over.
    /// It counts as held, and not as pressed.
    AlreadyHeld,
    /// The canvas has a new size. Sent to a fitted game, it is the room that there is, and the game
    /// gets whichever of its two sizes is larger in that.
    Resize(Vec2),
    /// The page around the game gives a value to something that the game has a name for.
    Set {
        name: String,
        value: f64,
    },
}

impl Event {
    /// The switch that it presses, if any.
    pub(crate) fn presses(&self) -> Option<Switch> {
        match *self {
            Self::PointerDown { button, .. } => Some(button.into()),
            Self::KeyDown(key) => Some(key.into()),
            Self::PadDown { player, button } => Some(button.of(player)),
            _ => None,
        }
    }

    /// Refuses numbers that are out of range.
    pub(crate) fn check(&self) -> Result {
        let parts = |[x, y]: [&str; 2], vector: Vec2, low: f64, high: f64| {
            within(x, vector.x, low..=high).and(within(y, vector.y, low..=high))
        };
        let seat = |player: u8| within("the pad", player.into(), 0.0..=(Pad::PLAYERS - 1).into());
        match *self {
            Self::PointerMove { at, .. }
            | Self::PointerDown { at, .. }
            | Self::PointerUp { at, .. }
            | Self::Wheel(at) => parts(["x", "y"], at, -FARTHEST, FARTHEST),
            Self::PadDown { player, .. } | Self::PadUp { player, .. } => seat(player),
            Self::PadMove { player, to, .. } => seat(player).and(parts(["x", "y"], to, -1.0, 1.0)),
            Self::Resize(size) => parts(["the width", "the height"], size, 1.0, LARGEST),
            Self::Set { value, .. } => within("the value", value, f64::MIN..=f64::MAX),
            _ => Ok(()),
        }
    }
}
