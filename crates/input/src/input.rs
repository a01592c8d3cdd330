use std::cell::Cell;

use carom_base::Vec2;

use crate::{Event, Interest, Key, Mouse, Pad, Stick, Switch, WIDGET_POINTER};

/// The most pointers followed at once.
const POINTERS: usize = 32;

/// The mouse, a finger or a pen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// 0 for the mouse.
    pub id: u32,
    /// Where it is, in the canvas's units.
    pub position: Vec2,
    /// Where it was pressed, if that was in this step.
    pub pressed: Option<Vec2>,
    /// Where it was released, if that was in this step.
    pub released: Option<Vec2>,
    /// A bit for each button that is down.
    buttons: u8,
    /// It left in this step, and is listed once more so that its release is seen.
    gone: bool,
    /// A drag took its latest press.
    pub(crate) is_dragged: bool,
}

impl Pointer {
    /// Whether it touches, or its left button is down.
    pub fn is_down(&self) -> bool {
        self.holds(Mouse::Left)
    }

    fn holds(&self, button: Mouse) -> bool {
        self.buttons >> button as u8 & 1 == 1
    }
}

/// What the player holds as a step begins, and what they did since the step before.
///
/// Each press is new in exactly one step, however short it was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// A pointer's button is here once for each pointer that holds it.
    held: Vec<Switch>,
    pressed: Vec<Switch>,
    released: Vec<Switch>,
    pub(crate) pointers: Vec<Pointer>,
    /// The pointer whose press nothing has taken yet.
    pub(crate) click: Option<Pointer>,
    wheel: Vec2,
    text: String,
    sticks: [[Vec2; 2]; Pad::PLAYERS as usize],
    blurred: bool,
    events: Vec<Event>,
    pub(crate) interest: Interest,
    /// Whether this step has asked what only a pointer that stays with the game can answer.
    pub(crate) is_followed: Cell<bool>,
}

/// Keys and buttons.
impl Input {
    /// Whether it is down. A tap too short to reach a step counts as held for one.
    pub fn held(&self, switch: impl Into<Switch>) -> bool {
        let switch = self.followed(switch.into());
        has(&self.held, switch) || has(&self.pressed, switch)
    }

    /// Whether it went down since the step before. A key's repeats don't count.
    pub fn pressed(&self, switch: impl Into<Switch>) -> bool {
        has(&self.pressed, self.asked(switch.into()))
    }

    /// Whether it came up since the step before.
    pub fn released(&self, switch: impl Into<Switch>) -> bool {
        has(&self.released, self.followed(switch.into()))
    }

    /// −1 while only `less` is held, 1 while only `more` is, and otherwise 0.
    pub fn axis(&self, less: impl Into<Switch>, more: impl Into<Switch>) -> f64 {
        f64::from(self.held(more)) - f64::from(self.held(less))
    }

    /// The direction of the arrow keys, with any gamepad's cross and left stick. Its length is at
    /// most 1, so a diagonal is no faster.
    pub fn arrows(&self) -> Vec2 {
        let keys = Vec2::new(self.axis(Key::Left, Key::Right), self.axis(Key::Up, Key::Down));
        let cross = Vec2::new(self.axis(Pad::Left, Pad::Right), self.axis(Pad::Up, Pad::Down));
        self.sticks.iter().fold(keys + cross, |sum, [left, _]| sum + *left).limited(1.0)
    }

    /// The direction of the keys W, A, S and D, of length 1 or 0.
    pub fn wasd(&self) -> Vec2 {
        Vec2::new(self.axis(Key::A, Key::D), self.axis(Key::W, Key::S)).unit()
    }

    /// Where a player's stick is, from −1 to 1 along each axis, with y down.
    pub fn stick(&self, player: u8, stick: Stick) -> Vec2 {
        self.sticks.get(usize::from(player)).map_or(Vec2::ZERO, |sticks| sticks[stick as usize])
    }

    /// The text typed since the step before.
    pub fn text(&self) -> &str {
        self.interest.note(Key::Space.into());
        self.interest.text.set(true);
        &self.text
    }

    /// Whether it went down or came up since the step before.
    pub(crate) fn changed(&self, switch: Switch) -> bool {
        has(&self.pressed, switch) || has(&self.released, switch)
    }

    fn asked(&self, switch: Switch) -> Switch {
        self.interest.note(switch);
        switch
    }

    fn followed(&self, switch: Switch) -> Switch {
        self.is_followed.set(self.is_followed.get() || switch == Mouse::Left.into());
        self.asked(switch)
    }
}

/// Pointers, and the rest.
impl Input {
    /// Where a touch or the left button went down since the step before, unless a
    /// [`Drag`](crate::Drag), a button or a slider has taken that press.
    pub fn click(&self) -> Option<Vec2> {
        self.interest.pointers.set(true);
        self.click?.pressed
    }

