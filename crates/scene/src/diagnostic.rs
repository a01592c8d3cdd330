use std::fmt;
use std::ops::Range;

pub(crate) use carom_formula::suggest;

/// Something wrong in a scene, where it is, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong, naming the key.
    pub problem: String,
    /// What to do about it.
    pub remedy: String,
    /// The bytes of the scene's text that are at fault; `None` if an override is.
    pub span: Option<Range<usize>>,
}

/// The diagnostic is boxed, since passing it by value at every `?` makes the web player much larger.
pub(crate) type Result<T = ()> = std::result::Result<T, Box<Diagnostic>>;

impl Diagnostic {
    /// The diagnostic as one line, which starts with its line's number in the scene's text.
    pub fn placed_in(self, source: &str) -> carom::Error {
        let Some(span) = &self.span else { return self.into() };
        let breaks = source.bytes().take(span.start).filter(|&byte| byte == b'\n');
        carom::Error::new(format_args!("line {}: {self}", breaks.count() + 1))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}; {}", self.problem, self.remedy)
    }
}

impl std::error::Error for Diagnostic {}

impl From<Diagnostic> for carom::Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(diagnostic)
    }
}

/// The span of whatever an override puts in the document.
pub(crate) const OVERRIDDEN: Range<usize> = usize::MAX..usize::MAX;

/// A key, with its tables' names before it, and where its value is written.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub path: String,
    pub span: Range<usize>,
}

impl Key {
    /// The diagnostic that reads "`key` problem".
    pub fn error(&self, problem: impl fmt::Display, remedy: impl Into<String>) -> Box<Diagnostic> {
        self.boxed(&problem, remedy.into())
    }

    /// Gives the place of some bytes of a text that its value holds. Where escapes hide that text in the scene's, the
    /// place is the whole value.
    pub fn placer(&self, text: &str, source: &str) -> impl Fn(Range<usize>) -> Self + use<'_> {
        let start = source.get(self.span.clone()).and_then(|written| written.find(text));
        move |bytes| {
            let start = start.map(|start| self.span.start + start);
            let span =
                start.map_or(self.span.clone(), |start| start + bytes.start..start + bytes.end);
            Self { path: self.path.clone(), span }
        }
    }

    fn boxed(&self, problem: &dyn fmt::Display, remedy: String) -> Box<Diagnostic> {
        let span = Some(self.span.clone()).filter(|span| *span != OVERRIDDEN);
        Box::new(Diagnostic { problem: format!("`{}` {problem}", self.path), remedy, span })
    }
}
