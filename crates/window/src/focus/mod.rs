//! The keyboard's focus among a game's sliders and buttons.

use carom_base::{Rect, Vec2};
use carom_canvas::{SliderState, Widget};
use carom_game::AnyLoop;
use carom_input::{Event, Interest, Key, Mouse, WIDGET_POINTER};
use carom_runtime::MODIFIERS;

/// The presses of Page Up that cross a slider, as in a browser.
const PAGES: f64 = 10.0;
/// A value this close to one of a slider's places, in steps, is at it.
const ROUNDING: f64 = 1e-6;

/// Turns the keys that work a widget into presses on it.
#[derive(Debug, Default)]
pub(crate) struct Focus {
    /// Those of the latest frame.
    widgets: Vec<Widget>,
    index: Option<usize>,
    /// The value last asked of the focused slider. Keys may come faster than steps.
    asked: Option<f64>,
    /// The keys that are down, each with whether it was kept from the game.
    held: Vec<(Key, bool)>,
}

impl Focus {
    /// Takes note of a frame's widgets. The focus keeps to its label, or else to its place among them.
    pub fn follow(&mut self, widgets: &[Widget]) {
        self.index = self.index.and_then(|index| {
            let same =
                (0..widgets.len()).filter(|&n| widgets[n].label == self.widgets[index].label);
            same.min_by_key(|n| n.abs_diff(index)).or((index < widgets.len()).then_some(index))
        });
        widgets.clone_into(&mut self.widgets);
    }

    /// Where the widgets are on the game's canvas.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.widgets.iter().map(|widget| widget.area)
    }

    pub fn has_widgets(&self) -> bool {
        !self.widgets.is_empty()
    }

    /// Where the focused widget is on the game's canvas.
    pub fn area(&self) -> Option<Rect> {
        self.focused().map(|widget| widget.area)
    }

    /// What the game gets in place of this event, if the focus has a use for it.
    pub fn take(&mut self, event: &Event, game: &AnyLoop) -> Option<Vec<Event>> {
        match *event {
            Event::KeyDown(key) => {
                let events = self.press(key, game);
                self.held.push((key, events.is_some()));
                return events;
            }
            Event::KeyUp(key) => {
                let was_taken = self.held.contains(&(key, true));
                self.held.retain(|(held, _)| *held != key);
                return was_taken.then(Vec::new);
            }
            Event::Text(ref text) if text == " " && self.held.contains(&(Key::Space, true)) => {
                return Some(Vec::new());
            }
            Event::PointerDown { .. } => self.index = None,
            Event::Blur => self.held.clear(),
            _ => {}
        }
        None
    }

    /// What the game gets for a repeat of a key that is held. A button is pressed only once.
    pub fn repeat(&mut self, key: Key, game: &AnyLoop) -> Vec<Event> {
        let is_slider = self.focused().is_some_and(|widget| widget.slider.is_some());
        let repeats = self.held.contains(&(key, true)) && (is_slider || key == Key::Tab);
        repeats.then(|| self.press(key, game)).flatten().unwrap_or_default()
    }

    fn focused(&self) -> Option<&Widget> {
        self.widgets.get(self.index?)
    }

    fn holds_any(&self, keys: &[Key]) -> bool {
        self.held.iter().any(|(key, _)| keys.contains(key))
    }

    fn press(&mut self, key: Key, game: &AnyLoop) -> Option<Vec<Event>> {
        if self.holds_any(&MODIFIERS) {
            return None;
        }
        if key == Key::Tab {
            let is_free = !Interest::of(&game.step().input).in_event(&Event::KeyDown(key));
            return (is_free && self.has_widgets()).then(|| self.move_on()).map(|()| Vec::new());
        }
        let Widget { track: [start, end], slider, .. } = self.focused()?;
        if key == Key::Escape {
            self.index = None;
            return Some(Vec::new());
        }
        let Some(slider) = slider else {
            return matches!(key, Key::Enter | Key::NumpadEnter | Key::Space).then(|| tap(*start));
        };
        let from = self.asked.filter(|_| game.is_widget_behind()).unwrap_or(slider.value);
        let to = moved(slider, from, key)?;
        let share = (to - slider.min) / (slider.max - slider.min);
        // This form gives each end exactly. A range with no length has no share.
        let at = if share > 0.0 { *start * (1.0 - share) + *end * share } else { *start };
        self.asked = Some(to);
        Some(tap(at))
    }

    fn move_on(&mut self) {
        let count = self.widgets.len();
        let next = if self.holds_any(&[Key::ShiftLeft, Key::ShiftRight]) {
            self.index.unwrap_or(0) + count - 1
        } else {
            self.index.map_or(0, |index| index + 1)
        };
        (self.index, self.asked) = (Some(next % count), None);
    }
}

/// Where a key takes a slider from a value. From between two places, the first step is to one of them.
fn moved(slider: &SliderState, from: f64, key: Key) -> Option<f64> {
    let (low, high) = (slider.min.min(slider.max), slider.min.max(slider.max));
    let page = ((high - low) / slider.step / PAGES).round().max(1.0);
    let place = (from.max(low).min(high) - slider.min) / slider.step;
    let (below, above) = ((place + ROUNDING).floor(), (place - ROUNDING).ceil());
    let place = match key {
        Key::Right | Key::Up => below + 1.0,
        Key::Left | Key::Down => above - 1.0,
        Key::PageUp => below + page,
        Key::PageDown => above - page,
        Key::Home => return Some(low),
        Key::End => return Some(high),
        _ => return None,
    };
    Some((slider.min + place * slider.step).max(low).min(high))
}

fn tap(at: Vec2) -> Vec<Event> {
    let (id, button) = (WIDGET_POINTER, Mouse::Left);
    vec![
        Event::PointerDown { id, at, button },
        Event::PointerUp { id, at, button },
        Event::PointerLeave { id },
    ]
}

#[cfg(test)]
mod tests;
