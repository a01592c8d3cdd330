use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use carom_base::{Error, Result, Vec2, warn};
use carom_game::{Game, GameLoop};
use carom_raster::Raster;
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use crate::desk::Desk;
use crate::screen;
use crate::speaker::Speaker;

/// Owns the window and the clock, and passes their events to the loop.
pub(crate) struct Host<'a, G> {
    game: GameLoop<G>,
    /// Makes the game that follows this one.
    next: &'a mut dyn FnMut() -> Result<GameLoop<G>>,
    /// Whether that happens when a game quits, as well as on F5.
    endless: bool,
    desk: Desk,
    #[cfg(feature = "gamepad")]
    pads: crate::pads::Pads,
    speaker: Speaker,
    raster: Raster,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    /// The time between the display's refreshes.
    period: Duration,
    last_frame: Option<Instant>,
    next_frame: Instant,
    outcome: Result,
}

impl<'a, G: Game> Host<'a, G> {
    pub fn new(
        game: GameLoop<G>,
        next: &'a mut dyn FnMut() -> Result<GameLoop<G>>,
        endless: bool,
    ) -> Self {
        Self {
            game,
            next,
            endless,
            desk: Desk::default(),
            #[cfg(feature = "gamepad")]
            pads: Default::default(),
            speaker: Speaker::default(),
            raster: Raster::default(),
            surface: None,
            period: Duration::ZERO,
            last_frame: None,
            next_frame: Instant::now(),
            outcome: Ok(()),
        }
    }

    /// Ends the recording, and gives the error that closed the window, if one did.
    pub fn finish(mut self) -> Result {
        self.outcome.and_then(|()| self.game.record_hash())
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result {
        let settings = self.game.settings();
        let size = settings.size * share_that_fits(settings.size, events);
        let attributes = Window::default_attributes()
            .with_title(&settings.title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let window = Rc::new(events.create_window(attributes).map_err(failed)?);
        let context = Context::new(Rc::clone(&window)).map_err(failed)?;
        self.surface = Some(Surface::new(&context, window).map_err(failed)?);
        self.read_refresh_rate();
        Ok(())
    }

    fn read_refresh_rate(&mut self) {
        let monitor = self.surface.as_ref().and_then(|surface| surface.window().current_monitor());
        let rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        self.period = Duration::from_secs(1000) / rate.filter(|&rate| rate > 0).unwrap_or(60_000);
    }

    fn start_over(&mut self) -> Result {
        self.game.record_hash()?;
        (self.game, self.last_frame) = ((self.next)()?, None);
        self.speaker.hush();
        if let Some(surface) = &self.surface {
            surface.window().set_title(&self.game.settings().title);
        }
        Ok(())
    }

    fn advance(&mut self, events: &ActiveEventLoop) -> Result {
        #[cfg(feature = "gamepad")]
        for event in self.pads.poll().into_iter().filter(|_| !self.desk.blurred) {
            self.game.send(event)?;
        }
        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        self.game.advance_keeping(elapsed.as_secs_f64(), |game| {
            self.raster.paint(game.frame(self.desk.layout.scale), |canvas| game.draw(canvas));
        })?;
        self.game.take_warnings().for_each(warn);
        self.game.take_cues().for_each(|cue| self.speaker.cue(cue));
        match (self.game.is_over(), self.endless) {
            (true, true) => self.start_over()?,
            (true, false) => events.exit(),
            _ => {}
        }
        Ok(())
    }

    fn redraw(&mut self) -> Result {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let window = Rc::clone(surface.window());
        let size = window.inner_size();
        if let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        {
            surface.resize(width, height).map_err(failed)?;
            let mut buffer = surface.buffer_mut().map_err(failed)?;
            let (width, density) = (size.width as usize, window.scale_factor());
            self.desk.layout =
                screen::paint(&mut self.game, &mut self.raster, &mut buffer, width, density)?;
            window.pre_present_notify();
            buffer.present().map_err(failed)?;
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for Host<'_, G> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open(events);
        self.stop_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut result = Ok(());
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.read_refresh_rate();
            }
            WindowEvent::RedrawRequested if !events.exiting() => {
                result = self.advance(events).and_then(|()| self.redraw());
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: Key::Named(NamedKey::F5), state, repeat: false, .. },
                ..
            } if state.is_pressed() => result = self.start_over(),
            other => {
                let mut input = self.desk.translate(other).into_iter();
                result = input.try_for_each(|event| self.game.send(event));
            }
        }
        self.stop_on_error(events, result);
    }

    /// Asks for one frame a refresh, and sleeps in between: presenting a buffer doesn't wait.
    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(surface) = &self.surface else { return };
        let now = Instant::now();
        if now >= self.next_frame {
            self.next_frame = (self.next_frame + self.period).max(now);
            surface.window().request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}

/// The share of its size at which a game's window fits on the screen, with room for its frame.
fn share_that_fits(size: Vec2, events: &ActiveEventLoop) -> f64 {
    let monitor = events.primary_monitor().filter(|monitor| monitor.size().width > 0);
    monitor.map_or(1.0, |monitor| {
        let screen = monitor.size().to_logical::<f64>(monitor.scale_factor());
        let fits = size.x <= screen.width && size.y <= screen.height;
        if fits { 1.0 } else { 0.9 * (screen.width / size.x).min(screen.height / size.y) }
    })
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the window failed: {cause}"))
}
