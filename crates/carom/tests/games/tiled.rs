//! Maps in Tiled's format.

use std::fs;

use carom::ErrorKind;

use crate::tiles::{corners, world_of};
use crate::*;

/// Three tiles of 8 × 8, with a margin and spacing of 1: one that is red on the left and blue on the right, a green
/// slope, and a ledge that shows each of those in turn. Like some of Tiled's own, it has no `tilecount`.
const TILESET: &str = r#"<tileset name="ground" tilewidth="8" tileheight="8" margin="1" spacing="1">
    <image source="../moved/../sets/sheet.png" trans="ffffff"/>
    <tile id="1" class="ramp"><objectgroup><object x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile>
    <tile id="2">
        <properties><property name="one_way" type="bool" value="true"/></properties>
        <animation><frame tileid="0" duration="100"/><frame tileid="1" duration="250"/></animation>
    </tile>
</tileset>"#;
const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];

fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer name="Ground" width="4" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn text(layers: &str) -> String {
    format!(
        r##"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8" backgroundcolor="#102030">
        <tileset firstgid="1" source="sets/ground.tsx"/>{layers}</map>"##
    )
}

fn open(text: &str) -> carom::Result<TileMap> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("sets"))?;
    let sheet = Sketch(|canvas: &mut Canvas| {
        canvas.rectangle((1, 1, 4, 8)).fill(Color::RED);
        canvas.rectangle((5, 1, 4, 8)).fill(Color::BLUE);
        canvas.rectangle((10, 1, 8, 8)).fill(Color::LIME);
    });
    Headless::new(sheet)?.save_picture(folder.path().join("sets/sheet.png"))?;
    fs::write(folder.path().join("sets/ground.tsx"), TILESET)?;
    fs::write(
        folder.path().join("loop.tx"),
        r#"<template><object template="loop.tx"/></template>"#,
    )?;
    fs::write(folder.path().join("map.tmx"), text)?;
    TileMap::open(folder.path().join("map.tmx"))
}

fn colors<const N: usize>(map: &TileMap, time: f64, pixels: [(u32, u32); N]) -> [Color; N] {
    let mut paper = Offscreen::new(32, 16).unwrap();
    paper.draw_at(time, |canvas| map.draw(canvas));
    pixels.map(|(x, y)| paper.pixel(x, y).unwrap())
}

#[test]
fn flips_turn_both_a_tiles_picture_and_its_shape() -> carom::Result {
    let [across, down, diagonal] = FLIPS;
    let cells =
        format!("1,{},{},{},2,{},0,3", 1 | across, 1 | diagonal, 1 | diagonal | down, 2 | across);
    let map = open(&format!("\u{feff}{}", text(&layer("", &cells)).replace('\n', "\r\n")))?;
    let (red, blue) = (Color::RED, Color::BLUE);
    assert_eq!(
        colors(&map, 0.0, [(1, 1), (9, 1), (22, 1), (22, 6), (25, 1)]),
        [red, blue, red, blue, blue]
    );
    assert_eq!(
        [0.09, 0.11, 0.34, 0.36].map(|it| colors(&map, it, [(25, 9)])[0] == red),
        [true, false, false, true]
    );
    assert_eq!(
        corners(&map),
        [(vec![(0, 16), (8, 8), (16, 16)], false), (vec![(24, 8), (32, 8)], true)]
    );
    assert_eq!((map.find("ramp").len(), map.background()), (2, Some(Color::hex(0x102030))));
    assert_eq!(world_of(&map.clone().solid_layer("Ground")?).ray((4, -5), (4, 4)).len(), 1);
    assert!(map.solid_layer("Walls").unwrap_err().to_string().ends_with("it has: Ground"));
    Ok(())
}

