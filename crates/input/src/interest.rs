use std::cell::Cell;

use crate::{Event, Input, Key, Switch};

/// What a game has ever asked its input about. The rest is left to scroll a page, or to work a host's tools.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interest {
    /// A bit for each key and mouse button.
    switches: Cell<u128>,
    pub(crate) text: Cell<bool>,
    pub(crate) wheel: Cell<bool>,
    pub(crate) drags: Cell<bool>,
}

impl Interest {
    /// That of this input's game.
    pub fn of(input: &Input) -> &Self {
        &input.interest
    }

    /// Whether it has asked about the key, mouse button, text or wheel that this event is of.
    pub fn in_event(&self, event: &Event) -> bool {
        let asked = |switch| self.switches.get() & bit(switch) != 0;
        match event {
            Event::Wheel(_) => self.wheel.get(),
            Event::Text(text) => self.text.get() || (text == "?" && asked(Key::Slash.into())),
            _ => event.presses().is_some_and(asked),
        }
    }

    /// Whether it has asked where pointers move to, and not only where they press.
    pub fn in_drags(&self) -> bool {
        self.drags.get()
    }

    pub(crate) fn note(&self, switch: Switch) {
        self.switches.set(self.switches.get() | bit(switch));
    }
}

fn bit(switch: Switch) -> u128 {
    match switch {
        Switch::Key(key) => 1 << key as u8,
        Switch::Mouse(button) => 1 << (127 - button as u8),
        _ => 0,
    }
}
