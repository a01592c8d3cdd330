//! In a web page there are no files and no standard error, so the page's script stands in for them.
#![allow(unsafe_code, reason = "this is the boundary with the script")]

use std::io::{self, ErrorKind};
use std::path::Path;

// SAFETY: the script only reads the text that it is given, and writes only the length that it named.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    /// Offers a file's bytes, and says whether it has the file.
    safe fn offer_file(name: *const u8, length: usize, as_pixels: bool) -> bool;
    safe fn offered_length() -> usize;
    unsafe fn take_offered(to: *mut u8);
    safe fn warn(text: *const u8, length: usize);
}

/// The bytes that the script has on offer.
pub fn offered() -> Vec<u8> {
    let mut bytes = vec![0; offered_length()];
    // SAFETY: they have the length that the script will write.
    unsafe { take_offered(bytes.as_mut_ptr()) };
    bytes
}

/// Those as numbers.
pub fn offered_numbers() -> Vec<f64> {
    numbers(&offered())
}

/// Those as so many numbers, and the text that follows them.
pub fn offered_numbers_and_text(count: f64) -> (Vec<f64>, String) {
    let mut bytes = offered();
    let text = bytes.split_off((count as usize * size_of::<f64>()).min(bytes.len()));
    (numbers(&bytes), String::from_utf8(text).unwrap_or_default())
}

fn numbers(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().map(|bytes| f64::from_le_bytes(*bytes)).collect()
}

/// Those as text.
pub fn offered_text() -> String {
    String::from_utf8(offered()).unwrap_or_default()
}

/// Reads `key=value`s that have zeros between them.
pub fn pairs(text: &str) -> Vec<(String, String)> {
    let pairs = text.split('\0').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| (key.into(), value.into())).collect()
}

/// A file that came with the page. The browser can decode a picture, which then comes as its width and
/// height, in four bytes each, and its pixels.
pub fn file(path: &Path, as_pixels: bool) -> io::Result<Vec<u8>> {
    let name = path.as_os_str().as_encoded_bytes();
    let missing =
        || io::Error::new(ErrorKind::NotFound, "the page doesn't have it, or can't read it");
    offer_file(name.as_ptr(), name.len(), as_pixels).then(offered).ok_or_else(missing)
}

pub(crate) fn tell(message: &str) {
    warn(message.as_ptr(), message.len());
}
