//! Plays lists of HTML canvas calls on Carom's canvas. It only translates: how each call behaves is up
//! to the library.
//!
//! A case is `{name, width, height, calls}` in JSON. A call is `[name, ...arguments]`, and a property
//! is set by a call with one argument. A gradient is `{kind, args, stops}`, a pattern
//! `{kind: "pattern", image, repeat}` and an image `{width, height, rgba}`.

mod calls;
mod values;

use carom_base::{Error, Result};
use carom_canvas::{Canvas, Frame, Image};
use carom_raster::Raster;
use serde_json::Value;

/// What the raster back end makes of a case, on a transparent canvas.
pub fn raster(case: &Value) -> Result<Image> {
    let (mut raster, mut played) = (Raster::default(), Ok(()));
    let image = raster.paint(frame(case), |canvas| played = play(case, canvas)).to_image();
    played.and(image)
}

/// What the SVG back end makes of it.
pub fn svg(case: &Value) -> Result<String> {
    let mut played = Ok(());
    let document = carom_svg::document(frame(case), |canvas| played = play(case, canvas));
    played.and(document)
}

/// The frame that a case asks for.
pub fn frame(case: &Value) -> Frame {
    let size = (values::number(&case["width"]), values::number(&case["height"])).into();
    Frame { size, scale: 1.0, ..Frame::default() }
}

/// Makes its calls.
pub fn play(case: &Value, canvas: &mut Canvas) -> Result {
    for call in values::list(&case["calls"]) {
        let [Value::String(name), arguments @ ..] = values::list(call) else {
            return Err(Error::new(format!("{call} isn't a call")));
        };
        calls::make(canvas, name, arguments)?;
    }
    Ok(())
}
