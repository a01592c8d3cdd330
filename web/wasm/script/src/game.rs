use std::cell::RefCell;
use std::collections::BTreeMap;

use carom_base::page::offered_text;
use carom_base::{Error, Result};
use carom_canvas::Canvas;
use carom_game::{Game, GameLoop, Resize, Settings, Step};
use carom_input::{Interest, numbered_event};

use crate::{Answer, Numbers, step, update};

/// A game whose steps the script takes, and which it draws by itself.
struct Scripted(Settings);

impl Game for Scripted {
    fn settings(&self) -> Settings {
        self.0.clone()
    }

    fn update(&mut self, step: &mut Step) -> Result {
        step::lend(step, || update()).then_some(()).ok_or_else(|| Error::new("`update` threw"))
    }

    fn draw(&self, _: &mut Canvas) {}
}

thread_local! {
    static GAMES: RefCell<BTreeMap<u32, GameLoop<Scripted>>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn release(handle: u32) {
    GAMES.with_borrow_mut(|games| games.remove(&handle));
}

pub fn act(handle: u32, operation: u32, numbers @ [a, b, c, d, e, _]: Numbers) -> Answer {
    // It is taken out meanwhile, since its `update` may play another game.
    let mut game = if operation == 0 {
        let resize = if e > 0.0 { Resize::Fill } else { Resize::Fit };
        let settings = Settings::new(a, b).with_rate(c).with_seed(d as u64).with_resize(resize);
        GameLoop::new(Scripted(settings))?
    } else {
        let game = GAMES.with_borrow_mut(|games| games.remove(&handle));
        game.ok_or_else(|| Error::new("a game can't be driven from its own `update`"))?
    };
    let answer = drive(&mut game, operation, numbers);
    GAMES.with_borrow_mut(|games| games.insert(handle, game));
    answer
}

fn drive(game: &mut GameLoop<Scripted>, operation: u32, [a, b, c, x, y, _]: Numbers) -> Answer {
    match operation {
        1 => {
            let event = numbered_event([a, b, c].map(|n| n as u32), (x, y).into(), offered_text());
            let Some(event) = event else {
                return Ok(Vec::new());
            };
            let used = Interest::of(&game.step().input).in_event(&event);
            return game.send(event).map(|()| vec![used.into()]);
        }
        2 => {
            game.speed = b;
            game.advance(a)?;
        }
        3 => game.seek(a)?,
        _ => {}
    }
    let (frame, drags) = (game.frame(1.0), Interest::of(&game.step().input).in_drags());
    let (steps, over) = (game.steps() as f64, game.is_over().into());
    Ok(vec![frame.time, frame.size.x, frame.size.y, frame.fps, steps, over, drags.into()])
}
