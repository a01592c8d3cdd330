//! Gamepads. On Linux gilrs links to udev, so unless it is asked for, the kernel's devices are read directly.

#[cfg(target_os = "linux")]
#[cfg_attr(feature = "gamepad", allow(dead_code, reason = "its tests still run"))]
mod evdev;

use carom_base::Vec2;
use carom_input::{Event, Pad, Stick};

#[cfg(any(windows, target_os = "macos", feature = "gamepad"))]
mod mapped;

cfg_select! {
    any(windows, target_os = "macos", feature = "gamepad") => { pub(crate) use mapped::Pads; }
    target_os = "linux" => { pub(crate) use self::evdev::Pads; }
    _ => {
        pub(crate) struct Pads;

        impl Pads {
            pub fn open() -> Self {
                Self
            }

            pub fn poll(&mut self) -> Vec<Event> {
                Vec::new()
            }
        }
    }
}

/// What a pad that is unplugged lets go of.
fn released(player: u8) -> Vec<Event> {
    let centred =
        [Stick::Left, Stick::Right].map(|stick| Event::PadMove { player, stick, to: Vec2::ZERO });
    (0..)
        .map_while(Pad::numbered)
        .map(|button| Event::PadUp { player, button })
        .chain(centred)
        .collect()
}
