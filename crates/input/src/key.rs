/// Defines [`Key`]. A key's code is its name, unless another is given.
macro_rules! keys {
    ($($key:ident $($code:literal)?),* $(,)?) => {
        /// A key, named for its place on a US keyboard: `Key::W` is the same key under any layout.
        /// What it types is in [`Input::text`](crate::Input::text).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Key { $($key),* }

        const CODES: &[(Key, &str)] = &[$((Key::$key, [$($code,)? stringify!($key)][0])),*];
    };
}

keys! {
    A "KeyA", B "KeyB", C "KeyC", D "KeyD", E "KeyE", F "KeyF", G "KeyG", H "KeyH", I "KeyI",
    J "KeyJ", K "KeyK", L "KeyL", M "KeyM", N "KeyN", O "KeyO", P "KeyP", Q "KeyQ", R "KeyR",
    S "KeyS", T "KeyT", U "KeyU", V "KeyV", W "KeyW", X "KeyX", Y "KeyY", Z "KeyZ",
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Left "ArrowLeft", Right "ArrowRight", Up "ArrowUp", Down "ArrowDown",
    Space, Enter, Escape, Tab, Backspace, Delete, Insert, Home, End, PageUp, PageDown,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, MetaLeft, MetaRight,
    CapsLock, NumLock, ScrollLock, PrintScreen, Pause, ContextMenu,
    Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period,
    Slash, IntlBackslash, IntlRo, IntlYen,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
}

impl Key {
    /// The key that a browser's `KeyboardEvent.code` names, such as `"KeyW"` or `"ArrowUp"`.
    pub fn from_code(code: &str) -> Option<Self> {
        CODES.iter().find(|(_, known)| *known == code).map(|(key, _)| *key)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        CODES.iter().map(|(key, _)| *key)
    }

    /// Its `KeyboardEvent.code`.
    pub fn code(self) -> &'static str {
        CODES[self as usize].1
    }
}
