//! Readies one of Tiled's files for the crate `tiled`. That refuses the tilesets without counts and sizes that Tiled
//! itself ships, and trusts counts, sizes and depths which could make it panic or run out of memory.

use std::io::{self, Read};

use base64::Engine;
use carom_base::{Result, malformed, out_of_range, unsupported};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

use crate::layer::count_cells;

/// How deeply elements may nest.
const DEEPEST: usize = 64;

/// The file, with each tileset's counts replaced. They are worked out from its picture, as Tiled does.
pub(super) fn screened(bytes: &[u8]) -> Result<Vec<u8>> {
    if bytes.trim_ascii_start().starts_with(b"{") {
        return Err(unsupported("it is JSON; in Tiled, save it as TMX or TSX"));
    }
    let (mut reader, mut writer) = (Reader::from_reader(bytes), Writer::new(Vec::new()));
    reader.expand_empty_elements(true);
    let (mut open, mut text, mut spent) = (Vec::<BytesStart>::new(), Vec::new(), 0);
    // An element with nothing in it must close itself, or `tiled` may take its end for the map's.
    let mut unwritten = None;
    loop {
        let mut event = reader.read_event().map_err(malformed)?;
        match &mut event {
            Event::Text(part) if part.trim_ascii().is_empty() => continue,
            Event::Eof if open.is_empty() => return Ok(writer.into_inner()),
            Event::Eof => return Err(malformed("it is cut short")),
            Event::Start(_) if open.len() == DEEPEST => {
                return Err(out_of_range(format!("its elements nest over {DEEPEST} deep")));
            }
            Event::Start(element) => {
                if is(element, "tileset") {
                    *element = without_counts(element);
                } else if is(element, "image") && attribute(element, "width").is_empty() {
                    element.extend_attributes([("width", "0"), ("height", "0")]);
                }
                // Only a map's objects have templates in Tiled, and any other could lead back to its own file.
                let is_in_map = matches!(&open[..], [map, ..] if is(map, "map"));
                if !is_in_map && !attribute(element, "template").is_empty() {
                    return Err(unsupported("it has an object with a template, and isn't a map"));
                }
                open.push(element.clone());
                text.clear();
            }
            Event::Text(part) => text.extend_from_slice(part),
            Event::CData(part) => text.extend_from_slice(part),
            Event::End(_) => {
                check_cells(&open, &text, &mut spent)?;
                open.pop();
            }
            _ => {}
        }
        let events = match (unwritten.take(), event) {
            (Some(element), Event::End(_)) => [Some(Event::Empty(element)), None],
            (before, Event::Start(element)) => {
                unwritten = Some(element);
                [before.map(Event::Start), None]
            }
            (before, event) => [before.map(Event::Start), Some(event)],
        };
        events
            .into_iter()
            .flatten()
            .try_for_each(|it| writer.write_event(it))
            .map_err(malformed)?;
    }
}

fn without_counts(tileset: &BytesStart) -> BytesStart<'static> {
    let is_count = |name: &[u8]| name == b"tilecount" || name == b"columns";
    let others = tileset.attributes().flatten().filter(|it| !is_count(it.key.as_ref()));
    let mut element = BytesStart::new("tileset");
    element.extend_attributes([("tilecount", "0"), ("columns", "1")]);
    element.extend_attributes(others);
    element
}

fn is(element: &BytesStart, name: &str) -> bool {
    element.name().as_ref() == name.as_bytes()
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let value = element.try_get_attribute(name).ok().flatten().map(|it| it.value);
    String::from_utf8_lossy(&value.unwrap_or_default()).into_owned()
}

/// As the last of these elements ends with this text, refuses it if it holds cells, and not as many as it should.
fn check_cells(open: &[BytesStart], text: &[u8], spent: &mut u64) -> Result {
    let is_infinite = open.first().is_some_and(|map| attribute(map, "infinite") == "1");
    let (sized, data) = match open {
        [.., layer, data] if is(layer, "layer") && is(data, "data") && !is_infinite => {
            (layer, data)
        }
        [.., data, chunk] if is(chunk, "chunk") => (chunk, data),
        _ => return Ok(()),
    };
    let [width, height] = ["width", "height"].map(|it| attribute(sized, it).parse().unwrap_or(0));
    let wanted = count_cells(width, height, spent)?;
    let found = match (&*attribute(data, "encoding"), &*attribute(data, "compression")) {
        ("csv", _) => text.split(|&byte| byte == b',').count() as u64,
        ("base64", compression @ ("" | "zlib" | "gzip")) => {
            let bytes =
                base64::prelude::BASE64_STANDARD.decode(text.trim_ascii()).map_err(malformed)?;
            let cells: Box<dyn Read> = match compression {
                "zlib" => Box::new(ZlibDecoder::new(&*bytes)),
                "gzip" => Box::new(GzDecoder::new(&*bytes)),
                _ => Box::new(&*bytes),
            };
            io::copy(&mut cells.take(4 * wanted + 4), &mut io::sink()).map_err(malformed)? / 4
        }
        _ => {
            let remedy = "in Tiled's map properties, choose CSV or Base64 with zlib";
            return Err(unsupported(format!("Carom lacks its tile layer format; {remedy}")));
        }
    };
    let wrong = || malformed(format!("a layer of {width} × {height} has another number of cells"));
    (found == wanted).then_some(()).ok_or_else(wrong)
}
