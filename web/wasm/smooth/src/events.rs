//! Tells the page what happened in a step, if it listens, and where a mistake is.

use std::ops::Range;

use carom::Other;
use carom_scene::Scene;

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    safe fn wants_contacts() -> bool;
    /// `names` holds both, with a zero between. `numbers` are the time, point, normal and impulse.
    safe fn contact(names: *const u8, length: usize, numbers: &[f64; 6]);
    safe fn wants_rules() -> bool;
    /// `names` holds those of `this`, `other` and the rule, with zeros between.
    safe fn rule(names: *const u8, length: usize, time: f64);
    safe fn mistake(start: usize, end: usize);
}

pub fn mark(bytes: Range<usize>) {
    mistake(bytes.start, bytes.end);
}

pub fn tell(scene: &Scene) {
    if wants_contacts() {
        for met in scene.contacts() {
            let [a, b] = [Other::Body(met.a), met.b].map(|other| scene.name_of(other));
            let (names, at, normal) = (format!("{a}\0{b}"), met.point, met.normal);
            let numbers = [met.time, at.x, at.y, normal.x, normal.y, met.impulse];
            contact(names.as_ptr(), names.len(), &numbers);
        }
    }
    if wants_rules() {
        for (name, time, pair) in scene.fired() {
            let [this, other] = pair.map(|it| it.map(|it| scene.name_of(it)).unwrap_or_default());
            let names = format!("{this}\0{other}\0{name}");
            rule(names.as_ptr(), names.len(), time);
        }
    }
}
