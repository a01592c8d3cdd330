//! 2D canvas animation and small games, with bouncing physics that is exact.
//!
//! ```no_run
#![doc = include_str!("../examples/ball.rs")]
//! ```
//!
//! - A [`World`] moves [bodies](Body), and draws them by their [looks](Styled).
//! - A [`Game`] is anything that is updated in fixed steps and draws on a [`Canvas`].
//! - [`run`] plays a game in a window, and a [`Film`] renders it to a file.
//!
//! Units are pixels and seconds. x runs right, y runs down, and angles turn clockwise.

pub use carom_base::{Angle, Error, Random, Rect, Result, Vec2};
pub use carom_canvas::{
    Anchor, Canvas, Color, Drawing, Label, TextAlign, TextBaseline, TextMetrics,
};
pub use carom_game::{
    Arrows, Body, Game, Look, Resize, Settings, Step, Styled, Trails, World, draw_body,
};
#[cfg(feature = "headless")]
pub use carom_headless::{Film, Progress};
/// The physics by itself. [`World`] and [`Body`] are its types with a [`Look`], so their methods are
/// listed here.
#[doc(inline)]
pub use carom_physics as physics;
pub use carom_physics::{
    BodyId, Collide, Contact, Other, Parting, RayHit, Shape, Side, Wall, Walls,
};
#[cfg(feature = "window")]
pub use carom_window::run;

/// The names that most programs use: `use carom::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "headless")]
    pub use crate::Film;
    pub use crate::{
        Anchor, Angle, Arrows, Body, BodyId, Canvas, Collide, Color, Game, Other, Random, Rect,
        Resize, Settings, Side, Step, Styled, Trails, Vec2, Wall, Walls, World,
    };
}

/// The manual's samples are compiled as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
