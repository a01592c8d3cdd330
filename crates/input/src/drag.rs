use carom_base::Vec2;

use crate::{Event, Input};

/// Follows one pointer from its press to its release, wherever it goes between them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// The pointer's id, and where it was pressed.
    held: Option<(u32, Vec2)>,
}

/// A drag, as it stands in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grip {
    /// Where it was pressed.
    pub from: Vec2,
    /// Where it is now, or was released.
    pub to: Vec2,
    /// Whether it began in this step.
    pub began: bool,
    /// Whether it ended in this step.
    pub ended: bool,
    /// Whether the player ended it, and not the window by losing focus.
    pub released: bool,
}

impl Drag {
    /// The drag under way, if any. A press begins one if `starts_at` accepts its place, and is then
    /// no [click](Input::click) to whatever is updated later in the step.
    pub fn update(
        &mut self,
        input: &mut Input,
        starts_at: impl FnOnce(Vec2) -> bool,
    ) -> Option<Grip> {
        let began = self.held.is_none();
        if began {
            let from = input.click().filter(|&at| starts_at(at))?;
            self.held = input.click.take().map(|pointer| (pointer.id, from));
        }
        let (id, from) = self.held.take()?;
        // If this drag sat out some steps, its pointer may have left.
        let pointer = input.pointers.iter_mut().find(|pointer| pointer.id == id).map(|pointer| {
            pointer.is_dragged = true;
            *pointer
        });
        let to = pointer.map_or(from, |pointer| pointer.released.unwrap_or(pointer.position));
        self.held = pointer.filter(|pointer| pointer.is_down()).and(Some((id, from)));
        let ended = self.held.is_none();
        let released = ended && !input.events().contains(&Event::Blur);
        Some(Grip { from, to, began, ended, released })
    }

    /// Whether a drag is under way.
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }
}
