use crate::Key;

/// A pointer's button. A touch or a pen counts as `Left`.
// Shared with the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mouse {
    Left,
    Middle,
    Right,
    Back,
    Forward,
}

impl Mouse {
    /// The button that a browser's `MouseEvent.button` numbers.
    pub fn numbered(number: usize) -> Option<Self> {
        Self::ALL.get(number).copied()
    }

    /// In the order of a browser's `PointerEvent.button`.
    pub(crate) const ALL: [Self; 5] =
        [Self::Left, Self::Middle, Self::Right, Self::Back, Self::Forward];
}

/// A gamepad's button, named for its place: `South` is A on an Xbox pad.
// Shared with the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Pad {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
    Home,
}

impl Pad {
    /// The button that has this number on a browser's standard gamepad.
    pub fn numbered(number: usize) -> Option<Self> {
        Self::ALL.get(number).copied()
    }

    /// How many gamepads are followed. Players count from 0.
    // Shared with the script.
    pub const PLAYERS: u8 = 8;

    /// In the order of a browser's standard gamepad.
    pub(crate) const ALL: [Self; 17] = {
        use Pad::*;
        [
            South,
            East,
            West,
            North,
            LeftBumper,
            RightBumper,
            LeftTrigger,
            RightTrigger,
            Select,
            Start,
            LeftStick,
            RightStick,
            Up,
            Down,
            Left,
            Right,
            Home,
        ]
    };

    /// This button on one player's pad. By itself, it stands for anyone's.
    pub const fn of(self, player: u8) -> Switch {
        Switch::Pad(self, Some(player))
    }
}

/// One of a gamepad's sticks.
// Shared with the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Stick {
    Left,
    Right,
}

/// Anything that is pressed and released. A [`Key`], a [`Mouse`] and a [`Pad`] convert into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Switch {
    /// A key.
    Key(Key),
    /// A button of any pointer.
    Mouse(Mouse),
    /// A button on this player's pad, or on anyone's.
    Pad(Pad, Option<u8>),
}

impl Switch {
    /// Whether a question about this switch is answered by that one.
    pub(crate) fn covers(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pad(asked, None), Self::Pad(button, _)) => asked == button,
            _ => self == other,
        }
    }
}

impl From<Key> for Switch {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Mouse> for Switch {
    fn from(button: Mouse) -> Self {
        Self::Mouse(button)
    }
}

impl From<Pad> for Switch {
    fn from(button: Pad) -> Self {
        Self::Pad(button, None)
    }
}
