use carom_canvas::list::{Command, DisplayList, Figure, Sprite};
use kurbo::Rect;

use crate::tracer::bounds;

/// Sprites, paths and images of a list.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    pub list: &'a DisplayList,
    pub commands: &'a [Command],
}

impl Marks<'_> {
    /// A box around them, in pixels.
    pub fn bounds(self) -> Option<Rect> {
        let around = |command: &Command| match command {
            Command::Sprites(run) => {
                union(self.list.sprites[run.clone()].iter().map(Sprite::bounds))
            }
            Command::Paint(Figure::Path(path, _), paint, transform) => {
                bounds(&self.list.elements[path.clone()], paint, *transform)
            }
            Command::Image(draw, transform) => Some(transform.transform_rect_bbox(draw.source)),
            _ => None,
        };
        union(self.commands.iter().filter_map(around))
    }

    /// How many parts their outlines have.
    pub fn elements(self) -> usize {
        let count = |command: &Command| match command {
            Command::Paint(Figure::Path(path, _), ..) => path.len(),
            _ => 4,
        };
        self.commands.iter().map(count).sum()
    }
}

fn union(boxes: impl Iterator<Item = Rect>) -> Option<Rect> {
    boxes.reduce(|a, b| a.union(b))
}
