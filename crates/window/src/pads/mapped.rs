//! Gamepads through gilrs, which has a table of the layouts of hundreds.

use carom_base::{Vec2, warn};
use carom_input::{Event, Pad, Stick};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs};

const BUTTONS: [(Button, Pad); 17] = [
    (Button::South, Pad::South),
    (Button::East, Pad::East),
    (Button::West, Pad::West),
    (Button::North, Pad::North),
    (Button::LeftTrigger, Pad::LeftBumper),
    (Button::RightTrigger, Pad::RightBumper),
    (Button::LeftTrigger2, Pad::LeftTrigger),
    (Button::RightTrigger2, Pad::RightTrigger),
    (Button::Select, Pad::Select),
    (Button::Start, Pad::Start),
    (Button::LeftThumb, Pad::LeftStick),
    (Button::RightThumb, Pad::RightStick),
    (Button::DPadUp, Pad::Up),
    (Button::DPadDown, Pad::Down),
    (Button::DPadLeft, Pad::Left),
    (Button::DPadRight, Pad::Right),
    (Button::Mode, Pad::Home),
];
const STICKS: [(Stick, [Axis; 2]); 2] = [
    (Stick::Left, [Axis::LeftStickX, Axis::LeftStickY]),
    (Stick::Right, [Axis::RightStickX, Axis::RightStickY]),
];

pub(crate) struct Pads(Option<Gilrs>);

impl Pads {
    pub fn open() -> Self {
        let told = |cause| warn(format_args!("the game plays on without gamepads: {cause}"));
        Self(Gilrs::new().map_err(told).ok())
    }

    /// What has happened since this was last called.
    pub fn poll(&mut self) -> Vec<Event> {
        let (Some(gilrs), mut events) = (&mut self.0, Vec::new()) else { return Vec::new() };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let player = u8::try_from(usize::from(id)).ok().filter(|&seat| seat < Pad::PLAYERS);
            events.extend(
                player.into_iter().flat_map(|seat| translate(event, seat, gilrs.gamepad(id))),
            );
        }
        events
    }
}

fn translate(event: EventType, player: u8, pad: Gamepad<'_>) -> Vec<Event> {
    let named = |wanted| BUTTONS.into_iter().filter(move |&(known, _)| known == wanted);
    let up = |(_, button)| Event::PadUp { player, button };
    match event {
        EventType::ButtonPressed(button, _) => {
            named(button).map(|(_, button)| Event::PadDown { player, button }).collect()
        }
        EventType::ButtonReleased(button, _) => named(button).map(up).collect(),
        EventType::AxisChanged(axis, ..) => {
            let moved = STICKS.into_iter().filter(|(_, axes)| axes.contains(&axis));
            let event = |(stick, axes): (Stick, [Axis; 2])| {
                let [x, y] = axes.map(|axis| f64::from(pad.value(axis).clamp(-1.0, 1.0)));
                Event::PadMove { player, stick, to: Vec2::new(x, -y) }
            };
            moved.map(event).collect()
        }
        EventType::Disconnected => super::released(player),
        _ => Vec::new(),
    }
}
