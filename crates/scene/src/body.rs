//! `[[body]]`.

use carom::physics::limits;
use carom::{Angle, Arrows, Body, Collide, Random, Shape, Styled, Trails, Vec2, World};

use crate::collision_groups::Membership;
use crate::kind::{Choice, Colour, Flag, Kind, List, Number, Pair, Source, Vector, Whole, Words};
use crate::mistake::{Key, Result};
use crate::names::Group;
use crate::position::{Position, PositionKind, Unplaced};
use crate::table::Table;

const COLLIDE: Choice<Collide> =
    Choice(&[("all", Collide::All), ("walls", Collide::Walls), ("none", Collide::None)]);
const ARROW: Choice<fn(Arrows) -> Arrows> = Choice(&[
    ("velocity", Arrows::velocity),
    ("acceleration", Arrows::acceleration),
    ("parts", Arrows::parts),
]);

const POINTS: List<Vector> = List(Vector(limits::DISTANCE), "[[0, 0], [40, 10], [20, 30]]");

/// Gives a copy one of its values, from the copy's random source.
type Setter = Box<dyn Fn(Body, &Random) -> Body>;

/// A table that has been checked, from which copies are made.
pub(crate) struct Recipe {
    pub name: String,
    pub count: Option<u64>,
    /// Where the table starts in the file.
    pub offset_in_file: usize,
    pub name_key: Key,
    pub count_key: Key,
    pub position_key: Key,
    shape_key: Key,
    shape: Source<Shape>,
    position: Option<Source<Position>>,
    offset: Option<Source<Vec2>>,
    paused: Option<Source<bool>>,
    trail: Option<Source<f64>>,
    pub membership: Membership,
    setters: Vec<Setter>,
}

/// The name of the body at this place in the file, if it gives none.
pub(crate) fn default_name(index: usize) -> String {
    format!("body{}", index + 1)
}

impl Recipe {
    pub fn read(mut table: Table, index: usize) -> Result<Self> {
        table.node.key.path = default_name(index);
        let name = table.get("name", Words)?.unwrap_or_else(|| default_name(index));
        let name_key = table.key("name");
        table.node.key.path.clone_from(&name);
        table.node.may_vary = true;

        let shape = read_shape(&mut table);
        let count = table.get("count", Whole(0..=limits::BODIES as u64))?;
        let position = table.source("position", PositionKind)?;
        let offset = table.source("offset", Vector(limits::DISTANCE))?;
        let paused = table.source("paused", Flag)?;
        let trail = table.source("trail", Number(0.0..=600.0))?;
        let membership = Membership::read(&mut table)?;
        let setters = read_setters(&mut table)?;
        // A misspelt shape is better reported as that than as a missing one.
        table.finish()?;
        let (shape_key, shape) = shape?;
        Ok(Self {
            name,
            count,
            offset_in_file: table.node.key.span.start,
            name_key,
            count_key: table.key("count"),
            position_key: table.key("position"),
            shape_key,
            shape,
            position,
            offset,
            paused,
            trail,
            membership,
            setters,
        })
    }

    /// Adds the copies to the world, and lists those that are still to be scattered.
    pub fn add_to(
        &self,
        world: &mut World,
        trails: &mut Trails,
        size: Vec2,
        seed: u64,
    ) -> Result<(Group, Vec<Unplaced>)> {
        let (mut ids, mut unplaced) = (Vec::new(), Vec::new());
        let family = Random::new(seed).stream(&self.name);
        for copy in 0..self.count.unwrap_or(1) {
            // A stream for each key of each copy: editing one value never reshuffles another.
            let random = family.stream((copy as u32).to_le_bytes());
            let position = draw(&self.position, &random, "position");
            let offset = draw(&self.offset, &random, "offset").unwrap_or_default();
            let paused = draw(&self.paused, &random, "paused").unwrap_or_default();
            let shape = (self.shape)(&mut random.stream("shape"));
            let usual =
                if matches!(shape, Shape::Line(_)) { Vec2::ZERO } else { world.area().center() };
            let at = position.map_or(Some(usual), |at| at.of_copy(copy, size));

            let body = self.membership.apply(Body::new(shape));
            let body = self.setters.iter().fold(body, |body, set| set(body, &random));
            let body = body.at(at.unwrap_or_default() + offset).paused(paused || at.is_none());
            let id = world.add(body).map_err(|cause| {
                self.shape_key.mistake("can't be in this world", cause.to_string())
            })?;
            ids.push(id);
            if let Some(seconds) =
                draw(&self.trail, &random, "trail").filter(|&seconds| seconds > 0.0)
            {
                trails.follow(id, seconds);
            }
            if let Some(Position::Scatter(area)) = position {
                let area = area.map_or(world.area(), |area| area.within(size));
                let random = random.stream("scatter");
                unplaced.push(Unplaced { id, area, offset, stays_paused: paused, random });
            }
        }
        Ok((Group { name: self.name.clone(), numbered: self.count.is_some(), ids }, unplaced))
    }
}

