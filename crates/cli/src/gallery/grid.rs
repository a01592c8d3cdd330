use std::cell::RefCell;
use std::rc::Rc;

use carom::prelude::*;

use super::Selection;
use super::layout::{Layout, MARGIN};
use super::thumbnail::{Thumbnail, ThumbnailPainter};
use crate::demos::{self, GROUPS};

const MARK: Color = Color::hex(0x38bdf8);
const INK: Color = Color::hex(0xe2e8f0);

/// The demos in rows under their groups' headings, to pick from.
pub(super) struct DemoGrid {
    layout: Layout,
    thumbnails: Vec<Thumbnail>,
    selection: Rc<Selection>,
    painter: RefCell<ThumbnailPainter>,
}

impl DemoGrid {
    pub fn new(selection: Rc<Selection>) -> carom::Result<Self> {
        let counts: Vec<_> = GROUPS.iter().map(|group| group.demos.len()).collect();
        let thumbnails = demos::all().map(Thumbnail::new).collect::<carom::Result<_>>()?;
        let painter = ThumbnailPainter::new().into();
        Ok(Self { layout: Layout::new(&counts), thumbnails, selection, painter })
    }
}

impl Game for DemoGrid {
    fn settings(&self) -> Settings {
        Settings::new(self.layout.size.x, self.layout.size.y).with_background(Color::hex(0x1e293b))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        let (input, layout, mut marked) = (&step.input, &self.layout, self.selection.demo.get());
        for event in input.events() {
            marked = match *event {
                Event::PointerMove { at, .. } => layout.tile_at(at).unwrap_or(marked),
                Event::KeyDown(Key::Right | Key::Tab)
                | Event::PadDown { button: Pad::Right, .. } => layout.along(marked, 1),
                Event::KeyDown(Key::Left) | Event::PadDown { button: Pad::Left, .. } => {
                    layout.along(marked, -1)
                }
                Event::KeyDown(Key::Down) | Event::PadDown { button: Pad::Down, .. } => {
                    layout.down(marked, 1)
                }
                Event::KeyDown(Key::Up) | Event::PadDown { button: Pad::Up, .. } => {
                    layout.down(marked, -1)
                }
                _ => marked,
            };
        }
        let clicked = input.click().and_then(|at| layout.tile_at(at));
        let entered =
            input.pressed(Key::Enter) || input.pressed(Key::Space) || input.pressed(Pad::South);
        self.selection.demo.set(clicked.unwrap_or(marked));
        if clicked.is_some() || entered {
            self.selection.playing.set(true);
            step.quit();
        }
        self.thumbnails.iter_mut().try_for_each(|thumbnail| thumbnail.update(step))
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (left, right) = ((MARGIN, 25.0), (canvas.size().x - MARGIN, 27.0));
        canvas.text("Carom", left).size(26.0).anchor(Anchor::Left).fill(INK);
        let advice = "Click a demo, or use the arrows and Enter. Esc comes back here.";
        canvas.text(advice, right).size(15.0).anchor(Anchor::Right).fill(INK).alpha(0.7);
        for (group, &at) in GROUPS.iter().zip(&self.layout.headings) {
            canvas.text(group.title, at).size(16.0).anchor(Anchor::Left).fill(Color::hex(0xfbbf24));
        }
        let (marked, tiles) = (self.selection.demo.get(), &self.layout.tiles);
        self.painter.borrow_mut().draw(canvas, &self.thumbnails, tiles, marked);
        canvas.rounded_rectangle(tiles[marked].grown((3, 3)), 4.0).stroke(MARK).line_width(3.0);
        for (index, (demo, tile)) in demos::all().zip(tiles).enumerate() {
            let name = canvas.text(demo.name, (tile.center().x, tile.max.y + 13.0));
            name.size(14.0).centered().fill(if index == marked { MARK } else { INK });
        }
    }
}
