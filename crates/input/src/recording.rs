use std::path::Path;
use std::sync::Arc;

use carom_base::{Error, Result, gates, malformed, read_file};

use crate::line::Fields;
use crate::{Entry, Header};

/// The largest recording, in megabytes: about ten hours of a moving mouse.
const LARGEST: u64 = 256;

/// A play's input, as `--record` writes it or as a person does: JSON Lines with a browser's names.
///
/// ```json
/// {"t": 0.5, "type": "keydown", "code": "ArrowUp"}
/// {"t": 2, "type": "pointerdown", "x": 80, "y": 60}
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    header: Header,
    /// By time, and at one time in file order.
    entries: Arc<[(f64, Entry)]>,
    cut_short: bool,
}

impl Recording {
    /// Reads a recording's file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), LARGEST, Self::from_bytes)
    }

    /// Reads a recording, or names the first line that is wrong. A last line that was cut off in a
    /// crash is left out.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        gates::REPLAYS.open();
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let (mut header, mut entries, mut cut_short) = (None, Vec::new(), false);
        let lines = bytes.split_inclusive(|&byte| byte == b'\n').zip(1..);
        for (line, number) in lines.filter(|(line, _)| !line.trim_ascii().is_empty()) {
            let named = |cause: Error| malformed(format!("line {number}: {cause}"));
            let fields = match Fields::parse(line) {
                Ok(fields) => fields,
                Err(cause) if cause.is_eof() && !line.ends_with(b"\n") => {
                    cut_short = true;
                    break;
                }
                Err(_) => return Err(named(Error::new(NOT_JSON))),
            };
            match fields.header().map_err(named)? {
                Some(first) if header.is_none() && entries.is_empty() => header = Some(first),
                Some(_) => return Err(named(Error::new("`format` belongs on the first line"))),
                None => entries.push(fields.entry().map_err(named)?),
            }
        }
        entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { header: header.unwrap_or_default(), entries: entries.into(), cut_short })
    }

    /// The time of its last line.
    pub fn seconds(&self) -> f64 {
        self.entries.last().map_or(0.0, |(time, _)| *time)
    }

    /// The seed that it was played with, if it says.
    pub fn seed(&self) -> Option<u64> {
        self.header.seed
    }

    /// Whether its last line was cut off, and left out.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }
}

const NOT_JSON: &str =
    r#"it must be one JSON object in UTF-8, as in {"t": 1, "type": "keydown", "code": "Space"}"#;

/// For hosts. These aren't methods, so that `carom` doesn't export them.
impl Header {
    /// A recording's first line.
    pub fn of(recording: &Recording) -> &Self {
        &recording.header
    }
}

impl Entry {
    /// A recording's other lines, by time.
    pub fn all(recording: &Recording) -> &[(f64, Self)] {
        &recording.entries
    }
}
