//! A world's names, and its steps that end when something happens.

use carom_base::page::offered_text;
use carom_physics::{Contact, Other, Result};

use crate::world::Place;
use crate::{Answer, offered_numbers_and_text};

/// On offer are so many numbers and then the name. They are bodies' keys, or else just the number that it stands for.
pub fn define(place: &mut Place, count: f64, are_bodies: bool) -> Answer {
    let (numbers, name) = offered_numbers_and_text(count);
    if are_bodies {
        let ids = numbers.into_iter().map(|key| place.id(key)).collect::<Result<Vec<_>>>()?;
        place.world.define(&name, &ids[..]);
    } else {
        place.world.define(&name, numbers[0]);
    }
    place.world.check().map(|()| Vec::new())
}

/// The condition is on offer. The answer starts with whether it came to hold.
pub fn step_until(place: &mut Place, seconds: f64) -> Answer {
    let holds = place.world.step_until(seconds, &offered_text())?;
    Ok([holds.into()].into_iter().chain(place.still_named()).collect())
}

/// A key that is NaN stands for anything. The answer starts with the contact's place among the world's, or −1.
pub fn step_until_contact(place: &mut Place, seconds: f64, keys: [f64; 2]) -> Answer {
    let [a, b] = keys.map(|key| (!key.is_nan()).then(|| place.other(key)).transpose());
    let wanted = [a?, b?];
    let test = |met: &Contact| {
        let ends = [Some(Other::Body(met.a)), Some(met.b)];
        let fits =
            |ends: [_; 2]| wanted.iter().zip(ends).all(|(it, end)| it.is_none() || *it == end);
        fits(ends) || fits([ends[1], ends[0]])
    };
    let found = place.world.step_until_contact(seconds, test)?;
    let index = found.and_then(|_| place.world.contacts().iter().position(test));
    Ok([index.map_or(-1.0, |index| index as f64)].into_iter().chain(place.still_named()).collect())
}
