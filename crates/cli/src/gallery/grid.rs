use std::cell::RefCell;
use std::rc::Rc;

use carom::prelude::*;
use carom_raster::Raster;

use super::Selection;
use super::thumbnail::Thumbnail;
use crate::demos::DEMOS;

const COLUMNS: usize = 7;
const TILE: Vec2 = Vec2::new(144.0, 108.0);
/// From one tile to the next, with room for its name.
const PITCH: Vec2 = Vec2::new(158.0, 144.0);
const FIRST: Vec2 = Vec2::new(28.0, 88.0);
const MARK: Color = Color::hex(0x38bdf8);
const INK: Color = Color::hex(0xe2e8f0);

/// The demos in rows, to pick from.
pub(super) struct DemoGrid {
    thumbnails: Vec<Thumbnail>,
    selection: Rc<Selection>,
    raster: RefCell<Raster>,
}

impl DemoGrid {
    pub fn new(selection: Rc<Selection>) -> carom::Result<Self> {
        let thumbnails = DEMOS.iter().map(Thumbnail::new).collect::<carom::Result<_>>()?;
        Ok(Self { thumbnails, selection, raster: RefCell::default() })
    }
}

fn tile(index: usize) -> Rect {
    let (column, row) = ((index % COLUMNS) as f64, (index / COLUMNS) as f64);
    let min = FIRST + Vec2::new(column * PITCH.x, row * PITCH.y);
    Rect { min, max: min + TILE }
}

/// The demo whose picture or name is there.
fn demo_at(point: Vec2) -> Option<usize> {
    (0..DEMOS.len()).find(|&n| tile(n).grown((4, 16)).contains(point - Vec2::new(0.0, 12.0)))
}

impl Game for DemoGrid {
    fn settings(&self) -> Settings {
        let rows = DEMOS.len().div_ceil(COLUMNS) as f64;
        let width = 2.0 * FIRST.x + (COLUMNS - 1) as f64 * PITCH.x + TILE.x;
        Settings::new(width, FIRST.y + rows * PITCH.y + 8.0).with_background(Color::hex(0x1e293b))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        let (input, mut marked) = (&step.input, self.selection.demo.get());
        let (count, rows) = (DEMOS.len(), DEMOS.len().div_ceil(COLUMNS));
        for event in input.events() {
            marked = match *event {
                Event::PointerMove { at, .. } => demo_at(at).unwrap_or(marked),
                Event::KeyDown(Key::Right | Key::Tab)
                | Event::PadDown { button: Pad::Right, .. } => (marked + 1) % count,
                Event::KeyDown(Key::Left) | Event::PadDown { button: Pad::Left, .. } => {
                    (marked + count - 1) % count
                }
                Event::KeyDown(Key::Down) | Event::PadDown { button: Pad::Down, .. } => {
                    (marked + COLUMNS) % (rows * COLUMNS)
                }
                Event::KeyDown(Key::Up) | Event::PadDown { button: Pad::Up, .. } => {
                    (marked + (rows - 1) * COLUMNS) % (rows * COLUMNS)
                }
                _ => marked,
            }
            .min(count - 1);
        }
        let clicked = input.click().and_then(demo_at);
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
        let (left, right) = ((FIRST.x, 46.0), (canvas.size().x - FIRST.x, 48.0));
        canvas.text("Carom", left).size(32.0).anchor(Anchor::Left).fill(INK);
        let advice = "Click a demo, or use the arrows and Enter. Esc comes back here.";
        canvas.text(advice, right).size(15.0).anchor(Anchor::Right).fill(INK).alpha(0.7);
        for (index, (thumbnail, demo)) in self.thumbnails.iter().zip(DEMOS).enumerate() {
            let (tile, marked) = (tile(index), index == self.selection.demo.get());
            if marked {
                canvas.rounded_rectangle(tile.grown((4, 4)), 5.0).stroke(MARK).line_width(3.0);
            }
            thumbnail.draw(canvas, tile, &mut self.raster.borrow_mut());
            let name = canvas.text(demo.name, (tile.center().x, tile.max.y + 19.0));
            name.size(15.0).centered().fill(if marked { MARK } else { INK });
        }
    }
}
