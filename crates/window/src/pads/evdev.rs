//! Gamepads as the Linux kernel gives them. A thread watches for them, and another reads each.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::DirEntryExt;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, iter};

use carom_base::Vec2;
use carom_input::{Event, Pad, Stick};
use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A stick nearer its centre than this is at rest.
const DEAD_ZONE: f64 = 0.1;
/// Sony's and Nintendo's. Their drivers number the face buttons by place, and the others by an Xbox pad's letters.
const BY_PLACE: [u16; 2] = [0x054c, 0x057e];
const BUTTONS: [(KeyCode, Pad); 17] = [
    (KeyCode::BTN_SOUTH, Pad::South),
    (KeyCode::BTN_EAST, Pad::East),
    (KeyCode::BTN_WEST, Pad::West),
    (KeyCode::BTN_NORTH, Pad::North),
    (KeyCode::BTN_TL, Pad::LeftBumper),
    (KeyCode::BTN_TR, Pad::RightBumper),
    (KeyCode::BTN_TL2, Pad::LeftTrigger),
    (KeyCode::BTN_TR2, Pad::RightTrigger),
    (KeyCode::BTN_SELECT, Pad::Select),
    (KeyCode::BTN_START, Pad::Start),
    (KeyCode::BTN_THUMBL, Pad::LeftStick),
    (KeyCode::BTN_THUMBR, Pad::RightStick),
    (KeyCode::BTN_DPAD_UP, Pad::Up),
    (KeyCode::BTN_DPAD_DOWN, Pad::Down),
    (KeyCode::BTN_DPAD_LEFT, Pad::Left),
    (KeyCode::BTN_DPAD_RIGHT, Pad::Right),
    (KeyCode::BTN_MODE, Pad::Home),
];

/// Batches of events. An empty one asks whether anyone still listens.
pub(crate) struct Pads(Receiver<Vec<Event>>);

impl Pads {
    pub fn open() -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || watch(&sender));
        Self(receiver)
    }

    /// What has happened since this was last called.
    pub fn poll(&mut self) -> Vec<Event> {
        self.0.try_iter().flatten().collect()
    }
}

/// Gives each pad that is plugged in the first free seat.
fn watch(sender: &Sender<Vec<Event>>) {
    let mut seats: Vec<Option<JoinHandle<()>>> =
        iter::repeat_with(|| None).take(Pad::PLAYERS.into()).collect();
    let mut opened = BTreeSet::new();
    while sender.send(Vec::new()).is_ok() {
        for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            let is_new = entry.file_name().to_string_lossy().starts_with("event")
                && !opened.contains(&entry.ino());
            // One that is refused is tried again, since its permissions come a moment after it does.
            let Some(Ok(device)) = is_new.then(|| Device::open(entry.path())) else { continue };
            opened.insert(entry.ino());
            let is_pad =
                device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH));
            let mut free = (0..)
                .zip(&mut seats)
                .filter(|(_, reader)| reader.as_ref().is_none_or(JoinHandle::is_finished));
            if is_pad && let Some((player, seat)) = free.next() {
                let sender = sender.clone();
                *seat = Some(thread::spawn(move || read(device, player, &sender)));
            }
        }
        thread::sleep(LOOK_EVERY);
    }
}

fn read(mut device: Device, player: u8, sender: &Sender<Vec<Event>>) {
    let axes = device.get_absinfo().into_iter().flatten();
    let ranges = axes.map(|(axis, info)| (axis.0, [info.minimum(), info.maximum()])).collect();
    let mut pad = PadTranslator::new(player, device.input_id().vendor(), ranges);
    while let Ok(events) = device.fetch_events() {
        if sender
            .send(events.flat_map(|event| pad.translate(event.destructure())).collect())
            .is_err()
        {
            return;
        }
    }
    _ = sender.send(super::released(player));
}

/// From one pad's codes to Carom's events.
struct PadTranslator {
    player: u8,
    vendor: u16,
    /// The least and most of each axis, by its code.
    ranges: BTreeMap<u16, [i32; 2]>,
    sticks: [[f64; 2]; 2],
    down: Vec<Pad>,
}

impl PadTranslator {
    fn new(player: u8, vendor: u16, ranges: BTreeMap<u16, [i32; 2]>) -> Self {
        Self { player, vendor, ranges, sticks: [[0.0; 2]; 2], down: Vec::new() }
    }

    fn translate(&mut self, event: EventSummary) -> Vec<Event> {
        match event {
            EventSummary::Key(_, code, value) => {
                let known = BUTTONS.into_iter().find(|&(known, _)| known == code);
                let button =
                    known.map(|(_, button)| match (button, BY_PLACE.contains(&self.vendor)) {
                        (Pad::North, false) => Pad::West,
                        (Pad::West, false) => Pad::North,
                        _ => button,
                    });
                self.press(button.map(|button| (button, value != 0)))
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis, value),
            _ => Vec::new(),
        }
    }