    /// Where the first finger is, or else the mouse, if it is over the window.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointers();
        self.first_pointer()
    }

    pub(crate) fn first_pointer(&self) -> Option<Vec2> {
        let mut real = self.pointers.iter().filter(|pointer| pointer.id != WIDGET_POINTER);
        real.clone().find(|pointer| pointer.id != 0).or(real.next()).map(|pointer| pointer.position)
    }

    /// The mouse and every touch, oldest first.
    pub fn pointers(&self) -> &[Pointer] {
        self.interest.pointers.set(true);
        self.is_followed.set(true);
        &self.pointers
    }

    /// The pixels scrolled since the step before, to the right and downwards. A notch is 100.
    pub fn wheel(&self) -> Vec2 {
        self.interest.wheel.set(true);
        self.wheel
    }

    /// Whether the window has the keyboard.
    pub fn is_focused(&self) -> bool {
        !self.blurred
    }

    /// All that happened since the step before, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

/// Its changes.
impl Input {
    /// Forgets what was new in the latest step.
    pub(crate) fn age(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.text.clear();
        self.events.clear();
        self.is_followed.set(false);
        (self.click, self.wheel) = (None, Vec2::ZERO);
        self.pointers.retain_mut(|pointer| {
            (pointer.pressed, pointer.released) = (None, None);
            !pointer.gone
        });
    }

    pub(crate) fn apply(&mut self, event: Event) {
        match event {
            Event::PointerMove { id, at } => drop(self.point(id, at)),
            Event::PointerDown { id, at, button } | Event::PointerUp { id, at, button } => {
                if let Some(index) = self.point(id, at) {
                    self.set_button(index, button, event.presses().is_some());
                }
            }
            Event::PointerLeave { id } => {
                if let Some(index) = self.pointers.iter().position(|pointer| pointer.id == id) {
                    self.lift(index);
                    self.pointers[index].gone = true;
                }
            }
            Event::Wheel(by) => self.wheel += by,
            Event::KeyDown(key) => self.press(key.into()),
            Event::KeyUp(key) => self.release(key.into()),
            Event::Text(ref text) => self.text.push_str(text),
            Event::PadDown { player, button } => self.press(button.of(player)),
            Event::PadUp { player, button } => self.release(button.of(player)),
            Event::PadMove { player, stick, to } => {
                self.sticks[usize::from(player)][stick as usize] = to;
            }
            Event::Focus => self.blurred = false,
            Event::Blur => {
                (0..self.pointers.len()).for_each(|index| self.lift(index));
                self.released.append(&mut self.held);
                (self.sticks, self.blurred) = (Default::default(), true);
            }
            Event::AlreadyHeld => {
                self.pressed.clear();
                self.pointers.iter_mut().for_each(|pointer| pointer.pressed = None);
                self.click = None;
            }
            Event::Resize(_) | Event::Set { .. } => {}
        }
        self.events.push(event);
    }

    fn press(&mut self, switch: Switch) {
        if !self.held.contains(&switch) {
            self.held.push(switch);
            self.pressed.push(switch);
        }
    }

    fn release(&mut self, switch: Switch) {
        if let Some(index) = self.held.iter().position(|&held| held == switch) {
            self.released.push(self.held.remove(index));
        }
    }

    /// Puts a pointer there, and gives its place in the list, unless that is full.
    fn point(&mut self, id: u32, position: Vec2) -> Option<usize> {
        let index = self.pointers.iter().position(|pointer| pointer.id == id).or_else(|| {
            let end = Some(self.pointers.len()).filter(|&end| end < POINTERS)?;
            self.pointers.push(Pointer { id, ..Pointer::default() });
            Some(end)
        })?;
        self.pointers[index] = Pointer { position, gone: false, ..self.pointers[index] };
        Some(index)
    }

    fn set_button(&mut self, index: usize, button: Mouse, down: bool) {
        let pointer = &mut self.pointers[index];
        if pointer.holds(button) == down {
            return;
        }
        pointer.buttons ^= 1 << button as u8;
        match (button, down) {
            (Mouse::Left, true) => {
                (pointer.pressed, pointer.is_dragged) = (Some(pointer.position), false);
                self.click = Some(*pointer);
            }
            (Mouse::Left, false) => pointer.released = Some(pointer.position),
            _ => {}
        }
        if down {
            self.held.push(button.into());
            self.pressed.push(button.into());
        } else {
            self.release(button.into());
        }
    }

    fn lift(&mut self, index: usize) {
        Mouse::ALL.into_iter().for_each(|button| self.set_button(index, button, false));
    }
}

fn has(switches: &[Switch], asked: Switch) -> bool {
    switches.iter().any(|&switch| asked.covers(switch))
}
