use std::collections::VecDeque;

use carom_base::Result;

use crate::{Event, Input, WIDGET_POINTER};

/// The events that no step has seen yet.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    waiting: VecDeque<Event>,
}

impl Queue {
    /// Adds an event, or says which of its numbers is wrong.
    pub fn push(&mut self, event: Event) -> Result {
        event.check().map(|()| self.waiting.push_back(event))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether a host's press on a widget is among them.
    pub fn has_widget_press(&self) -> bool {
        self.waiting
            .iter()
            .any(|event| matches!(event, Event::PointerDown { id: WIDGET_POINTER, .. }))
    }

    /// Makes `input` ready for the next step. A step can report one press of a switch, so a second
    /// waits for the step after, with all that follows it.
    pub fn feed(&mut self, input: &mut Input) {
        input.age();
        while let Some(event) = self
            .waiting
            .pop_front_if(|event| !event.presses().is_some_and(|switch| input.changed(switch)))
        {
            input.apply(event);
        }
    }
}
