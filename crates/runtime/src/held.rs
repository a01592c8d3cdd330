use carom_base::Vec2;
use carom_input::{Event, Key};

/// With one of these down, a key is a shortcut.
pub const MODIFIERS: [Key; 6] = [
    Key::ControlLeft,
    Key::ControlRight,
    Key::AltLeft,
    Key::AltRight,
    Key::MetaLeft,
    Key::MetaRight,
];

/// The state of the player's devices, as the events that still stand, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Held(Vec<Event>);

impl Held {
    pub fn follow(&mut self, event: &Event) {
        if let Event::PointerDown { id, at, .. } | Event::PointerUp { id, at, .. } = *event {
            self.follow(&Event::PointerMove { id, at });
        }
        self.0.retain(|earlier| !replaces(event, earlier));
        if undo(event).is_some() {
            self.0.push(event.clone());
        }
    }

    pub fn has_modifier(&self) -> bool {
        self.0.iter().any(|event| matches!(event, Event::KeyDown(key) if MODIFIERS.contains(key)))
    }

    /// The events that lead here from an earlier state. What they press counts as held, and not as new.
    pub fn since(&self, earlier: &Self) -> Vec<Event> {
        let (mut events, mut presses) = (Vec::new(), false);
        for old in &earlier.0 {
            if !self.0.iter().any(|new| replaces(new, old) && *new != Event::Blur || new == old) {
                events.extend(undo(old));
            }
        }
        for new in self.0.iter().filter(|new| !earlier.0.contains(new)) {
            presses |= matches!(
                new,
                Event::KeyDown(_) | Event::PointerDown { .. } | Event::PadDown { .. }
            );
            events.push(new.clone());
        }
        events.extend(presses.then_some(Event::AlreadyHeld));
        events
    }
}

/// What ends the state that an event begins, if it begins one.
fn undo(event: &Event) -> Option<Event> {
    Some(match *event {
        // A release would need a place, and a drag would jump to that.
        Event::PointerMove { id, .. } | Event::PointerDown { id, .. } => Event::PointerLeave { id },
        Event::KeyDown(key) => Event::KeyUp(key),
        Event::PadDown { player, button } => Event::PadUp { player, button },
        Event::PadMove { player, stick, .. } => Event::PadMove { player, stick, to: Vec2::ZERO },
        Event::Blur => Event::Focus,
        _ => return None,
    })
}

fn replaces(later: &Event, earlier: &Event) -> bool {
    match (later, earlier) {
        (Event::Blur, _) => true,
        (
            Event::PointerUp { id, button, .. } | Event::PointerDown { id, button, .. },
            Event::PointerDown { id: pointer, button: down, .. },
        ) => (id, button) == (pointer, down),
        (Event::PointerMove { .. }, Event::PointerDown { .. })
        | (Event::PointerDown { .. }, Event::PointerMove { .. }) => false,
        _ => undo(earlier).is_some_and(|end| end == *later || Some(end) == undo(later)),
    }
}
