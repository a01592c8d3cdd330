//! Lets a web build leave out the parts of Carom that its program never asks for.
//!
//! Whether a body is round, or a label wraps, is data, so a linker must keep the code for both. A gate ties that
//! code to the calls that can make such data: they [open](Gate::open) it, and the code
//! [asserts](Gate::assert_open) that it is open. Where none of those calls is linked, the optimiser finds that
//! the assertion always fails, and drops what follows it. So code that is behind a gate mustn't open that same one.
//!
//! A gate decides nothing, so it can't change a run. A call that fails to open one causes a panic.

use std::sync::atomic::{AtomicBool, Ordering};

/// A native release build has no gates. A debug build has them so that tests check them.
const ARE_KEPT: bool = cfg!(any(target_family = "wasm", debug_assertions));

/// Whether a part has ever been asked for.
#[derive(Debug)]
pub struct Gate(AtomicBool);

// The optimiser can tell that a gate is never opened only if its address is never passed to a function.
impl Gate {
    /// Says that the part may be needed from now on.
    #[inline(always)]
    pub fn open(&self) {
        if ARE_KEPT {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    /// Marks what follows as needed only once the gate has been opened.
    #[inline(always)]
    #[track_caller]
    pub fn assert_open(&self) {
        assert!(!ARE_KEPT || self.0.load(Ordering::Relaxed), "a bug in Carom left a gate shut");
    }
}

macro_rules! gates {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        pub static $name: Gate = Gate(AtomicBool::new(false));
    )*};
}

gates! {
    /// Round bodies, and rays.
    CIRCLES,
    /// Fixed bodies.
    FIXED,
    /// Driven bodies.
    DRIVEN,
    /// Bodies that are sent to a place in the course of a step.
    SWEEPS,
    /// The index that queries read.
    QUERIES,
    /// Bodies that walk.
    WALKERS,
    /// Drag.
    DRAG,
    /// Attraction.
    ATTRACTION,
    /// Walls that wrap.
    WRAPPING_WALLS,
    /// Bodies that are drawn as a path or an image.
    ART,
    /// Bodies that show their motion by arrows.
    MOTION_ARROWS,
    /// Arrows.
    ARROWS,
    /// Rectangles with rounded corners.
    ROUNDED_CORNERS,
    /// Gradients.
    GRADIENTS,
    /// Images and patterns.
    IMAGES,
    /// Tinted images.
    TINTS,
    /// Bodies whose image is tinted.
    TINTED_BODIES,
    /// Clips.
    CLIPS,
    /// Shadows and blend modes.
    EFFECTS,
    /// Labels that wrap.
    WRAPPING_TEXT,
    /// Fonts from files.
    FONT_FILES,
    /// Sliders and buttons.
    WIDGETS,
    /// Cameras that follow, shake or have bounds.
    CAMERA_MOTION,
    /// Values that outlast a play.
    SAVES,
    /// Recordings that are played.
    REPLAYS,
    /// Sounds that a game starts or stops.
    CUES,
    /// Sounds in a mixer.
    VOICES,
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    #[test]
    fn only_an_open_gate_can_be_passed() {
        let gate = Gate(AtomicBool::new(false));
        assert!(catch_unwind(|| gate.assert_open()).is_err());
        gate.open();
        gate.assert_open();
    }
}
