//! What a game asks of the step that it is taking.

use std::cell::RefCell;

use carom_base::page::offered_text;
use carom_base::{Error, Result, Vec2};
use carom_game::Step;
use carom_input::{Key, Mouse, Pad, Stick, Switch};

use crate::sound::offered_sound;

carom_base::numbered! {
    // Shared with the script.
    enum StepOperation {
        Time, Dt, Size, IsPaused, SetPaused, TimeScale, SetTimeScale, Quit, Play, Stop, Load, Save, Erase, ToggleFullScreen,
        Held, Pressed, Released, Click, Pointer, Pointers, Wheel, Text, Arrows, Wasd, Stick, IsFocused,
        Range, Integer, PointIn, Direction, Diagonal,
    }

    /// A key's code is on offer, and a button has a number.
    // Shared with the script.
    enum SwitchKind { Key, Mouse, Pad }
}

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    safe fn answer(numbers: *const f64, count: usize);
}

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

// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn ask_step(operation: usize, a: f64, b: f64, c: f64, d: f64) {
    let answered = STEP.with_borrow_mut(|step| {
        let step =
            step.as_mut().ok_or_else(|| Error::new("a step can be used only in `update`"))?;
        act(step, StepOperation::numbered(operation)?, [a, b, c, d])
    });
    match answered {
        Ok(numbers) => answer(numbers.as_ptr(), numbers.len()),
        Err(error) => carom_web::report(&error.to_string()),
    }
}

fn act(step: &mut Step, operation: StepOperation, [a, b, c, d]: [f64; 4]) -> Result<Vec<f64>> {
    use StepOperation as Op;
    match operation {
        Op::SetPaused => step.set_paused(a > 0.0),
        Op::SetTimeScale => step.set_time_scale(a),
        Op::Quit => step.quit(),
        Op::Play => step.play(&offered_sound()?),
        Op::Stop => step.stop(&offered_sound()?),
        Op::Save => {
            let text = offered_text();
            text.rsplit_once('\0').map_or(Ok(()), |(key, value)| step.save(key, value))?;
        }
        Op::Erase => step.erase(&offered_text())?,
        Op::Load => {
            let text: String = step.load(&offered_text())?.unwrap_or_default();
            return Ok(text.bytes().map(f64::from).collect());
        }
        Op::ToggleFullScreen => step.toggle_full_screen(),
        _ => {}
    }
    let parts = |vector: Vec2| vec![vector.x, vector.y];
    let (input, random) = (&step.input, &mut step.random);
    Ok(match operation {
        Op::SetPaused | Op::SetTimeScale | Op::Quit | Op::Play | Op::Stop => Vec::new(),
        Op::Load | Op::Save | Op::Erase | Op::ToggleFullScreen => Vec::new(),
        Op::Time => vec![step.time],
        Op::Dt => vec![step.dt],
        Op::Size => parts(step.size),
        Op::IsPaused => vec![step.is_paused().into()],
        Op::TimeScale => vec![step.time_scale()],
        Op::Held => vec![input.held(switch(a, b, c)?).into()],
        Op::Pressed => vec![input.pressed(switch(a, b, c)?).into()],
        Op::Released => vec![input.released(switch(a, b, c)?).into()],
        Op::Click => input.click().map(parts).unwrap_or_default(),
        Op::Pointer => input.pointer().map(parts).unwrap_or_default(),
        Op::Pointers => Vec::from_iter(input.pointers().iter().flat_map(|pointer| {
            [pointer.id.into(), pointer.is_down().into(), pointer.position.x, pointer.position.y]
        })),
        Op::Wheel => parts(input.wheel()),
        Op::Text => input.text().bytes().map(f64::from).collect(),
        Op::Arrows => parts(input.arrows()),
        Op::Wasd => parts(input.wasd()),
        Op::Stick => parts(input.stick(a as u8, [Stick::Left, Stick::Right][b as usize % 2])),
        Op::IsFocused => vec![input.is_focused().into()],
        Op::Range => vec![random.range(a..b)],
        Op::Integer => vec![random.integer(a as i64..=b as i64) as f64],
        Op::PointIn => parts(random.point_in((a, b, c, d))),
        Op::Direction => parts(random.direction() * a),
        Op::Diagonal => parts(random.diagonal() * a),
    })
}

/// A `player` under zero is anyone.
fn switch(kind: f64, button: f64, player: f64) -> Result<Switch> {
    let seated = |pad: Pad| if player < 0.0 { pad.into() } else { pad.of(player as u8) };
    let code = offered_text();
    let found = match SwitchKind::numbered(kind as usize)? {
        SwitchKind::Key => Key::from_code(&code).map(Switch::from),
        SwitchKind::Mouse => Mouse::numbered(button as usize).map(Switch::from),
        SwitchKind::Pad => Pad::numbered(button as usize).map(seated),
    };
    let advice = r#"use a code such as "Space", "KeyW", "ArrowUp", "MouseLeft" or "PadSouth""#;
    found.ok_or_else(|| Error::new(format!("\"{code}\" isn't a key or a button; {advice}")))
}
