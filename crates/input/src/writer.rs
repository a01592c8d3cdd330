use std::io::Write;

use carom_base::{Error, ErrorKind, Result};

use crate::line::Line;
use crate::{Event, Header};

/// Takes a recording's lines as they are played.
pub type LineSink = Box<dyn FnMut(&str) -> Result>;

/// Writes lines to a file. Nothing is held back, so a crash loses no whole line.
pub fn line_sink(mut out: impl Write + 'static) -> LineSink {
    Box::new(move |lines| {
        let written = out.write_all(lines.as_bytes()).and_then(|()| out.flush());
        let unwritten = |cause| Error::new(format!("can't write the recording: {cause}"));
        written.map_err(|cause| unwritten(cause).with_kind(ErrorKind::Io))
    })
}

/// Writes a recording as it is played.
pub struct RecordingWriter(LineSink);

impl RecordingWriter {
    /// Starts a recording with its first line.
    pub fn new(out: LineSink, header: &Header) -> Result<Self> {
        let mut writer = Self(out);
        writer.write(|out| Line::header(out, header)).map(|()| writer)
    }

    /// Adds the events of the step that starts at `time`.
    pub fn events(&mut self, time: f64, events: &[Event]) -> Result {
        self.write(|out| events.iter().for_each(|event| Line::event(out, time, event)))
    }

    /// Adds the state at `time`.
    pub fn hash(&mut self, time: f64, hash: u64) -> Result {
        self.write(|out| Line::hash(out, time, hash))
    }

    fn write(&mut self, add_lines: impl FnOnce(&mut String)) -> Result {
        let mut lines = String::new();
        add_lines(&mut lines);
        self.0(&lines)
    }
}
