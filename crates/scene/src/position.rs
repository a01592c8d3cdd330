//! A body's `position`: a point, rows, or a scatter.

use carom::physics::limits;
use carom::{BodyId, Collide, Random, Rect, Vec2, World};

use crate::diagnostic::{Key, Result};
use crate::parser::{Choice, Number, Source, ValueParser, Vector, Whole};
use crate::place::{Area, AreaParser, Point, PointParser};
use crate::schema::Schema;
use crate::table::Node;

/// The tries that scattering starts with, and those that each body adds. Random placing jams when
/// about half the area is covered, and these give up near there in time linear in the bodies.
const FIRST_TRIES: usize = 20_000;
const TRIES_A_BODY: usize = 50;

#[derive(Clone, Copy)]
pub(crate) enum Position {
    At(Point),
    Rows {
        from: Point,
        columns: u64,
        step: Vec2,
        stagger: f64,
    },
    /// In this area, or inside the walls.
    Scatter(Option<Area>),
}

impl Position {
    /// Where copy number `copy` goes, unless it is scattered.
    pub fn of_copy(self, copy: u64, size: Vec2) -> Option<Vec2> {
        match self {
            Self::At(point) => Some(point.within(size)),
            Self::Rows { from, columns, step, stagger } => {
                let (row, column) = (copy / columns, copy % columns);
                let x = column as f64 * step.x + (row % 2) as f64 * stagger;
                Some(from.within(size) + Vec2::new(x, row as f64 * step.y))
            }
            Self::Scatter(_) => None,
        }
    }
}

const SCATTER: Choice<Position> = Choice(&[("scatter", Position::Scatter(None))]);

pub(crate) struct PositionParser;

impl ValueParser for PositionParser {
    type Value = Position;

    fn schema(&self) -> Schema {
        Schema::Either(vec![PointParser.schema(), SCATTER.schema(), Schema::Table])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Position>> {
        if node.value.is_str() {
            return SCATTER.read_plain(node);
        }
        if !node.value.is_table() || node.has("length") || node.has("min") {
            let point = PointParser.read_plain(node)?;
            return Ok(Box::new(move |draw| Position::At(point(draw))));
        }
        let mut table = node.table("")?;
        if let Some(area) = table.source("scatter", AreaParser)? {
            table.finish()?;
            return Ok(Box::new(move |draw| Position::Scatter(Some(area(draw)))));
        }
        let from = table.required("from", PointParser);
        let step = table.required("step", Vector(limits::DISTANCE));
        let columns = table.source("columns", Whole(1..=limits::BODIES as u64))?;
        let stagger = table.source("stagger", Number::ANY)?;
        table.finish()?;
        let (from, step) = (from?, step?);
        Ok(Box::new(move |draw| {
            let from = from(draw);
            let columns = columns.as_ref().map(|columns| columns(draw));
            let step = step(draw);
            // A row with no step along it would put every copy on one spot, so a column is meant.
            let usual = if step.x == 0.0 && step.y != 0.0 { 1 } else { u64::MAX };
            let stagger = stagger.as_ref().map_or(0.0, |stagger| stagger(draw));
            Position::Rows { from, columns: columns.unwrap_or(usual), step, stagger }
        }))
    }
}

/// A body that waits, paused, to be scattered once all those with a place of their own are in it.
pub(crate) struct Unplaced {
    pub id: BodyId,
    pub area: Rect,
    pub offset: Vec2,
    pub stays_paused: bool,
    pub random: Random,
}

/// Moves each body to a random spot in its area, clear of all that it collides with.
pub(crate) fn scatter(world: &mut World, bodies: Vec<Unplaced>, key: &Key) -> Result {
    let (count, mut tries) = (bodies.len(), FIRST_TRIES);
    for (placed, Unplaced { id, area, offset, stays_paused, mut random }) in
        bodies.into_iter().enumerate()
    {
        let body = world.body(id);
        let (alone, corner) = (body.collide() != Collide::All, body.bounds().min - body.position());
        // Along an axis where the body is wider than the area, it goes in the middle.
        let (low, high) = (area.min - corner, area.max - (corner + body.bounds().size()));
        let middle = (low + high) / 2.0;
        let spots = Rect { min: low.min(middle), max: high.max(middle) };
        tries += TRIES_A_BODY;
        loop {
            let at = random.point_in(spots);
            world.body_mut(id).set_position(at + offset);
            if alone || !world.body(id).is_overlapping() {
                break;
            }
            tries = tries.checked_sub(1).ok_or_else(|| {
                key.error(
                    format_args!("found room to scatter only {placed} of {count} bodies"),
                    r#"use fewer or smaller bodies, a larger area, rows, or collide = "walls""#,
                )
            })?;
        }
        world.body_mut(id).set_paused(stays_paused);
    }
    Ok(())
}
