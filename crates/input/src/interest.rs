use std::cell::Cell;

use carom_base::Vec2;

use crate::{Event, Input, Key, Switch};

/// What a game has ever asked its input about. The rest is left to scroll a page, or to work a host's tools.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interest {
    /// A bit for each key and mouse button.
    switches: Cell<u128>,
    pub(crate) text: Cell<bool>,
    pub(crate) wheel: Cell<bool>,
    pub(crate) pointers: Cell<bool>,
}

impl Interest {
    /// That of this input's game.
    pub fn of(input: &Input) -> &Self {
        &input.interest
    }

    /// Whether the game follows this pointer as it moves: by a [`Drag`](crate::Drag), or by asking in the latest
    /// step where pointers are or whether one is still down.
    pub fn follows(input: &Input, pointer: u32) -> bool {
        input.is_followed.get() || input.pointers.iter().any(|it| it.id == pointer && it.is_dragged)
    }

    /// [`Input::pointer`], for what only lights up under it, and so takes no touch.
    pub fn hover(input: &Input) -> Option<Vec2> {
        input.first_pointer()
    }

    /// Whether it has asked about nothing at all.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it has asked about the key, mouse button, text or wheel that this event is of.
    pub fn in_event(&self, event: &Event) -> bool {
        match event {
            Event::Wheel(_) => self.wheel.get(),
            Event::Text(text) => self.text.get() || (text == "?" && self.has(Key::Slash.into())),
            _ => event.presses().is_some_and(|switch| self.has(switch)),
        }
    }

    /// The keys that it has asked about.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        Key::all().filter(|&key| self.has(key.into()))
    }

    pub(crate) fn note(&self, switch: Switch) {
        self.switches.set(self.switches.get() | bit(switch));
    }

    fn has(&self, switch: Switch) -> bool {
        self.switches.get() & bit(switch) != 0
    }
}

fn bit(switch: Switch) -> u128 {
    match switch {
        Switch::Key(key) => 1 << key as u8,
        Switch::Mouse(button) => 1 << (127 - button as u8),
        _ => 0,
    }
}
