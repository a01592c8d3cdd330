use std::rc::Rc;

use carom_canvas::list::{Command, DisplayList};
use carom_text::Typesetter;

use crate::lines::ThinLine;
use crate::{Layer, Painter, Picture};

/// The pixels of a layer that cost as much as a point of a thin line does when its outline is traced.
const PIXELS_A_POINT: usize = 700;

/// Paints stretches of a list as layers, for a presenter that draws the rest itself.
pub struct LayerPainter {
    painter: Painter,
    /// It is transparent between layers.
    picture: Picture,
}

impl LayerPainter {
    /// One that shares its work among so many threads.
    pub fn new(typesetter: Rc<Typesetter>, threads: usize) -> Self {
        let mut painter = Painter::new(typesetter);
        painter.use_threads(threads);
        Self { painter, picture: Picture::default() }
    }

    /// Starts a frame of this size.
    pub fn begin(&mut self, size: [u16; 2]) {
        if size != self.picture.size() {
            // Lines may have left ink in the padding of its rows.
            self.picture = Picture::default();
            self.picture.resize(size);
        }
        self.painter.begin(&self.picture);
    }

    /// What these commands paint, under the clips and effects of those given before. They hold no clear or fade.
    pub fn paint(&mut self, list: &DisplayList, commands: &[Command]) -> Option<Layer> {
        self.painter.add(list, commands, &mut self.picture);
        Some(Layer::lift(&mut self.picture, self.painter.take_touched()?))
    }

    /// How many thin lines these commands start with, and whether a layer is the quicker way to draw them.
    pub fn thin_lines(&self, list: &DisplayList, commands: &[Command]) -> (usize, bool) {
        let lines = commands.iter().map_while(|command| ThinLine::of(list, command));
        let (count, points) = lines.fold((0, 0), |(n, sum), line| (n + 1, sum + line.path.len()));
        (count, points * PIXELS_A_POINT > self.picture.pixels.len())
    }
}