    fn axis(&mut self, axis: Axis, value: i32) -> Vec<Event> {
        let range = self.ranges.get(&axis.0).filter(|[least, most]| least < most);
        let Some([least, most]) = range.map(|range| range.map(f64::from)) else {
            return Vec::new();
        };
        let value = ((2.0 * f64::from(value) - least - most) / (most - least)).clamp(-1.0, 1.0);
        // Over Bluetooth, the right stick is often Z and RZ, and the triggers are pedals.
        let has_rx = self.ranges.contains_key(&Axis::ABS_RX.0);
        match (axis, has_rx) {
            (Axis::ABS_X, _) => self.tilt(Stick::Left, 0, value),
            (Axis::ABS_Y, _) => self.tilt(Stick::Left, 1, value),
            (Axis::ABS_RX, _) | (Axis::ABS_Z, false) => self.tilt(Stick::Right, 0, value),
            (Axis::ABS_RY, _) | (Axis::ABS_RZ, false) => self.tilt(Stick::Right, 1, value),
            (Axis::ABS_Z | Axis::ABS_BRAKE, _) => self.press([(Pad::LeftTrigger, value > 0.0)]),
            (Axis::ABS_RZ | Axis::ABS_GAS, _) => self.press([(Pad::RightTrigger, value > 0.0)]),
            (Axis::ABS_HAT0X, _) => {
                self.press([(Pad::Left, value < -0.5), (Pad::Right, value > 0.5)])
            }
            (Axis::ABS_HAT0Y, _) => self.press([(Pad::Up, value < -0.5), (Pad::Down, value > 0.5)]),
            _ => Vec::new(),
        }
    }

    fn tilt(&mut self, stick: Stick, axis: usize, value: f64) -> Vec<Event> {
        let felt = |[x, y]: [f64; 2]| Some(Vec2::new(x, y)).filter(|to| to.length() >= DEAD_ZONE);
        let raw = &mut self.sticks[stick as usize];
        let before = felt(*raw);
        raw[axis] = value;
        let event =
            Event::PadMove { player: self.player, stick, to: felt(*raw).unwrap_or_default() };
        Vec::from_iter((felt(*raw) != before).then_some(event))
    }

    /// The events for those of these buttons that have changed.
    fn press(&mut self, buttons: impl IntoIterator<Item = (Pad, bool)>) -> Vec<Event> {
        let (player, mut events) = (self.player, Vec::new());
        for (button, is_down) in buttons {
            if is_down && !self.down.contains(&button) {
                self.down.push(button);
                events.push(Event::PadDown { player, button });
            } else if !is_down && self.down.contains(&button) {
                self.down.retain(|&held| held != button);
                events.push(Event::PadUp { player, button });
            }
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use evdev::{EventType, InputEvent};

    use super::*;

    const MICROSOFT: u16 = 0x045e;

    fn pad(vendor: u16, axes: &[(Axis, [i32; 2])]) -> PadTranslator {
        PadTranslator::new(1, vendor, axes.iter().map(|&(axis, range)| (axis.0, range)).collect())
    }

    fn moved(pad: &mut PadTranslator, axis: Axis, value: i32) -> Vec<Event> {
        pad.translate(InputEvent::new(EventType::ABSOLUTE.0, axis.0, value).destructure())
    }

    #[test]
    fn a_face_button_is_named_by_its_place_on_any_pad() {
        // The kernel's BTN_X, which is also its BTN_NORTH.
        let press = || InputEvent::new(EventType::KEY.0, 0x133, 1).destructure();
        for (vendor, button) in [(MICROSOFT, Pad::West), (BY_PLACE[0], Pad::North)] {
            assert_eq!(pad(vendor, &[]).translate(press()), [Event::PadDown { player: 1, button }]);
        }
    }

    #[test]
    fn axes_are_sticks_triggers_and_the_cross() {
        let wide = [-32_768, 32_767];
        let axes = [
            (Axis::ABS_Y, wide),
            (Axis::ABS_RX, wide),
            (Axis::ABS_Z, [0, 255]),
            (Axis::ABS_HAT0X, [-1, 1]),
        ];
        let (wired, player) = (&mut pad(MICROSOFT, &axes), 1);
        let tilted = |stick, x, y| [Event::PadMove { player, stick, to: Vec2::new(x, y) }];
        let down = |button| Event::PadDown { player, button };
        assert_eq!(moved(wired, Axis::ABS_Y, 900), []);
        assert_eq!(moved(wired, Axis::ABS_Y, -32_768), tilted(Stick::Left, 0.0, -1.0));
        assert_eq!(moved(wired, Axis::ABS_Y, -900), tilted(Stick::Left, 0.0, 0.0));
        assert_eq!(moved(wired, Axis::ABS_Z, 200), [down(Pad::LeftTrigger)]);
        assert_eq!(moved(wired, Axis::ABS_Z, 255), []);
        assert_eq!(moved(wired, Axis::ABS_HAT0X, -1), [down(Pad::Left)]);
        let across = [Event::PadUp { player, button: Pad::Left }, down(Pad::Right)];
        assert_eq!(moved(wired, Axis::ABS_HAT0X, 1), across);
        let wireless = &mut pad(MICROSOFT, &[(Axis::ABS_Z, [0, 65_535])]);
        assert_eq!(moved(wireless, Axis::ABS_Z, 65_535), tilted(Stick::Right, 1.0, 0.0));
    }
}
