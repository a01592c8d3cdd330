//! `[[body]]`.

use carom::physics::limits;
use carom::{Body, BodyId, Random, Rect, Shape, Trails, Vec2, World};

use crate::art::AssetCache;
use crate::collision_groups::Membership;
use crate::diagnostic::{Key, Result};
use crate::names::Group;
use crate::parser::{Flag, Number, Source, Vector, Whole, Words};
use crate::position::{Position, PositionParser, Unplaced};
use crate::setters::{self, Setter, draw};
use crate::shape;
use crate::table::Table;
use crate::view::View;

/// A table that has been checked, from which copies are made.
pub(crate) struct Prefab {
    pub name: String,
    pub count: Option<u64>,
    /// Where the table starts in the file.
    pub offset_in_file: usize,
    /// Whether it is neither a line, nor a track, nor surely fixed.
    pub may_move: bool,
    names_driven: bool,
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

impl Prefab {
    pub fn read(mut table: Table, index: usize, assets: &AssetCache, view: View) -> Result<Self> {
        table.node.key.path = default_name(index);
        let name = table.get("name", Words)?.unwrap_or_else(|| default_name(index));
        let name_key = table.key("name");
        table.node.key.path.clone_from(&name);
        table.node.may_vary = true;

        let shape = shape::read(&mut table);
        let count = table.get("count", Whole(0..=limits::BODIES as u64))?;
        let position = table.source("position", PositionParser)?;
        let offset = table.source("offset", Vector(limits::DISTANCE))?;
        let paused = table.source("paused", Flag)?;
        let trail = table.source("trail", Number(0.0..=600.0))?;
        let membership = Membership::read(&mut table)?;
        let mut setters = setters::physical(&mut table)?;
        setters.extend(setters::looks(&mut table, assets, view)?);
        let fixed = table.node.value.get("fixed").and_then(|fixed| fixed.get_ref().as_bool());
        // A misspelt shape is better reported as that than as a missing one.
        table.finish()?;
        let (shape_key, shape) = shape?;
        Ok(Self {
            name,
            count,
            offset_in_file: table.node.key.span.start,
            may_move: fixed != Some(true) && !shape::is_thin(&table),
            names_driven: table.node.has("driven"),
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

    /// Makes its copies driven, unless the table says otherwise.
    pub fn drive_by_default(&mut self) {
        if self.may_move && !self.names_driven {
            self.setters.insert(0, Box::new(|body, _| body.driven()));
        }
    }

    /// Adds the copies to the world, and lists those that are still to be scattered.
    pub fn add_to(
        &self,
        world: &mut World,
        trails: &mut Trails,
        size: Vec2,
        seed: u64,
    ) -> Result<(Group, Vec<u32>)> {
        let (mut ids, mut unplaced) = (Vec::new(), Vec::new());
        for copy in 0..self.count.unwrap_or(1) {
            let random = self.random(seed, copy as u32);
            let position = draw(&self.position, &random, "position");
            let offset = draw(&self.offset, &random, "offset").unwrap_or_default();
            let paused = draw(&self.paused, &random, "paused").unwrap_or_default();
            let shape = (self.shape)(&mut random.stream("shape"));
            let thin = matches!(shape, Shape::Line(_) | Shape::Track(_));
            let usual = if thin { Vec2::ZERO } else { world.area().center() };
            let at = position.map_or(Some(usual), |at| at.of_copy(copy, size));

            let body = self.membership.apply(Body::new(shape));
            let body = self.setters.iter().fold(body, |body, set| set(body, &random));
            let body = body.at(at.unwrap_or_default() + offset).paused(paused || at.is_none());
            let id = world.add(body).map_err(|cause| {
                self.shape_key.error("can't be in this world", cause.to_string())
            })?;
            ids.push(id);
            if let Some(seconds) =
                draw(&self.trail, &random, "trail").filter(|&seconds| seconds > 0.0)
            {
                trails.follow(id, seconds);
            }
            unplaced.extend(at.is_none().then_some(copy as u32));
        }
        Ok((
            Group { name: self.name.clone(), numbered: self.count.is_some(), ids: ids.into() },
            unplaced,
        ))
    }

    /// How a copy that has no place of its own is to be scattered, by default within `walls`.
    pub fn unplaced(&self, copy: u32, id: BodyId, walls: Rect, size: Vec2, seed: u64) -> Unplaced {
        let random = self.random(seed, copy);
        let area = match draw(&self.position, &random, "position") {
            Some(Position::Scatter(Some(area))) => area.within(size),
            _ => walls,
        };
        let offset = draw(&self.offset, &random, "offset").unwrap_or_default();
        let stays_paused = draw(&self.paused, &random, "paused").unwrap_or_default();
        Unplaced { id, area, offset, stays_paused, random: random.stream("scatter") }
    }

    /// Each key of each copy has a stream from this, so editing one value never reshuffles another.
    fn random(&self, seed: u64, copy: u32) -> Random {
        Random::new(seed).stream(&self.name).stream(copy.to_le_bytes())
    }
}
