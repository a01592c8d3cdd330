//! What `<carom-scene>` calls, beyond what every game has.

use carom::{Error, Event, Game, Result};
use carom_base::page::offered_text;
use carom_game::AnyLoop;

use crate::embedded::Embedded;

fn embedded(game: &mut AnyLoop) -> Result<&mut Embedded> {
    let found = game.game_mut().as_any_for_host().and_then(|game| game.downcast_mut());
    found.ok_or_else(|| Error::new("the game isn't a scene"))
}

/// The value of the formula that is on offer, at the moment that is shown.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn carom_get() -> f64 {
    carom_web::with_runtime(0, |runtime| {
        let game = runtime.shown_mut();
        let time = game.frame(1.0).time;
        embedded(game)?.value(&offered_text(), time)
    })
}

/// Gives a value to the name that is on offer.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn carom_set(value: f64) {
    let name = offered_text();
    carom_web::with_runtime(0, |runtime| {
        // This comes first, so that a mistake leaves a rewound play its future.
        embedded(runtime.shown_mut())?.scene.check_setting(&name, value)?;
        runtime.resume()?;
        let game = runtime.shown_mut();
        let mut step = game.step().clone();
        (step.time, step.dt) = (game.steps() as f64 / game.settings().rate, 0.0);
        embedded(game)?.preview(&name, value, step)?;
        runtime.feed(Event::Set { name, value }).map(|()| 0.0)
    });
}
