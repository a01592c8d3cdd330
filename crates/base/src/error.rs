use std::fmt;
use std::io;
use std::ops::RangeInclusive;

/// What went wrong, in words meant for the person running the program.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    /// One word, so that a `Result` is returned in a register.
    details: Box<Details>,
}

#[derive(Clone, Eq)]
struct Details {
    message: String,
    kind: ErrorKind,
}

/// Errors that say the same are equal.
impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        self.message == other.message
    }
}

/// What sort of thing an [`Error`] is, for a program that can recover from some.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number, a size or a count is past its limits.
    OutOfRange,
    /// A file doesn't exist.
    NotFound,
    /// A file can't be read or written for another reason.
    Io,
    /// A file or a text is damaged, or isn't of the kind that was asked for.
    Malformed,
    /// It needs another solver, a cargo feature, or something that Carom lacks.
    Unsupported,
    /// A replay went differently from its recording.
    Diverged,
    /// Anything else. A later release may give some of these a kind.
    Other,
}

/// A result that fails with Carom's [`Error`].
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with this message. `.map_err(Error::new)` converts any other error.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { details: Box::new(Details { message: message.to_string(), kind: ErrorKind::Other }) }
    }

    /// The error, as one of this kind.
    #[must_use]
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.details.kind = kind;
        self
    }

    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        self.details.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.details.message)
    }
}

/// The plain message, since this is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::NotFound => ErrorKind::NotFound,
            io::ErrorKind::FileTooLarge => ErrorKind::OutOfRange,
            io::ErrorKind::InvalidData => ErrorKind::Malformed,
            _ => ErrorKind::Io,
        };
        Self::new(error).with_kind(kind)
    }
}

/// An error of the kind [`ErrorKind::OutOfRange`].
pub fn out_of_range(message: impl fmt::Display) -> Error {
    Error::new(message).with_kind(ErrorKind::OutOfRange)
}

/// An error of the kind [`ErrorKind::Malformed`].
pub fn malformed(message: impl fmt::Display) -> Error {
    Error::new(message).with_kind(ErrorKind::Malformed)
}

/// An error of the kind [`ErrorKind::Unsupported`].
pub fn unsupported(message: impl fmt::Display) -> Error {
    Error::new(message).with_kind(ErrorKind::Unsupported)
}

/// Refuses a value outside the range, in an error that calls it `name`.
pub fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    let [value, low, high] = [value, *range.start(), *range.end()].map(decimal);
    Err(out_of_range(format!("{name} is {value}; it must be from {low} to {high}")))
}

/// A number for a message, by the printer that recordings use. Rust's own would add 9 kB to a web page.
pub fn decimal(value: f64) -> String {
    let mut buffer = zmij::Buffer::new();
    let digits = buffer.format(value);
    digits.strip_suffix(".0").unwrap_or(digits).to_owned()
}

/// Tells the person of something that stops nothing. If standard error is closed, nobody is there.
pub fn warn(message: impl fmt::Display) {
    #[cfg(target_family = "wasm")]
    crate::page::tell(&message.to_string());
    #[cfg(not(target_family = "wasm"))]
    drop(io::Write::write_fmt(&mut io::stderr(), format_args!("Warning: {message}.\n")));
}
