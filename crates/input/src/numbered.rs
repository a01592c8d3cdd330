use carom_base::Vec2;

use crate::{Event, Key, Mouse, Pad, Stick};

/// The event that a page's script means. `kind` is its place in `KINDS` in `web/src/events.ts`, and
/// `text` is a key's code or what was typed.
pub fn numbered_event([kind, id, button]: [u32; 3], at: Vec2, text: String) -> Option<Event> {
    let (player, button) = (id as u8, button as usize);
    let key = || Key::from_code(&text);
    Some(match kind {
        0 => Event::PointerMove { id, at },
        1 => Event::PointerDown { id, at, button: Mouse::numbered(button)? },
        2 => Event::PointerUp { id, at, button: Mouse::numbered(button)? },
        3 => Event::PointerLeave { id },
        4 => Event::Wheel(at),
        5 => Event::KeyDown(key()?),
        6 => Event::KeyUp(key()?),
        7 => Event::Text(text),
        8 => Event::PadDown { player, button: Pad::numbered(button)? },
        9 => Event::PadUp { player, button: Pad::numbered(button)? },
        10 => Event::PadMove { player, stick: *[Stick::Left, Stick::Right].get(button)?, to: at },
        11 => Event::Focus,
        12 => Event::Blur,
        13 => Event::Resize(at),
        _ => return None,
    })
}
