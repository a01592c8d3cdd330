use carom_base::{Error, ErrorKind, gates};
use carom_input::{Entry, Recording};

use crate::clock::Clock;

/// How far a recording has been played, and whether the game has kept to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replay {
    pub recording: Recording,
    next: usize,
    /// The time of the latest hash that matched.
    agreed: f64,
    pub divergence: Option<Error>,
}

impl Replay {
    pub fn new(recording: Recording) -> Self {
        Self { recording, ..Self::default() }
    }

    pub fn is_over(&self) -> bool {
        self.next == Entry::all(&self.recording).len()
    }

    /// The next line that the clock has reached. Hashes mean nothing once one has differed.
    pub fn take_due(&mut self, clock: &Clock) -> Option<Entry> {
        loop {
            let (time, entry) = Entry::all(&self.recording).get(self.next)?;
            gates::REPLAYS.assert_open();
            clock.has_reached(*time).then(|| self.next += 1)?;
            if self.divergence.is_none() || matches!(entry, Entry::Event(_)) {
                return Some(entry.clone());
            }
        }
    }

    /// Notes whether the state at this time is the recorded one.
    pub fn compare(&mut self, time: f64, same: bool) {
        if same {
            self.agreed = time;
        } else {
            let hundredths = [self.agreed, time].map(|time| (time * 100.0).round() as u64);
            let [from, to] = hundredths.map(|time| format!("{}.{:02}", time / 100, time % 100));
            let problem = format!(
                "the replay went differently from its recording between {from} s and {to} s; the \
                 game has changed, or it uses a clock, a random source or maths that isn't Carom's"
            );
            self.divergence = Some(Error::new(problem).with_kind(ErrorKind::Diverged));
        }
    }
}
