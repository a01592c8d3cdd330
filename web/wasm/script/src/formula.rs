//! A world's names, and its steps that end when something happens.

use carom_base::page::offered_text;
use carom_physics::{Contact, Meaning, Other, Result, World};

use crate::place::Place;
use crate::{Answer, offered_numbers_and_text};

/// The name is on offer.
pub fn define_number(place: &mut Place, number: f64) -> Answer {
    define(&mut place.world, &offered_text(), number)
}

/// On offer are so many bodies' keys, and then the name.
pub fn define_bodies(place: &mut Place, count: f64) -> Answer {
    let (keys, name) = offered_numbers_and_text(count);
    let ids = keys.into_iter().map(|key| place.id(key)).collect::<Result<Vec<_>>>()?;
    define(&mut place.world, &name, &ids[..])
}

fn define(world: &mut World<u32>, name: &str, meaning: impl Into<Meaning>) -> Answer {
    world.define(name, meaning);
    world.check().map(|()| Vec::new())
}

/// The condition is on offer. The outcome is whether it came to hold.
pub fn step_until(place: &mut Place, seconds: f64) -> Answer {
    wait(place, |world| world.step_until(seconds, &offered_text()).map(f64::from))
}

/// A key that is NaN stands for anything. The outcome is the contact's place among the world's, or NaN.
pub fn step_until_contact(place: &mut Place, seconds: f64, keys: [f64; 2]) -> Answer {
    let [a, b] = keys.map(|key| (!key.is_nan()).then(|| place.other(key)).transpose());
    let wanted = [a?, b?];
    let test = |met: &Contact| {
        let ends = [Some(Other::Body(met.a)), Some(met.b)];
        let fits =
            |ends: [_; 2]| wanted.iter().zip(ends).all(|(it, end)| it.is_none() || *it == end);
        fits(ends) || fits([ends[1], ends[0]])
    };
    wait(place, |world| {
        let found = world.step_until_contact(seconds, test)?;
        let index = found.and_then(|_| world.contacts().iter().position(test));
        Ok(index.map_or(f64::NAN, |index| index as f64))
    })
}

/// The answer is the outcome, and then the keys of the removed bodies that may still be named.
fn wait(place: &mut Place, steps: impl FnOnce(&mut World<u32>) -> Result<f64>) -> Answer {
    let start = place.world.time();
    let outcome = steps(&mut place.world)?;
    // A wait may be over before it has taken a step.
    if place.world.time() > start {
        place.forget_unnamed();
    }
    Ok([outcome].into_iter().chain(place.gone()).collect())
}
