//! How a loop writes a recording, and follows one.

use std::rc::Rc;

use carom_base::{Error, Result, digest};
use carom_canvas::{Frame, Recorder};
use carom_input::{Entry, Header, LineSink, RecordingWriter};

use super::GameLoop;
use crate::Game;
use crate::any_font::AnyFont;

impl<G: Game> GameLoop<G> {
    /// Writes the run to `out` as it is played. Call this before the first step. `set` lists the
    /// values of a scene that were replaced.
    pub fn record(&mut self, out: LineSink, set: &[(String, String)]) -> Result {
        let (set, saved) = (set.to_vec(), self.step.saves_for_host().to_vec());
        let header = Header { seed: Some(self.seed), size: Some(self.step.size), set, saved };
        self.writer = Some(RecordingWriter::new(out, &header)?);
        Ok(())
    }

    /// Whether it is being recorded.
    pub fn is_recording(&self) -> bool {
        self.writer.is_some()
    }

    /// Adds the present state to the recording, if one is being made. A host ends one with this.
    pub fn record_hash(&mut self) -> Result {
        let hash = self.writer.is_some().then(|| self.state_hash());
        let Some((writer, hash)) = self.writer.as_mut().zip(hash) else { return Ok(()) };
        writer.hash(self.clock.now(), hash)
    }

    /// A digest of the game and its random source, at the end of the latest step.
    pub fn state_hash(&self) -> u64 {
        let drawn = || {
            let time = self.clock.game_time(self.clock.now());
            let frame = Frame { size: self.step.size, time, fps: 0.0, ..self.frame(1.0) };
            Recorder::new(Rc::new(AnyFont)).record(frame, |canvas| self.draw(canvas)).digest()
        };
        digest([self.game.state_hash().unwrap_or_else(drawn), self.step.random.clone().bits()])
    }

    /// When the run stopped matching its recording, if it has.
    pub fn divergence(&self) -> Option<&Error> {
        self.replay.divergence.as_ref()
    }

    /// What the player should be told about the replay, and hasn't been.
    pub fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.warnings.drain(..)
    }

    pub(super) fn follow_replay(&mut self) -> Result {
        while let Some(entry) = self.replay.take_due(&self.clock) {
            match entry {
                Entry::Event(event) => self.enqueue(event)?,
                Entry::Hash(hash) => {
                    self.replay.compare(self.clock.now(), hash == self.state_hash());
                    self.warnings.extend(self.replay.divergence.iter().map(Error::to_string));
                }
            }
        }
        Ok(())
    }
}
