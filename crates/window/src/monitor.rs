//! How a window suits its screen.

use std::time::{Duration, Instant};

use carom_base::Vec2;
use carom_game::Settings;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::Window;

/// How long a rate is trusted. Some systems are slow to tell it.
const TRUSTED: Duration = Duration::from_secs(1);

/// Follows the rate of the screen that a window is on. Wayland names that screen only once the window has been shown, and
/// winit has no event for it.
#[derive(Default)]
pub(crate) struct RefreshRate {
    /// In millihertz, and when it was read.
    known: Option<(u32, Instant)>,
}

impl RefreshRate {
    /// The time between refreshes.
    pub fn period(&mut self, window: &Window) -> Duration {
        const USUAL: u32 = 60_000;
        if self.known.is_none_or(|(_, read)| read.elapsed() > TRUSTED) {
            let rate =
                |monitor: MonitorHandle| monitor.refresh_rate_millihertz().filter(|&rate| rate > 0);
            self.known =
                window.current_monitor().map(|it| (rate(it).unwrap_or(USUAL), Instant::now()));
        }
        Duration::from_secs(1000) / self.known.map_or(USUAL, |(rate, _)| rate)
    }
}

/// The size of a window for a game: its own, or as much as fits on the screen with room for a frame. Wayland has no
/// primary screen, and may choose any, so there it fits them all.
pub(crate) fn fitted(settings: &Settings, events: &ActiveEventLoop) -> LogicalSize<f64> {
    let size = settings.window.unwrap_or(settings.size);
    let monitors = events
        .primary_monitor()
        .map_or_else(|| events.available_monitors().collect(), |it| vec![it]);
    let share = |monitor: MonitorHandle| {
        let screen = Vec2::from(<(f64, f64)>::from(
            monitor.size().to_logical::<f64>(monitor.scale_factor()),
        ));
        let most = (screen.x / size.x).min(screen.y / size.y);
        if most > 0.0 && most < 1.0 { 0.9 * most } else { 1.0 }
    };
    let share = monitors.into_iter().map(share).fold(1.0, f64::min);
    LogicalSize::new(size.x * share, size.y * share)
}
