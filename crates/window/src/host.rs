use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use carom_base::{Error, Result, Vec2};
use carom_game::Settings;
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window, WindowId};

use crate::display::Watch;
use crate::play::Play;
use crate::translator::{InputTranslator, repeated_key};

/// Owns the window and the clock, and passes their events to the play.
pub(crate) struct Host<'a> {
    play: Play<'a>,
    /// Whether a game that quits is followed by another.
    endless: bool,
    watch: Option<Watch>,
    translator: InputTranslator,
    #[cfg(feature = "gamepad")]
    pads: crate::pads::Pads,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    /// Those that the window was last made to suit.
    settings: Settings,
    /// The time between the display's refreshes.
    period: Duration,
    last_frame: Option<Instant>,
    next_frame: Instant,
    /// Whether a frame has been painted and not yet shown. A hidden window may leave it so.
    unshown: bool,
    /// The play's, as far as they have been followed.
    full_screen_toggles: u32,
    outcome: Result,
}

impl<'a> Host<'a> {
    pub fn new(play: Play<'a>, endless: bool, watch: Option<Watch>) -> Self {
        Self {
            settings: play.runtime.timeline().present.settings().clone(),
            play,
            endless,
            watch,
            translator: InputTranslator::default(),
            #[cfg(feature = "gamepad")]
            pads: Default::default(),
            surface: None,
            period: Duration::ZERO,
            last_frame: None,
            next_frame: Instant::now(),
            unshown: false,
            full_screen_toggles: 0,
            outcome: Ok(()),
        }
    }

    /// Ends the recording, and gives the error that closed the window, if one did.
    pub fn finish(mut self) -> Result {
        self.play.runtime.write_saves();
        self.outcome.and_then(|()| self.play.runtime.end_recording())
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result {
        let attributes = Window::default_attributes()
            .with_title(&self.settings.title)
            .with_fullscreen(self.settings.full_screen.then_some(Fullscreen::Borderless(None)))
            .with_inner_size(fitted(&self.settings, events));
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

    fn tick(&mut self, window: &Window, events: &ActiveEventLoop) -> Result {
        #[cfg(feature = "gamepad")]
        for event in self.pads.poll().into_iter().filter(|_| !self.translator.blurred) {
            self.play.send(event)?;
        }
        if let Some(change) = self.watch.as_mut().and_then(|watch| watch()) {
            self.play.error = change.and_then(|()| self.play.runtime.restart()).err();
        }
        self.measure(window)?;
        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        self.play.advance(elapsed.as_secs_f64())?;
        match (self.play.runtime.timeline().present.is_over(), self.endless) {
            (true, true) => self.play.runtime.restart()?,
            (true, false) => events.exit(),
            _ => {}
        }
        self.follow_settings(window, events);
        let toggles = self.play.full_screen_toggles();
        if (toggles - std::mem::replace(&mut self.full_screen_toggles, toggles)) % 2 == 1 {
            window.set_fullscreen(
                window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
            );
        }
        // A game that keeps its frames has painted them already.
        self.unshown = self.play.paint() || self.settings.keeps_frame;
        if self.unshown {
            window.request_redraw();
        }
        Ok(())
    }

    fn follow_settings(&mut self, window: &Window, events: &ActiveEventLoop) {
        let settings = self.play.runtime.timeline().present.settings();
        if *settings != self.settings {
            window.set_title(&settings.title);
            if self.watch.is_some() && settings.size != self.settings.size {
                _ = window.request_inner_size(fitted(settings, events));
            }
            self.settings = settings.clone();
        }
    }

    /// Takes note of the window's size, and tells a game whose own size depends on it.
    fn measure(&mut self, window: &Window) -> Result {
        let (screen, size) = (self.play.screen(), window.inner_size());
        screen.size = (size.width.max(1), size.height.max(1)).into();
        screen.layout.density = window.scale_factor();
        // A minimised window may have no size.
        let room = if size.width * size.height > 0 { screen.room() } else { Vec2::ZERO };
        self.play.runtime.fit(room)
    }

    fn redraw(&mut self) -> Result {
        let Some(window) = self.window() else { return Ok(()) };
        let before = self.play.screen().size;
        self.measure(&window)?;
        if !std::mem::take(&mut self.unshown) || self.play.screen().size != before {
            self.play.paint();
        }
        let (screen, Some(surface)) = (self.play.screen(), &mut self.surface) else {
            return Ok(());
        };
        let side = |pixels: f64| NonZeroU32::new(pixels as u32).unwrap_or(NonZeroU32::MIN);
        surface.resize(side(screen.size.x), side(screen.size.y)).map_err(failed)?;
        let mut buffer = surface.buffer_mut().map_err(failed)?;
        screen.show(&mut buffer);
        self.translator.layout = screen.layout;
        window.pre_present_notify();
        buffer.present().map_err(failed)
    }

    fn window(&self) -> Option<Rc<Window>> {
        self.surface.as_ref().map(|surface| Rc::clone(surface.window()))
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for Host<'_> {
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
            WindowEvent::RedrawRequested if !events.exiting() => result = self.redraw(),
            other => {
                let repeated = repeated_key(&other).map_or(Ok(()), |key| self.play.repeat(key));
                let mut input = self.translator.translate(other).into_iter();
                result = repeated.and_then(|()| input.try_for_each(|event| self.play.send(event)));
            }
        }
        self.stop_on_error(events, result);
    }

    /// Makes one frame a refresh, and sleeps in between: presenting a buffer doesn't wait.
    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(window) = self.window().filter(|_| !events.exiting()) else { return };
        let now = Instant::now();
        if now >= self.next_frame {
            self.next_frame = (self.next_frame + self.period).max(now);
            let ticked = if self.unshown { Ok(()) } else { self.tick(&window, events) };
            self.stop_on_error(events, ticked);
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}

/// The size of a window for a game: its own, or as much as fits on the screen with room for a frame.
fn fitted(settings: &Settings, events: &ActiveEventLoop) -> LogicalSize<f64> {
    let size = settings.window.unwrap_or(settings.size);
    let monitor = events.primary_monitor().filter(|monitor| monitor.size().width > 0);
    let share = monitor.map_or(1.0, |monitor| {
        let screen = monitor.size().to_logical::<f64>(monitor.scale_factor());
        let fits = size.x <= screen.width && size.y <= screen.height;
        if fits { 1.0 } else { 0.9 * (screen.width / size.x).min(screen.height / size.y) }
    });
    LogicalSize::new(size.x * share, size.y * share)
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the window failed: {cause}"))
}
