//! 2D canvas animation and small games, with bouncing physics that is exact.
//!
//! ```no_run
#![doc = include_str!("../examples/ball.rs")]
//! ```
//!
//! - A [`World`] moves [bodies](Body), and draws them by their [looks](Styled).
//! - A [`Game`] is anything that is updated in fixed steps and draws on a [`Canvas`].
//! - Each [`Step`] brings the player's [`Input`], and takes the [sounds](Sound) to play.
//! - [`run`] plays a game in a window, a [`Film`] renders it to a file, and [`Headless`] plays it in
//!   a test.
//!
//! Units are pixels and seconds. x runs right, y runs down, and angles turn clockwise.

pub use carom_base::{
    Angle, Error, ErrorKind, Noise, Random, Rect, Result, Vec2, math, read_bytes, read_text,
};
pub use carom_canvas::{
    Anchor, Blend, Canvas, Color, Corners, Direction, Drawing, FillRule, Font, Gradient, Image,
    Label, LineCap, LineJoin, Paint, Path, Pattern, Repeat, Stamp, TextAlign, TextBaseline,
    TextMetrics,
};
#[cfg(feature = "smooth")]
pub use carom_game::draw_forces;
pub use carom_game::{
    Animation, Arrows, Body, Game, Joint, Look, Resize, Settings, Step, Styled, Trail, Trails,
    World, draw_body, draw_joint, draw_overlay,
};
#[cfg(feature = "headless")]
pub use carom_headless::{Film, Headless, Progress};
pub use carom_input::{
    Drag, Event, Grip, Input, Key, Mouse, Pad, Pointer, Recording, Stick, Switch,
};
pub use carom_kit::{
    Arrow, ArrowScales, Axis, BarChart, Button, Camera, Caption, Curve, Diagram, Director, Ease,
    Grid, Histogram, LineChart, Mark, Math, Mix, Particles, Plot, Quantity, Readouts, Reveal, Shot,
    Slider, Strobe, Theme, Theory, Timer, Tween,
};
/// The physics by itself. [`World`], [`Body`] and [`Joint`] are its types with a [`Look`], so their methods are
/// listed here.
#[doc(inline)]
pub use carom_physics as physics;
pub use carom_physics::{
    BodyId, Collide, Contact, Gait, JointId, JointKind, Other, Parting, RayHit, Shape, Side,
    Solver, Wall, Walls,
};
#[cfg(feature = "offscreen")]
pub use carom_raster::Offscreen;
pub use carom_sound::{Cue, Sound, Wave};
pub use carom_tiles::{Spot, Tile, TileMap};
#[cfg(all(feature = "window", target_family = "wasm"))]
pub use carom_web::{Window, run};
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use carom_window::{Window, run};

/// The names that most programs use: `use carom::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "offscreen")]
    pub use crate::Offscreen;
    pub use crate::{
        Anchor, Angle, Animation, Arrows, Blend, Body, BodyId, Button, Camera, Canvas, Collide,
        Color, Curve, Ease, Event, FillRule, Font, Gait, Game, Gradient, Image, Joint, Key,
        LineCap, LineJoin, Mix, Mouse, Noise, Other, Pad, Particles, Pattern, Plot, Random, Rect,
        Repeat, Resize, Settings, Side, Slider, Solver, Sound, Step, Styled, TextAlign,
        TextBaseline, Tile, TileMap, Timer, Trails, Tween, Vec2, Wall, Walls, Wave, World,
    };
    #[cfg(feature = "headless")]
    pub use crate::{Film, Headless};
}

/// The manual's samples are compiled as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/canvas.md")]
struct Drawings;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct Games;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
struct Levels;

#[cfg(all(doctest, feature = "rigid"))]
#[doc = include_str!("../../../docs/rigid.md")]
struct Rigid;

#[cfg(all(doctest, feature = "smooth"))]
#[doc = include_str!("../../../docs/showing.md")]
struct Showing;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tools.md")]
struct Tools;