#[test]
fn groups_hidden_layers_objects_and_chunks_keep_their_places() -> carom::Result {
    let solid = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;
    let hidden = layer(r#"visible="0" offsetx="3""#, "1,1,0,0,0,0,0,0");
    let objects = format!(
        r##"<objectgroup name="Things" tintcolor="#ff0000">
        <object name="start" x="5" y="6"><point/><properties><property name="lives" type="int" value="3"/></properties></object>
        <object class="coin" gid="1" x="16" y="16" width="16" height="8"/>
        <object x="100" y="0" width="20" height="10" rotation="90">{solid}</object>
        <object name="route" x="1" y="1"><polyline points="0,0 9,0"/></object></objectgroup>"##
    );
    let map = open(&text(&format!(
        r#"<group name="Back" offsety="2">{solid}{hidden}</group>{objects}"#
    )))?;
    let lines = Vec::from_iter(corners(&map).into_iter().map(|line| line.0));
    assert!(lines.contains(&vec![(3, 2), (3, 10), (19, 2), (19, 10)]), "{lines:?}");
    assert!(lines.contains(&vec![(90, 0), (90, 20), (100, 0), (100, 20)]) && lines.len() == 2);
    assert_eq!(
        colors(&map, 0.0, [(5, 5), (18, 12), (30, 12)]),
        [Color::TRANSPARENT, Color::RED, Color::BLACK]
    );
    let start = &map.find("start")[0];
    assert_eq!((start.center(), start.property("lives")), ((5, 6).into(), Some("3")));
    assert_eq!(map.find("route")[0].points(), [(1, 1), (10, 1)].map(Vec2::from));
    let map = map.without("coin");
    assert_eq!(map.find("coin")[0].area(), (16, 8, 16, 8).into());
    assert_eq!(colors(&map, 0.0, [(18, 12)]), [Color::TRANSPARENT]);

    let cells = format!("2{}", ",0".repeat(255));
    let chunk = format!(r#"<chunk x="-16" y="16" width="16" height="16">{cells}</chunk>"#);
    let endless = open(
        &text(&layer("", &chunk))
            .replace(".tsx\"/>", ".tsx\">\n</tileset>")
            .replace("<map ", r#"<map infinite="1" "#),
    )?;
    assert_eq!(endless.area(), (-128, 128, 128, 128).into());
    assert_eq!(corners(&endless)[0].0, [(-128, 136), (-120, 128), (-120, 136)]);
    Ok(())
}

#[test]
fn a_map_that_cannot_be_read_says_why() {
    use ErrorKind::*;
    let good = text(&layer("", "1,0,0,0,0,0,0,0"));
    let looping = r#"<objectgroup><object template="loop.tx"/></objectgroup>"#;
    for (text, kind, words) in [
        (good.replace(",0<", "<"), Malformed, "another number of cells"),
        (good.replace("1,0", "99999,0"), Malformed, "`ground` has no tile 99998"),
        (
            good.replace(r#"Ground" width="4""#, r#"Ground" width="999999999""#),
            OutOfRange,
            "cells in all",
        ),
        (good.replace("orthogonal", "isometric"), Unsupported, "it is isometric"),
        (good.replace(r#""csv""#, r#""base64" compression="zstd""#), Unsupported, "choose CSV"),
        (good.replace("sets/", "lost/"), NotFound, "ground.tsx"),
        (good.replace(r#"tilewidth="8""#, r#"tilewidth="0""#), OutOfRange, "tile's width"),
        (good[..good.len() - 9].to_owned(), Malformed, "map.tmx"),
        (text(&"<group>".repeat(9999)), OutOfRange, "nest"),
        (text(looping), Unsupported, "loop.tx"),
        (r#"{"layers": []}"#.to_owned(), Unsupported, "save it as TMX"),
        (String::new(), Malformed, "map.tmx"),
    ] {
        let error = open(&text).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{words}: {error}");
    }
}

#[test]
fn a_map_with_any_number_changed_opens_or_is_refused() {
    let object = r#"<objectgroup><object gid="2" x="1" y="2" width="3" height="4" rotation="5"/></objectgroup>"#;
    let good =
        text(&(layer(r#"offsetx="0" parallaxy="1" opacity="1""#, "1,2,3,0,0,0,0,0") + object));
    let digits = good
        .char_indices()
        .filter(|&(n, it)| it.is_ascii_digit() && good[n + 1..].starts_with('"'));
    let mut opened = 0;
    for (n, _) in digits {
        for wild in ["-1", "4294967295", "1e30", "NaN"] {
            if let Ok(map) = open(&format!("{}{wild}{}", &good[..n], &good[n + 1..])) {
                colors(&map, 0.0, []);
                map.bodies().into_iter().for_each(|body| _ = World::new(1.0, 1.0).add(body));
                opened += 1;
            }
        }
    }
    assert!(opened > 10);
}
