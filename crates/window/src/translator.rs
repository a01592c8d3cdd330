//! From winit's mouse, touch and keyboard to Carom's events.

use carom_base::Vec2;
use carom_input::{Event, Key, Mouse};
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::screen::Layout;

/// The pixels in a notch of the wheel, as browsers count them.
const NOTCH: f64 = 100.0;

/// What must be remembered between winit's events.
#[derive(Debug, Default)]
pub(crate) struct InputTranslator {
    /// Where the latest frame lies in the window.
    pub layout: Layout,
    pub blurred: bool,
    cursor: Option<PhysicalPosition<f64>>,
    /// Where it last left. Windows tells of no move if it comes back at that very pixel.
    left_at: Option<PhysicalPosition<f64>>,
    buttons: Vec<Mouse>,
    /// The mouse is outside the window. It has left only once its buttons are up too.
    outside: bool,
    modifiers: ModifiersState,
}

impl InputTranslator {
    pub fn translate(&mut self, event: WindowEvent) -> Vec<Event> {
        let mut events = Vec::new();
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = Some(position);
                events.push(Event::PointerMove { id: 0, at: self.place(position) });
            }
            WindowEvent::CursorEntered { .. } => {
                (self.outside, self.cursor) = (false, self.cursor.or(self.left_at));
            }
            WindowEvent::CursorLeft { .. } => self.outside = true,
            WindowEvent::MouseInput { state, button, .. } => {
                events.extend(self.button(button, state.is_pressed()));
            }
            WindowEvent::MouseWheel { delta, .. } => events.push(Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x.into(), y.into()) * -NOTCH,
                MouseScrollDelta::PixelDelta(by) => Vec2::new(by.x, by.y) / -self.layout.density,
            })),
            WindowEvent::Touch(touch) => events = self.touch(touch),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // winit makes up presses for the keys that are down as focus comes, such as Alt and Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let change = if event.state.is_pressed() { Event::KeyDown } else { Event::KeyUp };
                if let (PhysicalKey::Code(code), false) = (event.physical_key, event.repeat) {
                    events.extend(key(code).map(change));
                }
                let text = event.text.filter(|text| event.state.is_pressed() && self.types(text));
                events.extend(text.map(|text| Event::Text(text.into())));
            }
            WindowEvent::Focused(focused) => {
                self.blurred = !focused;
                self.buttons.retain(|_| focused);
                events.push(if focused { Event::Focus } else { Event::Blur });
            }
            _ => {}
        }
        if self.outside && self.buttons.is_empty() && self.cursor.is_some() {
            self.left_at = self.cursor.take();
            events.push(Event::PointerLeave { id: 0 });
        }
        events
    }

    fn place(&self, pixel: PhysicalPosition<f64>) -> Vec2 {
        (Vec2::new(pixel.x, pixel.y) - self.layout.origin) / self.layout.scale
    }

    fn button(&mut self, button: MouseButton, down: bool) -> Option<Event> {
        let button = match button {
            MouseButton::Left => Mouse::Left,
            MouseButton::Middle => Mouse::Middle,
            MouseButton::Right => Mouse::Right,
            MouseButton::Back => Mouse::Back,
            MouseButton::Forward => Mouse::Forward,
            MouseButton::Other(_) => return None,
        };
        let (id, at) = (0, self.place(self.cursor?));
        self.buttons.retain(|&held| held != button);
        self.buttons.extend(down.then_some(button));
        Some(if down {
            Event::PointerDown { id, at, button }
        } else {
            Event::PointerUp { id, at, button }
        })
    }

    fn touch(&self, touch: Touch) -> Vec<Event> {
        let id = 1 + (touch.id % u64::from(u32::MAX)) as u32;
        let (at, button) = (self.place(touch.location), Mouse::Left);
        match touch.phase {
            TouchPhase::Started => vec![Event::PointerDown { id, at, button }],
            TouchPhase::Moved => vec![Event::PointerMove { id, at }],
            TouchPhase::Ended => {
                vec![Event::PointerUp { id, at, button }, Event::PointerLeave { id }]
            }
            TouchPhase::Cancelled => vec![Event::PointerLeave { id }],
        }
    }

    /// Whether a key's text is typing, and no shortcut. Control with Alt is how Windows reports AltGr.
    fn types(&self, text: &str) -> bool {
        let shortcut = self.modifiers.control_key() && !self.modifiers.alt_key();
        !(shortcut || self.modifiers.super_key() || text.contains(char::is_control))
    }
}

/// The key that this event is a repeat of.
pub(crate) fn repeated_key(event: &WindowEvent) -> Option<Key> {
    let WindowEvent::KeyboardInput { event, .. } = event else { return None };
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    key(code).filter(|_| event.repeat)
}

/// winit names its keys as browsers do, but for calling Meta Super.
fn key(code: KeyCode) -> Option<Key> {
    Key::from_code(&format!("{code:?}").replace("Super", "Meta"))
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, ElementState};

    use super::*;

    fn translator() -> (InputTranslator, DeviceId) {
        let layout = Layout { origin: Vec2::new(100.0, 0.0), scale: 2.0, density: 1.0 };
        (InputTranslator { layout, ..InputTranslator::default() }, DeviceId::dummy())
    }

    #[test]
    fn keys_keep_their_places() {
        let keys = [KeyCode::KeyW, KeyCode::ArrowUp, KeyCode::SuperLeft, KeyCode::F35].map(key);
        assert_eq!(keys, [Some(Key::W), Some(Key::Up), Some(Key::MetaLeft), None]);
    }

    #[test]
    fn a_drag_goes_on_outside_the_window() {
        let (mut translator, device_id) = translator();
        let moved = |x| WindowEvent::CursorMoved { device_id, position: (x, 40.0).into() };
        let left = |state| WindowEvent::MouseInput { device_id, state, button: MouseButton::Left };
        let [down, up] = [ElementState::Pressed, ElementState::Released].map(left);
        let sent = [moved(120.0), down, WindowEvent::CursorLeft { device_id }, moved(-20.0), up];
        let events: Vec<_> =
            sent.into_iter().flat_map(|event| translator.translate(event)).collect();
        let (id, at, button) = (0, Vec2::new(-60.0, 20.0), Mouse::Left);
        let end = [
            Event::PointerMove { id, at },
            Event::PointerUp { id, at, button },
            Event::PointerLeave { id },
        ];
        assert_eq!(events[2..], end);
    }

    #[test]
    fn a_mouse_that_comes_back_with_no_move_can_click() {
        let (mut translator, device_id) = translator();
        translator
            .translate(WindowEvent::CursorMoved { device_id, position: (120.0, 40.0).into() });
        translator.translate(WindowEvent::CursorLeft { device_id });
        translator.translate(WindowEvent::CursorEntered { device_id });
        let press = WindowEvent::MouseInput {
            device_id,
            state: ElementState::Pressed,
            button: MouseButton::Left,
        };
        let down = Event::PointerDown { id: 0, at: Vec2::new(10.0, 20.0), button: Mouse::Left };
        assert_eq!(translator.translate(press), [down]);
    }

    #[test]
    fn a_touch_is_never_the_mouse() {
        let (mut translator, device_id) = translator();
        let (phase, location) = (TouchPhase::Started, (300.0, 100.0).into());
        let touch = Touch { device_id, phase, location, force: None, id: 0 };
        let down = Event::PointerDown { id: 1, at: Vec2::new(100.0, 50.0), button: Mouse::Left };
        assert_eq!(translator.translate(WindowEvent::Touch(touch)), [down]);
    }
}
