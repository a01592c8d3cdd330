use std::cell::RefCell;
use std::rc::Rc;

use carom_base::Result;
use carom_canvas::Canvas;
use carom_game::{Game, Start, Step};
use carom_kit::{Button, Slider};
use carom_runtime::Runtime;

use super::*;
use crate::play::Play;
use crate::shell::WindowShell;

/// What the game has made of its input.
#[derive(Default)]
struct Seen {
    value: f64,
    presses: u32,
    /// Its keys and text.
    typed: Vec<Event>,
    was_pointed_at: bool,
}

#[derive(Clone)]
struct Form {
    slider: Slider,
    button: Button,
    reads_tab: bool,
    seen: Rc<RefCell<Seen>>,
}

impl Game for Form {
    fn update(&mut self, step: &mut Step) -> Result {
        let mut seen = self.seen.borrow_mut();
        self.slider.update(step);
        seen.value = self.slider.value();
        seen.presses += u32::from(self.button.update(step));
        seen.was_pointed_at |= step.input.pointer().is_some();
        let is_typed =
            |event: &&Event| matches!(event, Event::KeyDown(_) | Event::KeyUp(_) | Event::Text(_));
        seen.typed.extend(step.input.events().iter().filter(is_typed).cloned());
        _ = self.reads_tab && step.input.held(Key::Tab);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        Button::new("Out of sight", (-200, 0, 100, 40)).draw(canvas);
        self.slider.draw(canvas);
        canvas.translate((0, 5));
        self.button.draw(canvas);
    }
}

const SLIDER: Rect = Rect::new(10.0, 10.0, 150.0, 48.0);
/// Where the button is drawn.
const BUTTON: Rect = Rect::new(10.0, 105.0, 100.0, 40.0);

fn form(slider: Slider) -> Form {
    let button = Button::new("Go", (10, 100, 100, 40));
    Form { slider, button, reads_tab: false, seen: Rc::default() }
}

fn thousandths() -> Form {
    form(Slider::new("Share", SLIDER, 0.0..=1.0).step(0.001).starting(0.5))
}

fn with_play(form: &Form, act: impl FnOnce(&mut Play)) {
    let make = Box::new(|| Ok(Box::new(form.clone()) as Box<dyn Game>));
    let shell = WindowShell::new(None, Vec::new());
    let mut play = Play::new(Runtime::new(shell, make, Start::default()).unwrap());
    play.screen().size = (320, 240).into();
    keys(&mut play, &[]);
    act(&mut play);
}

/// Taps these keys within one frame, and plays on until the game has had them.
fn keys(play: &mut Play, keys: &[Key]) {
    let events = keys.iter().flat_map(|&key| [Event::KeyDown(key), Event::KeyUp(key)]);
    events.for_each(|event| play.send(event).unwrap());
    play.advance(0.25).unwrap();
    play.paint();
}

#[test]
fn tab_goes_round_the_widgets_in_sight_until_escape_or_a_click() {
    with_play(&thousandths(), |play| {
        let after = |play: &mut Play, key| (keys(play, &[key]), play.screen().focus.area()).1;
        let areas = [Key::Tab, Key::Tab, Key::Tab, Key::Escape].map(|key| after(play, key));
        assert_eq!(areas, [Some(SLIDER), Some(BUTTON), Some(SLIDER), None]);
        play.send(Event::KeyDown(Key::ShiftLeft)).unwrap();
        assert_eq!([Key::Tab; 2].map(|key| after(play, key)), [Some(BUTTON), Some(SLIDER)]);
        play.send(Event::PointerDown { id: 0, at: Vec2::ZERO, button: Mouse::Left }).unwrap();
        assert_eq!(play.screen().focus.area(), None);
    });
}

#[test]
fn keys_move_a_slider_by_whole_steps_however_fast_they_come() {
    let form = thousandths();
    with_play(&form, |play| {
        for (pressed, value) in [
            (&[Key::Tab, Key::Right][..], 0.501),
            (&[Key::Up; 7], 0.508),
            (&[Key::Left, Key::Down, Key::PageDown], 0.406),
            (&[Key::End, Key::Right, Key::Left], 0.999),
            (&[Key::Home, Key::PageUp], 0.1),
        ] {
            keys(play, pressed);
            assert_eq!(form.seen.borrow().value, value);
        }
        play.send(Event::KeyDown(Key::Right)).unwrap();
        (0..3).for_each(|_| play.repeat(Key::Right).unwrap());
        keys(play, &[]);
    });
    let seen = form.seen.borrow();
    assert_eq!((seen.value, &seen.typed[..], seen.was_pointed_at), (0.104, &[][..], false));
}

#[test]
fn odd_ranges_have_every_place_within_reach() {
    let cases = [
        (0.0..=1.0, 0.35, [0.6, 0.9, 1.0, 0.9]),
        (1.0..=-1.0, 0.0, [0.1, 0.4, 0.7, 0.4]),
        (2.0..=2.0, 2.0, [2.0; 4]),
    ];
    for (range, start, values) in cases {
        let form = form(Slider::new("Odd", SLIDER, range).step(0.3).starting(start));
        with_play(&form, |play| {
            keys(play, &[Key::Tab]);
            let after = |key| (keys(play, &[key]), form.seen.borrow().value).1;
            assert_eq!([Key::Right, Key::Right, Key::Right, Key::Left].map(after), values);
        });
    }
}

#[test]
fn a_button_takes_enter_and_space_and_leaves_the_game_its_other_keys() {
    let form = thousandths();
    with_play(&form, |play| {
        keys(play, &[Key::Tab, Key::Tab, Key::Enter, Key::Right]);
        play.send(Event::KeyDown(Key::Space)).unwrap();
        play.send(Event::Text(" ".into())).unwrap();
        play.repeat(Key::Space).unwrap();
        keys(play, &[]);
    });
    let (seen, right) =
        (form.seen.borrow(), [Event::KeyDown(Key::Right), Event::KeyUp(Key::Right)]);
    assert_eq!((seen.presses, &seen.typed[..]), (2, &right[..]));
}

#[test]
fn a_game_that_reads_tab_keeps_it() {
    let form = Form { reads_tab: true, ..thousandths() };
    with_play(&form, |play| keys(play, &[Key::Tab, Key::Right]));
    assert_eq!((form.seen.borrow().value, form.seen.borrow().typed.len()), (0.5, 4));
}

#[test]
fn the_focus_keeps_to_its_widget_as_others_come_and_go() {
    let widget = |(label, y): (&str, i32)| {
        let area = (0, y, 9, 9).into();
        Widget { label: label.into(), area, track: [Vec2::ZERO; 2], slider: None }
    };
    let widgets = vec![widget(("Pause", 1))];
    let mut focus = Focus { widgets, index: Some(0), ..Focus::default() };
    let frames = [&[("Undo", 0), ("Pause", 1)][..], &[("Undo", 0), ("Play", 2)], &[("Undo", 0)]];
    let tops = frames.map(|frame| {
        focus.follow(&frame.iter().copied().map(widget).collect::<Vec<_>>());
        focus.area().map(|area| area.min.y)
    });
    assert_eq!(tops, [Some(1.0), Some(2.0), None]);
}
