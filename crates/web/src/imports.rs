//! What the page's script does for the game.
#![allow(unsafe_code, reason = "this is the boundary with the script")]

// SAFETY: each only reads the memory that it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    /// Tells how the game that was called stands.
    pub safe fn status(numbers: *const f64, count: usize, words: *const u8);
    /// Tells the digest of its state.
    pub safe fn hash(numbers: *const f64, count: usize, words: *const u8);
    /// A whole number, by chance.
    pub safe fn fresh_seed() -> f64;
    /// The game has stopped with this error.
    pub safe fn fail(text: *const u8, length: usize);
    /// A play starts that is recorded.
    pub safe fn begin_recording();
    /// Adds to its recording.
    pub safe fn record(lines: *const u8, length: usize);
    /// Offers what is saved under a name, as keys and values with zeros between them.
    pub safe fn load_saves(name: *const u8, length: usize);
    /// Takes a name, and then for each change a key, whether it is kept, and its value. Says whether that went well.
    pub safe fn write_saves(numbers: *const f64, count: usize, words: *const u8) -> bool;
    /// Draws a frame.
    pub safe fn paint(numbers: *const f64, count: usize, words: *const u8);
    /// Lists the frame's sliders and buttons.
    pub safe fn widgets(numbers: *const f64, count: usize, words: *const u8);
    /// Offers the extent of a line, or with a width, where a paragraph's lines start, as `f64`s.
    pub safe fn measure(numbers: *const f64, count: usize, words: *const u8);
    /// Keeps a copy of an image's pixels, by their address.
    pub safe fn keep_image(pixels: *const u8, width: u32, height: u32);
    pub safe fn forget_image(pixels: *const u8);
    /// Keeps a copy of a font, by its address.
    pub safe fn keep_font(bytes: *const u8, length: usize);
    pub safe fn forget_font(bytes: *const u8);
}

/// Ends the script's call with this error.
pub fn report(message: &str) {
    fail(message.as_ptr(), message.len());
}
