use std::sync::Arc;
use std::time::{Duration, Instant};

use carom_base::{Result, Vec2};
use carom_game::Settings;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use crate::alarm::Alarm;
use crate::display::Watch;
use crate::monitor::{RefreshRate, fitted};
use crate::pads::Pads;
use crate::play::Play;
use crate::surface::{Surface, failed};
use crate::translator::{InputTranslator, repeated_key};

/// The share of a refresh between frames for the GPU. They come a little early, so that it is the display that holds them back.
const GPU_PERIOD: f64 = 0.9;

/// Owns the window and the clock, and passes their events to the play.
pub(crate) struct Host<'a> {
    play: Play<'a>,
    /// Whether a game that quits is followed by another.
    endless: bool,
    watch: Option<Watch>,
    translator: InputTranslator,
    pads: Pads,
    wants_gpu: bool,
    surface: Option<Surface>,
    /// Those that the window was last made to suit.
    settings: Settings,
    refresh_rate: RefreshRate,
    alarm: Option<Alarm>,
    last_frame: Option<Instant>,
    next_frame: Instant,
    /// Whether a frame has been painted and not yet shown. A hidden window may leave it so.
    unshown: bool,
    /// Whether the window didn't take the last frame, which is then offered again even if nothing has changed.
    was_refused: bool,
    /// The play's, as far as they have been followed.
    full_screen_toggles: u32,
    /// The error that closed the window, if one did.
    pub outcome: Result,
}

impl<'a> Host<'a> {
    pub fn new(
        play: Play<'a>,
        wants_gpu: bool,
        endless: bool,
        watch: Option<Watch>,
        events: &EventLoop<()>,
    ) -> Self {
        Self {
            settings: play.runtime.timeline().present.settings().clone(),
            play,
            endless,
            watch,
            translator: InputTranslator::default(),
            pads: Pads::open(),
            wants_gpu,
            surface: None,
            refresh_rate: RefreshRate::default(),
            alarm: cfg!(windows).then(|| Alarm::new(events.create_proxy())),
            last_frame: None,
            next_frame: Instant::now(),
            unshown: false,
            was_refused: false,
            full_screen_toggles: 0,
            outcome: Ok(()),
        }
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result {
        let attributes = Window::default_attributes()
            .with_title(&self.settings.title)
            .with_fullscreen(self.settings.full_screen.then_some(Fullscreen::Borderless(None)))
            .with_inner_size(fitted(&self.settings, events));
        let window = events.create_window(attributes).map_err(failed)?;
        self.surface = Some(Surface::new(window, self.wants_gpu, self.play.screen()));
        self.set_alarm();
        Ok(())
    }

    /// It leaves a moment for the window to be painted, which Windows puts after all else.
    fn set_alarm(&self) {
        let soonest = Instant::now() + Duration::from_millis(1);
        self.alarm.iter().for_each(|alarm| alarm.set(self.next_frame.max(soonest)));
    }

    /// Makes one frame a refresh: presenting a buffer doesn't wait.
    fn tick_if_due(&mut self, events: &ActiveEventLoop) {
        let now = Instant::now();
        if let Some(window) = self.window().filter(|_| !events.exiting() && now >= self.next_frame)
        {
            let share = if self.play.screen().is_for_gpu { GPU_PERIOD } else { 1.0 };
            let period = self.refresh_rate.period(&window).mul_f64(share);
            self.next_frame = (self.next_frame + period).max(now);
            let ticked = if self.unshown { Ok(()) } else { self.tick(&window, events) };
            self.stop_on_error(events, ticked);
        }
    }

    fn tick(&mut self, window: &Window, events: &ActiveEventLoop) -> Result {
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
        self.unshown = self.play.paint() || self.settings.keeps_frame || self.was_refused;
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
        self.was_refused = !surface.present(screen)?;
        self.translator.layout = screen.layout;
        Ok(())
    }

    fn window(&self) -> Option<Arc<Window>> {
        self.surface.as_ref().map(|surface| Arc::clone(&surface.window))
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
            WindowEvent::RedrawRequested if !events.exiting() => result = self.redraw(),
            other => {
                let repeated = repeated_key(&other).map_or(Ok(()), |key| self.play.repeat(key));
                let mut input = self.translator.translate(other).into_iter();
                result = repeated.and_then(|()| input.try_for_each(|event| self.play.send(event)));
            }
        }
        self.stop_on_error(events, result);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.tick_if_due(events);
        events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        if !self.unshown {
            self.tick_if_due(events);
        }
        self.set_alarm();
    }

    /// On macOS, Cmd-Q ends the program after this, so nothing can be left until the loop returns.
    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.play.runtime.write_saves();
        if self.outcome.is_ok() {
            let ended = self.play.runtime.end_recording();
            self.stop_on_error(events, ended);
        }
    }
}
