/// The opacity of something that fades in and out on cue.
///
/// ```
/// # use carom_kit::Reveal;
/// let mut title = Reveal::new(0.5);
/// title.set(2.0, true);
/// assert_eq!([1.0, 2.25, 3.0].map(|time| title.alpha(time)), [0.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    fade: f64,
    is_shown: bool,
    /// When that last changed, and the opacity then.
    since: (f64, f64),
}

impl Reveal {
    /// Hidden at first. It takes so many seconds to come or go.
    pub fn new(fade: f64) -> Self {
        Self { fade, is_shown: false, since: (f64::MIN, 0.0) }
    }

    /// Shown at first.
    #[must_use]
    pub fn shown(self) -> Self {
        Self { is_shown: true, since: (f64::MIN, 1.0), ..self }
    }

    /// Says whether it is wanted from this time on. One that is still fading turns back from where it is.
    pub fn set(&mut self, time: f64, is_shown: bool) {
        if is_shown != self.is_shown {
            (self.since, self.is_shown) = ((time, self.alpha(time)), is_shown);
        }
    }

    /// Its opacity at a time, from 0 to 1.
    pub fn alpha(&self, time: f64) -> f64 {
        let (since, alpha) = self.since;
        let change =
            if time > since { (time - since) / self.fade.max(f64::MIN_POSITIVE) } else { 0.0 };
        if self.is_shown { (alpha + change).min(1.0) } else { (alpha - change).max(0.0) }
    }
}
