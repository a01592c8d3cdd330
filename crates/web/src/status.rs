use carom_base::Vec2;
use carom_game::Resize;

use crate::message::Message;
use crate::{PageRuntime, imports};

trait Field {
    fn write(&self, out: &mut Message);
}

impl Field for f64 {
    fn write(&self, out: &mut Message) {
        out.numbers(&[*self]);
    }
}

impl Field for bool {
    fn write(&self, out: &mut Message) {
        out.numbers(&[(*self).into()]);
    }
}

impl Field for String {
    fn write(&self, out: &mut Message) {
        out.words(self);
    }
}

/// Declares a struct that is written field by field, which is how the script's generated reader takes it.
macro_rules! written {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$meta])*
        struct $name { $($(#[$doc])* $field: $kind,)* }

        impl $name {
            fn write(&self, out: &mut Message) {
                $(self.$field.write(out);)*
            }
        }
    };
}

written! {
    /// How a play stands.
    // Shared with the script.
    struct Status {
        title: String,
        /// The game's own size, and its tall one or else zeros.
        width: f64,
        height: f64,
        tall_width: f64,
        tall_height: f64,
        /// The size that its canvas takes if the page gives it none.
        window_width: f64,
        window_height: f64,
        /// The size of the frame that is shown.
        frame_width: f64,
        frame_height: f64,
        /// The step that is shown, the first and last that can be, and the steps in a second.
        steps: f64,
        first: f64,
        last: f64,
        rate: f64,
        fps: f64,
        speed: f64,
        paused: bool,
        over: bool,
        overlay: bool,
        help: bool,
        needs_frames: bool,
        sounds: bool,
        /// Whether a widget is yet to hear that it was worked.
        widget_behind: bool,
        /// Whether the game has asked nothing of its input.
        passive: bool,
        /// The codes of the keys that it has asked about, each before a space, and whether a touch screen shows them.
        keys: String,
        touch_keys: bool,
        pixel_art: bool,
        /// How often it has asked to start or stop filling the screen.
        full_screen_toggles: f64,
    }
}

pub(crate) fn send(runtime: &PageRuntime) {
    let (game, span) = (runtime.timeline().shown(), runtime.timeline().span());
    let (settings, tools, interest) = (game.settings(), runtime.tools(), runtime.interest());
    let tall = settings.tall.filter(|_| settings.resize == Resize::Fit).unwrap_or(Vec2::ZERO);
    let window = settings.window.unwrap_or(settings.size);
    let (frame, mut out, mut keys) = (game.frame(1.0), Message::default(), String::new());
    interest.keys().for_each(|key| keys.extend([key.code(), " "]));
    let status = Status {
        title: settings.title.clone(),
        width: settings.size.x,
        height: settings.size.y,
        tall_width: tall.x,
        tall_height: tall.y,
        window_width: window.x,
        window_height: window.y,
        frame_width: frame.size.x,
        frame_height: frame.size.y,
        steps: game.steps() as f64,
        first: *span.start() as f64,
        last: *span.end() as f64,
        rate: settings.rate,
        fps: frame.fps,
        speed: tools.speed(),
        paused: runtime.is_paused(),
        over: game.is_over(),
        overlay: tools.overlay,
        help: tools.help,
        needs_frames: runtime.needs_frames(),
        sounds: !runtime.mixer().lock().is_silent(),
        widget_behind: game.is_widget_behind(),
        passive: interest.is_empty(),
        keys,
        touch_keys: settings.touch_keys,
        pixel_art: settings.pixel_art,
        full_screen_toggles: runtime.full_screen_toggles().into(),
    };
    status.write(&mut out);
    out.send(imports::status);
}
