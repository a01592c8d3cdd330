//! What the page's script calls. It knows each game by a number, and a program's own game is number 0.
#![allow(unsafe_code, reason = "the script finds this by its name, which nothing else has")]

use std::cell::RefCell;

use carom_base::{Error, Result};
use carom_game::Start;
use carom_runtime::Make;

use crate::host::{Host, Plan, Request};
use crate::imports::report;
use crate::{PageRuntime, Presenter, status};

#[derive(Default)]
enum Slot {
    /// There is no such game, or a call to it is under way.
    #[default]
    Empty,
    Planned(Box<Plan>),
    Playing(Box<Host>),
}

thread_local! {
    static SLOTS: RefCell<Vec<Slot>> = const { RefCell::new(Vec::new()) };
}

fn swap(number: usize, slot: Slot) -> Slot {
    SLOTS.with_borrow_mut(|slots| {
        slots.resize_with(slots.len().max(number + 1), Slot::default);
        std::mem::replace(&mut slots[number], slot)
    })
}

/// Gives a number to a game that the script is to start.
pub fn open(
    number: usize,
    make: Make<'static>,
    start: Start,
    records: bool,
    presenter: Box<dyn Presenter>,
) {
    swap(number, Slot::Planned(Box::new(Plan { make, start, records, presenter })));
}

/// Frees the game of this number.
pub fn close(number: usize) {
    swap(number, Slot::Empty);
}

/// For a module's own exports: acts on a game that has started. An error goes to the script.
pub fn with_runtime(number: usize, act: impl FnOnce(&mut PageRuntime) -> Result<f64>) -> f64 {
    with_host(number, None, |host| act(&mut host.runtime))
}

/// The game is taken out meanwhile, since its `update` may play another. With numbers to `start` it, it must be new.
fn with_host(
    number: usize,
    start: Option<[f64; 5]>,
    act: impl FnOnce(&mut Host) -> Result<f64>,
) -> f64 {
    let host = match (swap(number, Slot::Empty), start) {
        (Slot::Playing(host), _) => Ok(host),
        (Slot::Planned(plan), Some(numbers)) => Host::start(*plan, numbers).map(Box::new),
        (_, Some(_)) => Err(Error::new("the game's `main` never called `carom::run`")),
        _ => Err(Error::new("a game can't be driven from its own `update` or `draw`")),
    };
    let answer = host.and_then(|mut host| {
        let answer = act(&mut host);
        status::send(&host.runtime);
        swap(number, Slot::Playing(host));
        answer
    });
    answer.inspect_err(|error| report(&error.to_string())).unwrap_or_default()
}

/// Answers a [`Request`], and then tells the game's status.
#[unsafe(no_mangle)]
extern "C" fn carom_ask(
    game: usize,
    request: usize,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    e: f64,
) -> f64 {
    let numbers = [a, b, c, d, e];
    let start = (request == Request::Start as usize).then_some(numbers);
    with_host(game, start, |host| host.answer(Request::numbered(request)?, numbers))
}
