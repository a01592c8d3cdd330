//! The back ends beside the standard, beside each other and beside Chromium.

mod browser;
mod compare;
mod pictures;
mod random;
mod text;
mod wild;
