//! A body's `label`, `arrows`, `strobe`, `hatch` and `show`.

use carom::{Arrow, BodyId, Quantity, Solver, Strobe};

use super::{CaptionTemplate, Cue, caption};
use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::names::Subject;
use crate::parser::{Choice, Colour, Flag, Number, ValueParser, Whole, Words};
use crate::schema::Schema;
use crate::state::{Moment, Stage};
use crate::table::{Node, Table};

/// With none, the word asks for the parts of the others. The first seven are what a plain scene can show.
const WORDS: &[(&str, Option<Quantity>)] = &[
    ("velocity", Some(Quantity::Velocity)),
    ("acceleration", Some(Quantity::Acceleration)),
    ("parts", None),
    ("weight", Some(Quantity::Weight)),
    ("normal", Some(Quantity::Normal)),
    ("friction", Some(Quantity::Friction)),
    ("tension", Some(Quantity::Tension)),
    ("drag", Some(Quantity::Drag)),
    ("applied", Some(Quantity::Applied)),
    ("net", Some(Quantity::Net)),
];
const SCALE: Number = Number(0.0..=1e4);
const EVERY: Number = Number(1e-60..=1e60);

#[derive(Default)]
pub(crate) struct Annotation {
    pub(super) label: Option<CaptionTemplate>,
    pub(super) arrows: Vec<Arrow>,
    strobe: Option<StrobeDef>,
    pub(super) is_hatched: bool,
    pub(super) cue: Option<Cue>,
}

struct StrobeDef {
    /// In seconds of play.
    every: f64,
    count: Option<u64>,
    has_arrows: bool,
    around: Option<Subject>,
}

impl Annotation {
    /// Whether a body's arrows are a diagram's, and not the plain ones of its look.
    pub fn has_diagram(table: &Table) -> bool {
        let is_plain = |item: &toml::de::DeValue| match item.as_str() {
            Some(word) => !WORDS[7..].iter().any(|known| known.0.eq_ignore_ascii_case(word)),
            None => item.get("any").is_some(),
        };
        let items = table.node.value.get("arrows").and_then(|list| list.get_ref().as_array());
        table.node.scope.theme.get().is_some()
            || table.node.has("strobe")
            || items.is_some_and(|items| !items.iter().all(|item| is_plain(item.get_ref())))
    }

    pub fn read(table: &mut Table, assets: &AssetCache) -> Result<Self> {
        let scope = table.node.scope;
        let arrows =
            if Self::has_diagram(table) { read_arrows(table, assets)? } else { Vec::new() };
        let stage = scope.stage.replace(Stage::ALL);
        let label = table.showing("label", CaptionTemplate::parser(assets))?;
        scope.stage.set(stage);
        let schema = || Schema::Either(vec![EVERY.schema(), Schema::Table]);
        let strobe = table.node("strobe", schema).map(StrobeDef::read).transpose()?;
        let (is_hatched, cue) =
            (table.showing("hatch", Flag)?.unwrap_or_default(), Cue::read(table)?);
        scope.stage_if(!arrows.is_empty() || strobe.is_some() || cue.is_some());
        Ok(Self { label, arrows, strobe, is_hatched, cue })
    }

    pub fn has_strobe(&self) -> bool {
        self.strobe.is_some()
    }

    pub(super) fn strobe(&self, id: BodyId, now: Moment) -> Option<Strobe> {
        let StrobeDef { every, count, has_arrows, around } = self.strobe.as_ref()?;
        let strobe = Strobe::new(id, *every).arrows(if *has_arrows { &self.arrows } else { &[] });
        let strobe = count.iter().fold(strobe, |strobe, &count| strobe.count(count as usize));
        Some(
            around
                .and_then(|it| it.bodies(&now).first().copied())
                .into_iter()
                .fold(strobe, Strobe::around),
        )
    }
}

fn read_arrows(table: &mut Table, assets: &AssetCache) -> Result<Vec<Arrow>> {
    let scale = table.get("arrow_scale", SCALE)?;
    let schema =
        || Schema::List(Schema::Either(vec![Choice(WORDS).schema(), Schema::Table]).into(), None);
    let Some(list) = table.node("arrows", schema) else { return Ok(Vec::new()) };
    let list = Node { may_vary: false, ..list };
    list.check_variation()?;
    let (mut arrows, mut has_parts) = (Vec::new(), false);
    for item in list.items(r#"a list, as in ["weight", { show = "net", label = "F" }]"#)? {
        item.check_variation()?;
        let mut own = item.table("").ok();
        let quantity = match &mut own {
            Some(own) => own.needed("show", Choice(WORDS))?,
            None => item.scope.value(&Choice(WORDS).read_plain(&item)?)?,
        };
        let Some(quantity) = quantity else {
            has_parts = true;
            continue;
        };
        if quantity == Quantity::Applied && item.scope.state().world.solver() == Solver::Rigid {
            return Err(item
                .key
                .error(r#"has "applied", which the rigid solver can't tell"#, r#"use "net""#));
        }
        let mut arrow = scale.into_iter().fold(Arrow::new(quantity), Arrow::scale);
        if let Some(own) = &mut own {
            arrow = own.get("label", caption::fixed(assets))?.into_iter().fold(arrow, Arrow::label);
            arrow = own.get("scale", SCALE)?.into_iter().fold(arrow, Arrow::scale);
            arrow = own.get("stroke", Colour)?.into_iter().fold(arrow, Arrow::color);
            own.finish()?;
        }
        arrows.push(arrow);
    }
    Ok(arrows.into_iter().map(|arrow| if has_parts { arrow.parts() } else { arrow }).collect())
}

impl StrobeDef {
    /// The world's seconds between flashes, or a table.
    fn read(node: Node) -> Result<Self> {
        let node = Node { may_vary: false, ..node };
        let mut strobe = Self { every: 0.0, count: None, has_arrows: false, around: None };
        node.check_variation()?;
        if let Ok(mut table) = node.table("") {
            let every = table.needed("every", EVERY);
            strobe.count = table.get("count", Whole(1..=1000))?;
            strobe.has_arrows = table.get("arrows", Flag)?.unwrap_or_default();
            let find =
                |name: String| Subject::find_bodies(&name, &node.key, &node.scope.state(), 0);
            strobe.around = table.get("around", Words)?.map(find).transpose()?;
            strobe.every = table.finish().and(every)?;
        } else {
            strobe.every = node.scope.value(&EVERY.one(&node)?)?;
        }
        strobe.every *= node.scope.view().units.time;
        if strobe.every < 1e-3 {
            return Err(node.key.error(
                "flashes too often",
                "leave at least a thousandth of a second of play between flashes",
            ));
        }
        Ok(strobe)
    }
}
