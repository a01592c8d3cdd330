use std::any::Any;
use std::sync::Arc;

use carom_base::gates;
use carom_canvas::{Color, Path};
use carom_physics::{Body, BodyMut, Joint, JointMut};

use crate::Animation;
use crate::tag::Tag;

/// How a body is drawn, and a game's own tag on it. Set both through [`Styled`].
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub(crate) fill: Option<Color>,
    pub(crate) stroke: Option<Color>,
    pub(crate) line_width: f32,
    pub(crate) alpha: f32,
    pub(crate) arrows: Arrows,
    pub(crate) art: Option<Arc<Art>>,
    pub(crate) tint: Color,
    pub(crate) is_mirrored: bool,
    pub(crate) is_hidden: bool,
    tag: Tag,
}

/// What is drawn in place of a body's shape.
#[derive(Debug, PartialEq)]
pub(crate) enum Art {
    Path(Path),
    Frames(Animation),
}

impl Look {
    /// What a body that names no colour gets: it shows on white and on black.
    pub(crate) const COLOR: Color = Color::hex(0x3b82f6);

    /// The colour that a body is filled with, unless it is only outlined.
    pub fn fill_color(&self) -> Option<Color> {
        self.fill.or(self.stroke.is_none().then_some(Self::COLOR))
    }

    /// The colour of its outline, if it has one.
    pub fn stroke_color(&self) -> Option<Color> {
        self.stroke
    }

    /// The width of its outline.
    pub fn outline_width(&self) -> f64 {
        self.line_width.into()
    }

    /// Its opacity, from 0 to 1.
    pub fn opacity(&self) -> f64 {
        self.alpha.into()
    }

    /// Its [tag](Styled::tag), if that is of this type: `body.data().tag::<Enemy>()`.
    pub fn tag<T: Any>(&self) -> Option<&T> {
        self.tag.get()
    }

    /// The same, to change. A snapshot or a checkpoint keeps the value that it had.
    pub fn tag_mut<T: Any + Clone + Send + Sync>(&mut self) -> Option<&mut T> {
        self.tag.get_mut()
    }

    /// Whether it has this tag: `body.data().is("coin")`.
    pub fn is<T: Any + PartialEq>(&self, tag: T) -> bool {
        self.tag() == Some(&tag)
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            fill: None,
            stroke: None,
            line_width: 2.0,
            alpha: 1.0,
            arrows: Arrows::new(),
            art: None,
            tint: Color::WHITE,
            is_mirrored: false,
            is_hidden: false,
            tag: Tag::default(),
        }
    }
}

/// Which arrows show a body's motion, and the forces on it: `Arrows::new().velocity().parts()`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Arrows {
    pub(crate) velocity: bool,
    pub(crate) acceleration: bool,
    pub(crate) parts: bool,
    /// A bit for each [`Force`].
    forces: u8,
    pub(crate) scale: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Force {
    Weight,
    Normal,
    Friction,
    Tension,
}

impl Default for Arrows {
    fn default() -> Self {
        Self::new()
    }
}

impl Arrows {
    /// None.
    pub const fn new() -> Self {
        Self { velocity: false, acceleration: false, parts: false, forces: 0, scale: 0.25 }
    }

    /// With a green arrow for its velocity.
    pub const fn velocity(self) -> Self {
        Self { velocity: true, ..self }
    }

    /// With an orange arrow for its acceleration.
    pub const fn acceleration(self) -> Self {
        Self { acceleration: true, ..self }
    }

    /// With a purple arrow for its weight. Arrows of force need the cargo feature `smooth`.
    pub const fn weight(self) -> Self {
        self.with(Force::Weight)
    }

    /// With a blue arrow for the normal force on it.
    pub const fn normal(self) -> Self {
        self.with(Force::Normal)
    }

    /// With a red arrow for the friction on it.
    pub const fn friction(self) -> Self {
        self.with(Force::Friction)
    }

    /// With a teal arrow for the force of each joint that holds it.
    pub const fn tension(self) -> Self {
        self.with(Force::Tension)
    }

