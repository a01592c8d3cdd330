//! Tiled's maps, for games that are written in JavaScript. `web/src/tiled.ts` is the other end. Each map has an instance
//! of its own, and each answer is JSON.

use std::cell::RefCell;
use std::rc::Rc;

use carom_base::page::{offered, offered_numbers_and_text, offered_text};
use carom_base::{Error, Rect, Result, Vec2};
use carom_canvas::list::Command;
use carom_canvas::{Frame, Image, Recorder};
use carom_game::AnyFont;
use carom_tiles::{Spot, TileMap, outlines};
use serde_json::{Value, json};

carom_base::numbered! {
    /// Most take a text.
    // Shared with the script.
    enum MapOperation { Open, SolidLayer, Without, Describe, Find, Draw }
}

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    safe fn answer(json: *const u8, length: usize);
    /// Draws all of an image, with its opacity and then a matrix.
    safe fn draw_image(pixels: *const u8, width: u32, height: u32, numbers: *const f64);
    /// Takes an image's pixels.
    safe fn decoded(pixels: *const u8, width: u32, height: u32);
    safe fn fail(text: *const u8, length: usize);
}

thread_local! {
    static MAP: RefCell<Option<TileMap>> = const { RefCell::new(None) };
}

// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn ask(operation: usize) {
    let act = |map: &mut _| act(map, MapOperation::numbered(operation)?);
    match MAP.with_borrow_mut(act).map(|value| value.to_string()) {
        Ok(json) => answer(json.as_ptr(), json.len()),
        Err(error) => report(error),
    }
}

/// Decodes the picture that is on offer. Node has no decoder of its own.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn decode() {
    let give = |image: Image| decoded(image.rgba().as_ptr(), image.width(), image.height());
    Image::from_bytes(&offered()).map_or_else(report, give);
}

fn report(error: Error) {
    let message = error.to_string();
    fail(message.as_ptr(), message.len());
}

fn act(slot: &mut Option<TileMap>, operation: MapOperation) -> Result<Value> {
    *slot = Some(match (slot.clone(), operation) {
        (None, _) | (_, MapOperation::Open) => TileMap::open(offered_text())?,
        (Some(map), MapOperation::SolidLayer) => map.solid_layer(&offered_text())?,
        (Some(map), MapOperation::Without) => map.without(offered_text()),
        (Some(map), MapOperation::Describe) => return Ok(describe(&map)),
        (Some(map), MapOperation::Find) => {
            return Ok(map.find(offered_text()).iter().map(spot).collect());
        }
        (Some(map), MapOperation::Draw) => return Ok(draw(&map)),
    });
    Ok(Value::Null)
}

fn point(at: Vec2) -> Value {
    json!({ "x": at.x, "y": at.y })
}

fn points(all: &[Vec2]) -> Value {
    all.iter().copied().map(point).collect()
}

fn sides(area: Rect) -> Value {
    json!([area.min.x, area.min.y, area.size().x, area.size().y])
}

fn describe(map: &TileMap) -> Value {
    let body = |(line, is_one_way): (Vec<Vec2>, bool)| json!({ "line": points(&line), "oneWay": is_one_way });
    let background =
        map.background().map(|it| format!("#{:08x}", u32::from_be_bytes(it.to_rgba())));
    let bodies = Value::from_iter(outlines(map).into_iter().map(body));
    json!({ "area": sides(map.area()), "background": background, "bodies": bodies })
}

fn spot(spot: &Spot) -> Value {
    json!({
        "name": spot.name(),
        "center": point(spot.center()),
        "area": sides(spot.area()),
        "angle": spot.angle().to_radians(),
        "points": points(spot.points()),
        "properties": Value::from_iter(spot.properties()),
    })
}

/// On offer are the time, the canvas's pixels and its matrix, and then any one layer's name.
fn draw(map: &TileMap) -> Value {
    let (numbers, layer) = offered_numbers_and_text(9.0);
    let [time, width, height, a, b, c, d, e, f] = numbers[..] else { return Value::Null };
    let frame = Frame { size: Vec2::new(width, height), scale: 1.0, time, ..Frame::default() };
    let mut recorder = Recorder::new(Rc::new(AnyFont));
    let list = recorder.record(frame, |canvas| {
        canvas.set_transform([a, b, c, d, e, f]);
        if layer.is_empty() { map.draw(canvas) } else { map.draw_layer(canvas, &layer) }
    });
    for command in &list.commands {
        if let Command::Image(draw, transform) = command {
            let ([a, b, c, d, e, f], image) = (transform.as_coeffs(), &draw.image);
            let numbers = [draw.alpha, a, b, c, d, e, f];
            draw_image(image.rgba().as_ptr(), image.width(), image.height(), numbers.as_ptr());
        }
    }
    Value::Null
}

fn main() {}
