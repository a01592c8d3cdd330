use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use winit::event_loop::EventLoopProxy;

/// Wakes the event loop with a user event. While a window is dragged or its menu is open, Windows runs a loop of its own,
/// which delivers those but never calls `about_to_wait`.
pub(crate) struct Alarm(Sender<Instant>);

impl Alarm {
    pub fn new(events: EventLoopProxy<()>) -> Self {
        let (sender, times) = mpsc::channel::<Instant>();
        thread::spawn(move || {
            times.into_iter().try_for_each(|time| {
                thread::sleep(time.saturating_duration_since(Instant::now()));
                events.send_event(())
            })
        });
        Self(sender)
    }

    /// It rings once for each call.
    pub fn set(&self, time: Instant) {
        _ = self.0.send(time);
    }
}
