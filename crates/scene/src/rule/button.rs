use carom::{Canvas, Rect, Step, Theme, Vec2};

use crate::place::Area;

/// A button that rules share if they give it the same label.
#[derive(Clone, Debug)]
pub(crate) struct Button {
    widget: carom::Button,
    label: String,
    pub area: Area,
}

impl Button {
    /// The place of the one with this label, which is added if it is new. It stands below so many sliders, unless it
    /// has an area.
    pub fn among(
        all: &mut Vec<Self>,
        label: String,
        area: Option<Area>,
        sliders: usize,
        theme: Option<Theme>,
    ) -> usize {
        let place = all.iter().position(|button| button.label == label).unwrap_or(all.len());
        let usual = Rect::new(16.0, 16.0 + 56.0 * (sliders + place) as f64, 200.0, 48.0);
        if place == all.len() {
            all.push(Self {
                widget: theme
                    .into_iter()
                    .fold(carom::Button::new(&label, usual), carom::Button::theme),
                label,
                area: Area::usual(usual, Vec2::ZERO),
            });
        }
        all[place].area = area.unwrap_or(all[place].area);
        place
    }

    /// Whether it was pressed.
    pub fn update(&mut self, step: &mut Step) -> bool {
        self.widget.set_area(self.area.within(step.size));
        self.widget.update(step)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut widget = self.widget.clone();
        widget.set_area(self.area.within(canvas.size()));
        widget.draw(canvas);
    }
}
