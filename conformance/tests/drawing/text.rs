//! Where text lands, beside Chromium with the same fonts.

use carom_canvas::Image;
use serde_json::{Value, json};

use crate::browser;
use crate::compare::{Tolerance, assert_none, mismatch};

/// Chromium hints its glyphs and moves their baseline to a whole pixel, so the text is large.
const TOLERANCE: Tolerance = Tolerance { mean: 3.0, patch: 128.0 };

fn case(font: &str, setting: Value, draw: Value) -> Value {
    let calls = json!([["font", format!("60px {font}")], ["lineWidth", 3], setting, draw]);
    json!({ "width": 600, "height": 200, "calls": calls })
}

fn cases() -> Vec<Value> {
    let (latin, arabic) = ("'Noto Serif'", "'Noto Sans Arabic', 'Noto Sans'");
    let at = |text: &str| json!(["fillText", text, 300, 100]);
    let centered = || json!(["textAlign", "center"]);
    let aligns =
        ["left", "center", "right", "start", "end"].map(|align| json!(["textAlign", align]));
    let baselines = ["top", "hanging", "middle", "alphabetic", "ideographic", "bottom"];
    let settings =
        aligns.into_iter().chain(baselines.map(|baseline| json!(["textBaseline", baseline])));
    let settings =
        settings.chain([json!(["letterSpacing", "9px"]), json!(["wordSpacing", "40px"])]);
    let others = [
        case(latin, centered(), json!(["fillText", "Città\tè più", 300, 100, 150])),
        case(latin, centered(), json!(["strokeText", "Città è più", 300, 100])),
        case(latin, json!(["direction", "rtl"]), at("Hi, you!")),
        case(arabic, centered(), at("سلام")),
        case(arabic, json!(["direction", "rtl"]), at("سلام ab 12")),
        case(arabic, json!(["direction", "ltr"]), at("سلام ab 12")),
        case("'Noto Sans Devanagari'", centered(), at("हिन्दी क्षत्रिय")),
        case("'WenQuanYi Micro Hei'", centered(), at("你好，世界")),
    ];
    settings.map(|setting| case(latin, setting, at("AVo Hy"))).chain(others).collect()
}

#[test]
fn text_lands_where_chromium_puts_it() {
    let cases = cases();
    let drawn = cases.iter().zip(browser::draw(&cases)).enumerate();
    assert_none(drawn.filter_map(|(n, (case, expected)): (_, (_, Image))| {
        assert!(expected.rgba().contains(&255), "Chromium drew nothing for {case}");
        mismatch(&format!("text-{n}"), &conformance::raster(case).unwrap(), &expected, TOLERANCE)
    }));
}