fn draw<T>(source: &Option<Source<T>>, random: &Random, key: &str) -> Option<T> {
    source.as_ref().map(|source| source(&mut random.stream(key)))
}

fn read_shape(table: &mut Table) -> Result<(Key, Source<Shape>)> {
    fn shape<K: Kind>(
        table: &mut Table,
        key: &'static str,
        kind: K,
        make: fn(K::Value) -> Shape,
    ) -> Option<Result<(Key, Source<Shape>)>> {
        let source = table.source(key, kind).transpose()?;
        let made =
            |source: Source<K::Value>| -> Source<Shape> { Box::new(move |r| make(source(r))) };
        Some(source.map(|source| (table.key(key), made(source))))
    }
    let shapes = [
        shape(table, "circle", Number::LENGTH, Shape::Circle),
        shape(table, "rect", Pair(Number::LENGTH), Shape::Rect),
        shape(table, "line", POINTS, |points| Shape::Line(points.into())),
        shape(table, "polygon", POINTS, |corners| Shape::Polygon(corners.into())),
    ];
    let mut shapes = shapes.into_iter().flatten();
    let remedy = "give it one, as in circle = 20 or rect = [40, 30]";
    let first = shapes.next().ok_or_else(|| table.node.key.mistake("has no shape", remedy))??;
    match shapes.next().transpose()? {
        Some((second, _)) => Err(second.mistake("is a second shape", "give each its own [[body]]")),
        None => Ok(first),
    }
}

fn read_setters(table: &mut Table) -> Result<Vec<Setter>> {
    fn setter<K: Kind>(
        table: &mut Table,
        key: &'static str,
        kind: K,
        set: fn(Body, K::Value) -> Body,
    ) -> Result<Option<Setter>> {
        let Some(source) = table.source(key, kind)? else { return Ok(None) };
        Ok(Some(Box::new(move |body, random| set(body, source(&mut random.stream(key))))))
    }
    let may_bump = ["fixed", "driven", "line"].iter().any(|key| table.node.has(key));
    let setters = [
        setter(table, "velocity", Vector(limits::SPEED), Body::velocity)?,
        setter(table, "acceleration", Vector(limits::ACCELERATION), Body::acceleration)?,
        setter(table, "angle", Number::ANY, |body, n| body.angle(Angle::degrees(n)))?,
        setter(table, "spin", Number::within(limits::SPEED), |body, n| {
            body.spin(Angle::degrees(n))
        })?,
        setter(table, "mass", Number(limits::MASS), Body::mass)?,
        setter(table, "bounce", Number(0.0..=if may_bump { 2.0 } else { 1.0 }), Body::bounce)?,
        setter(table, "friction", Number(limits::FRICTION), Body::friction)?,
        setter(table, "drag", Number(limits::DRAG), Body::drag)?,
        setter(table, "turns", Flag, |body, on| if on { body.turns() } else { body })?,
        setter(table, "driven", Flag, |body, on| if on { body.driven() } else { body })?,
        setter(table, "fixed", Flag, |body, on| if on { body.fixed() } else { body })?,
        setter(table, "one_way", Flag, |body, on| if on { body.one_way() } else { body })?,
        setter(table, "sensor", Flag, |body, on| if on { body.sensor() } else { body })?,
        setter(table, "collide", COLLIDE, Body::collide)?,
        setter(table, "fill", Colour, Body::fill)?,
        setter(table, "stroke", Colour, Body::stroke)?,
        setter(table, "line_width", Number(0.0..=1e4), Body::line_width)?,
        setter(table, "alpha", Number::SHARE, Body::alpha)?,
        setter(table, "layer", Number::ANY, Body::layer)?,
        read_arrows(table)?,
    ];
    Ok(setters.into_iter().flatten().collect())
}

fn read_arrows(table: &mut Table) -> Result<Option<Setter>> {
    let kinds = table.source("arrows", List(ARROW, r#"["velocity", "parts"]"#))?;
    let scale = table.source("arrow_scale", Number(0.0..=1e4))?;
    let Some(kinds) = kinds else { return Ok(None) };
    Ok(Some(Box::new(move |body, random| {
        let none =
            draw(&scale, random, "arrow_scale").map_or(Arrows::new(), |n| Arrows::new().scale(n));
        body.arrows(
            kinds(&mut random.stream("arrows")).iter().fold(none, |arrows, add| add(arrows)),
        )
    })))
}
