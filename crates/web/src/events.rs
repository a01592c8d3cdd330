use carom_base::page::offered_text;
use carom_input::{Event, Key, Mouse, Pad, Stick};

/// The event that the script means. `kind` is its place in `KINDS` in `web/src/events.ts`, and a key's
/// code or typed text is on offer.
pub fn offered_event(kind: u32, id: u32, button: u32, x: f64, y: f64) -> Option<Event> {
    let (at, player, button) = ((x, y).into(), id as u8, button as usize);
    let key = || Key::from_code(&offered_text());
    Some(match kind {
        0 => Event::PointerMove { id, at },
        1 => Event::PointerDown { id, at, button: Mouse::numbered(button)? },
        2 => Event::PointerUp { id, at, button: Mouse::numbered(button)? },
        3 => Event::PointerLeave { id },
        4 => Event::Wheel(at),
        5 => Event::KeyDown(key()?),
        6 => Event::KeyUp(key()?),
        7 => Event::Text(offered_text()),
        8 => Event::PadDown { player, button: Pad::numbered(button)? },
        9 => Event::PadUp { player, button: Pad::numbered(button)? },
        10 => Event::PadMove { player, stick: *[Stick::Left, Stick::Right].get(button)?, to: at },
        11 => Event::Focus,
        12 => Event::Blur,
        13 => Event::Resize(at),
        _ => return None,
    })
}
