use std::fmt;
use std::io;
use std::ops::RangeInclusive;

/// What went wrong, in words meant for the person running the program.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    /// One word, so that a `Result` is returned in a register.
    #[allow(clippy::box_collection)]
    message: Box<String>,
}

/// A result that fails with Carom's [`Error`].
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with this message. `.map_err(Error::new)` converts any other error.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: Box::new(message.to_string()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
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
        Self::new(error)
    }
}

/// Refuses a value outside the range, in an error that calls it `name`.
pub fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    let [value, low, high] = [value, *range.start(), *range.end()].map(decimal);
    Err(Error::new(format!("{name} is {value}; it must be from {low} to {high}")))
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
