use std::io::{self, Write};

use crate::line::Line;
use crate::{Event, Header};

/// Writes a recording as it is played. Nothing is held back, so a crash loses no whole line.
pub struct RecordingWriter(Box<dyn Write>);

impl RecordingWriter {
    /// Starts a recording with its first line.
    pub fn new(out: impl Write + 'static, header: &Header) -> io::Result<Self> {
        let mut writer = Self(Box::new(out));
        writer.write(&Line::header(header).to_string()).map(|()| writer)
    }

    /// Adds the events of the step that starts at `time`.
    pub fn events(&mut self, time: f64, events: &[Event]) -> io::Result<()> {
        let lines = events.iter().map(|event| Line::event(time, event).to_string());
        self.write(&lines.collect::<String>())
    }

    /// Adds the state at `time`.
    pub fn hash(&mut self, time: f64, hash: u64) -> io::Result<()> {
        self.write(&Line::hash(time, hash).to_string())
    }

    fn write(&mut self, lines: &str) -> io::Result<()> {
        self.0.write_all(lines.as_bytes()).and_then(|()| self.0.flush())
    }
}
