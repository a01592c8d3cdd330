//! `kind = "kick"`.

use carom::physics::limits;
use carom::{BodyId, Canvas, Color, Drag, Step, Vec2, World};

use crate::diagnostic::Result;
use crate::parser::Number;
use crate::place::{Area, AreaParser};
use crate::table::Table;
use crate::view::View;

const ARROW: Color = Color::hex(0x16a34a);

#[derive(Clone, Debug)]
pub(super) struct Kick {
    pad: Option<Area>,
    strength: f64,
    drag: Drag,
    /// Where the arrow starts in the world, if there is no pad.
    tail: Vec2,
    /// In the world's units.
    arrow: Vec2,
}

impl Kick {
    pub fn read(table: &mut Table, world: &World, bodies: &[BodyId]) -> Result<Self> {
        let pad = table.get("pad", AreaParser)?;
        let strength = table.get("strength", Number::within(1e4))?.unwrap_or(4.0);
        let first = bodies.first().map(|&id| world.body(id));
        let (tail, velocity) = first.map(|b| (b.position(), b.velocity())).unwrap_or_default();
        let arrow = Some(velocity / strength).filter(|arrow| arrow.is_finite()).unwrap_or_default();
        Ok(Self { pad, strength, drag: Drag::default(), tail, arrow })
    }

    pub fn update(&mut self, step: &mut Step, world: &mut World, bodies: &[BodyId], view: View) {
        let pad = self.pad.map(|pad| pad.within(step.size));
        let grip = self.drag.update(&mut step.input, |at| pad.is_none_or(|pad| pad.contains(at)));
        let Some((grip, &first)) = grip.zip(bodies.first()) else { return };
        let place = |at| view.to_world(at, step.size);
        self.tail = pad.map_or(world.body(first).position(), |pad| place(pad.center()));
        self.arrow = place(grip.to) - self.tail;
        if grip.released {
            let velocity = (self.arrow * self.strength).limited(limits::SPEED / 2.0);
            for &id in bodies {
                world.body_mut(id).set_paused(false).set_velocity(velocity);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        let (size, foreground) = (canvas.size(), canvas.background().contrast());
        let pad = self.pad.map(|pad| pad.within(size));
        let tail = pad.map_or(view.to_screen(self.tail, size), |pad| pad.center());
        if let Some(pad) = pad {
            let paper = foreground.contrast().faded(0.7);
            canvas
                .rounded_rectangle(pad, 8.0)
                .fill(paper)
                .stroke(foreground.faded(0.14))
                .line_width(1.0);
            let reach = pad.size() / 2.0 - Vec2::splat(10.0);
            for arm in [Vec2::new(reach.x, 0.0), Vec2::new(0.0, reach.y)] {
                canvas.line(tail - arm, tail + arm).stroke(foreground).line_width(1.0).alpha(0.12);
            }
            canvas.circle(tail, 3.5).fill(ARROW);
        }
        let alpha = if self.drag.is_held() || pad.is_some() { 1.0 } else { 0.45 };
        let head = tail + view.to_screen(self.arrow, size) - view.to_screen(Vec2::ZERO, size);
        canvas.arrow(tail, head).stroke(ARROW).line_width(3.0).alpha(alpha);
    }
}
