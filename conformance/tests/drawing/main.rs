//! The back ends beside the standard, beside each other and beside Chromium.

mod back_ends;
mod browser;
mod compare;
mod gpu;
mod random;
mod text;
mod wild;
