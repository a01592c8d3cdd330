use std::cell::RefCell;

use carom_base::page::offered_text;
use carom_base::{Error, Result};
use carom_game::Step;
use carom_input::{Input, Key, Mouse, Pad, Stick, Switch};

use crate::world::parts;
use crate::{Answer, Numbers};

thread_local! {
    /// The step that is being taken.
    static STEP: RefCell<Option<Step>> = const { RefCell::new(None) };
}

/// Lets the script use the step while `act` runs.
pub fn lend<T>(step: &mut Step, act: impl FnOnce() -> T) -> T {
    let outer = STEP.replace(Some(step.clone()));
    let result = act();
    if let Some(used) = STEP.replace(outer) {
        *step = used;
    }
    result
}

pub fn act(_: u32, operation: u32, numbers: Numbers) -> Answer {
    STEP.with_borrow_mut(|step| {
        let step =
            step.as_mut().ok_or_else(|| Error::new("a step can be used only in `update`"))?;
        match operation {
            ..4 => Ok(clock(step, operation, numbers[0])),
            4..14 => input(&step.input, operation, numbers),
            _ => Ok(random(step, operation, numbers)),
        }
    })
}

fn clock(step: &mut Step, operation: u32, value: f64) -> Vec<f64> {
    match operation {
        1 => step.set_paused(value > 0.0),
        2 => step.set_time_scale(value),
        3 => step.quit(),
        _ => {}
    }
    vec![step.time, step.dt, step.size.x, step.size.y, step.is_paused().into(), step.time_scale()]
}

fn input(input: &Input, operation: u32, [a, b, c, ..]: Numbers) -> Answer {
    Ok(match operation {
        4 => {
            let switch = switch(a, b, c)?;
            [input.held(switch), input.pressed(switch), input.released(switch)]
                .map(f64::from)
                .into()
        }
        5 => input.click().map(parts).unwrap_or_default(),
        6 => input.pointer().map(parts).unwrap_or_default(),
        7 => Vec::from_iter(input.pointers().iter().flat_map(|pointer| {
            [pointer.id.into(), pointer.is_down().into(), pointer.position.x, pointer.position.y]
        })),
        8 => parts(input.wheel()),
        9 => input.text().bytes().map(f64::from).collect(),
        10 => parts(input.arrows()),
        11 => parts(input.wasd()),
        12 => parts(input.stick(a as u8, if b > 0.0 { Stick::Right } else { Stick::Left })),
        _ => vec![input.is_focused().into()],
    })
}

/// Each number is −1 unless it is meant. With neither button, a key's code is on offer.
fn switch(mouse: f64, pad: f64, player: f64) -> Result<Switch> {
    let [mouse, pad] = [mouse, pad].map(|number| number as isize as usize);
    let seated = |pad: Pad| if player < 0.0 { pad.into() } else { pad.of(player as u8) };
    let (code, button) = (offered_text(), Mouse::numbered(mouse).map(Switch::from));
    let found =
        button.or(Pad::numbered(pad).map(seated)).or(Key::from_code(&code).map(Switch::from));
    let advice = r#"use a code such as "Space", "KeyW", "ArrowUp", "MouseLeft" or "PadSouth""#;
    found.ok_or_else(|| Error::new(format!("{code:?} isn't a key or a button; {advice}")))
}

fn random(Step { random, .. }: &mut Step, operation: u32, [a, b, c, d, ..]: Numbers) -> Vec<f64> {
    match operation {
        14 => vec![random.range(a..b)],
        15 => vec![random.integer(a as i64..=b as i64) as f64],
        16 => parts(random.point_in((a, b, c, d))),
        17 => parts(random.direction() * a),
        _ => parts(random.diagonal() * a),
    }
}
