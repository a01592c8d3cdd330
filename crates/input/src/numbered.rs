use carom_base::Vec2;

use crate::{Event, Key, Mouse, Pad, Stick};

carom_base::numbered! {
    /// The events that a page's script sends.
    // Shared with the script.
    enum EventKind {
        PointerMove, PointerDown, PointerUp, PointerLeave, Wheel, KeyDown, KeyUp, Text,
        PadDown, PadUp, PadMove, Focus, Blur, Resize,
    }
}

/// The event that a page's script means, unless Carom has no such key or button. `text` is a key's code, or what
/// was typed.
pub fn numbered_event([kind, id, button, x, y]: [f64; 5], text: String) -> Option<Event> {
    let (id, player, button, at) = (id as u32, id as u8, button as usize, Vec2::new(x, y));
    let (key, mouse, pad) = (Key::from_code(&text), Mouse::numbered(button), Pad::numbered(button));
    Some(match EventKind::numbered(kind as usize).ok()? {
        EventKind::PointerMove => Event::PointerMove { id, at },
        EventKind::PointerDown => Event::PointerDown { id, at, button: mouse? },
        EventKind::PointerUp => Event::PointerUp { id, at, button: mouse? },
        EventKind::PointerLeave => Event::PointerLeave { id },
        EventKind::Wheel => Event::Wheel(at),
        EventKind::KeyDown => Event::KeyDown(key?),
        EventKind::KeyUp => Event::KeyUp(key?),
        EventKind::Text => Event::Text(text),
        EventKind::PadDown => Event::PadDown { player, button: pad? },
        EventKind::PadUp => Event::PadUp { player, button: pad? },
        EventKind::PadMove => {
            Event::PadMove { player, stick: *[Stick::Left, Stick::Right].get(button)?, to: at }
        }
        EventKind::Focus => Event::Focus,
        EventKind::Blur => Event::Blur,
        EventKind::Resize => Event::Resize(at),
    })
}