    /// With the x and y parts of each arrow.
    pub const fn parts(self) -> Self {
        Self { parts: true, ..self }
    }

    /// The length of an arrow for each px/s, px/s² or unit of force. It starts at 0.25.
    pub const fn scale(self, scale: f64) -> Self {
        Self { scale: scale as f32, ..self }
    }

    const fn with(self, force: Force) -> Self {
        Self { forces: self.forces | 1 << force as u8, ..self }
    }

    #[cfg(feature = "smooth")]
    pub(crate) fn shows(self, force: Force) -> bool {
        self.forces >> force as u8 & 1 == 1
    }

    pub(crate) fn has_forces(self) -> bool {
        self.forces != 0
    }
}

/// Sets how a body is drawn, as it is built or later:
/// `Body::circle(20.0).fill(Color::RED)`, `world.body_mut(id).alpha(0.5)`. A joint heeds its
/// stroke, line width and alpha.
pub trait Styled: Sized {
    /// This, with its look changed.
    fn styled(self, change: impl FnOnce(&mut Look)) -> Self;

    /// Fills it with this colour.
    fn fill(self, color: Color) -> Self {
        self.styled(|look| look.fill = Some(color))
    }

    /// Outlines it in this colour. It is then filled only if a fill is named too.
    fn stroke(self, color: Color) -> Self {
        self.styled(|look| look.stroke = Some(color))
    }

    /// The width of its outline. It starts at 2.
    fn line_width(self, width: f64) -> Self {
        self.styled(|look| look.line_width = width as f32)
    }

    /// Its opacity, from 0 to 1.
    fn alpha(self, alpha: f64) -> Self {
        self.styled(|look| look.alpha = alpha as f32)
    }

    /// Draws this outline in place of its shape, around its position and turned by its angle.
    fn path(self, path: Path) -> Self {
        gates::ART.open();
        self.styled(|look| look.art = Some(Arc::new(Art::Path(path))))
    }

    /// Draws an image or an [`Animation`] in place of its shape, stretched over it.
    fn image(self, image: impl Into<Animation>) -> Self {
        gates::ART.open();
        self.styled(|look| look.art = Some(Arc::new(Art::Frames(image.into()))))
    }

    /// Multiplies the colours of its image by this one. White leaves them as they are.
    fn tint(self, color: Color) -> Self {
        gates::TINTED_BODIES.open();
        self.styled(|look| look.tint = color)
    }

    /// Whether its image or path has left and right swapped, as when it faces the other way.
    fn mirrored(self, mirrored: bool) -> Self {
        self.styled(|look| look.is_mirrored = mirrored)
    }

    /// Whether the body is left undrawn. It still moves and collides.
    fn hidden(self, hidden: bool) -> Self {
        self.styled(|look| look.is_hidden = hidden)
    }

    /// Gives it a value of the game's own, in place of any before: a name, a kind, or a struct with its health.
    /// [`Look::tag`] reads it back.
    fn tag<T: Any + Clone + Send + Sync>(self, tag: T) -> Self {
        self.styled(|look| look.tag = Tag::new(tag))
    }

    /// The arrows that show its motion.
    fn arrows(self, arrows: Arrows) -> Self {
        gates::MOTION_ARROWS.open();
        self.styled(|look| look.arrows = arrows)
    }
}

macro_rules! styled {
    ($($holder:ty),*) => {$(
        impl Styled for $holder {
            fn styled(mut self, change: impl FnOnce(&mut Look)) -> Self {
                change(self.data_mut());
                self
            }
        }
    )*};
}
styled!(Body<Look>, BodyMut<'_, Look>, Joint<Look>, JointMut<'_, Look>);

/// What a setter gives back, so that `body.set_velocity(velocity).fill(color)` reads on.
macro_rules! styled_by_reference {
    ($($holder:ident),*) => {$(
        impl Styled for &mut $holder<'_, Look> {
            fn styled(self, change: impl FnOnce(&mut Look)) -> Self {
                change(self.data_mut());
                self
            }
        }
    )*};
}
styled_by_reference!(BodyMut, JointMut);
