//! `[[body]]`.

use carom::physics::limits;
use carom::{Body, BodyId, Color, Random, Shape, Styled, Trail, Trails, Vec2};

use crate::art::AssetCache;
use crate::collision_groups::Membership;
use crate::diagnostic::{Key, Result};
use crate::draw::Draw;
use crate::feature::SMOOTH;
use crate::force::Force;
use crate::names::Family;
use crate::parser::{Flag, Source, Vector, Whole, Words};
use crate::position::{Position, PositionParser, Unplaced};
use crate::roster::Member;
use crate::schema::Schema;
use crate::setters::{self, Setter};
use crate::shape;
use crate::show::Annotation;
use crate::state::{Stage, State};
use crate::table::Table;
use crate::trail::TrailParser;

/// A table that has been checked, from which copies are made.
pub(crate) struct Prefab {
    pub name: String,
    pub count: u32,
    pub force: Option<Force>,
    /// Its place among the file's.
    family: u32,
    /// Where the table starts in the file.
    pub offset_in_file: usize,
    /// Whether it is neither a line, nor a track, nor surely fixed.
    pub may_move: bool,
    names_driven: bool,
    names_color: bool,
    pub count_key: Key,
    pub position_key: Key,
    shape_key: Key,
    shape: Source<Shape>,
    position: Option<Source<Position>>,
    offset: Option<Source<Vec2>>,
    paused: Option<Source<bool>>,
    trail: Option<Source<Option<Trail>>>,
    pub annotation: Annotation,
    pub membership: Membership,
    setters: Vec<Setter>,
}

/// The name of the body at this place in the file, if it gives none.
pub(crate) fn default_name(index: usize) -> String {
    format!("body{}", index + 1)
}

/// Finds a table's name, and what else must be known before any formula is read.
pub(crate) fn outline(table: &mut Table, index: usize) -> Result<((String, Key), Family)> {
    table.node.key.path = default_name(index);
    let name = table.get("name", Words)?.unwrap_or_else(|| default_name(index));
    let key = table.key("name");
    table.node.key.path.clone_from(&name);
    let scatters =
        |at: &toml::de::DeValue| at.is_str() || at.get("scatter").or(at.get("any")).is_some();
    let is_scattered = table.node.value.get("position").is_some_and(|at| scatters(at.get_ref()));
    let stage = if is_scattered { Stage::BODIES } else { Stage::bodies(index + 1) };
    Ok(((name, key), Family { has_count: table.node.has("count"), is_spawned: false, stage }))
}

impl Prefab {
    /// Reads a table that has been [outlined](outline).
    pub fn read(mut table: Table, index: usize, assets: &AssetCache) -> Result<Self> {
        let (name, scope) = (table.node.key.path.clone(), table.node.scope);
        (table.node.may_vary, table.has_units) = (true, true);
        scope.stage.set(Stage::WORLD);
        let count = table.get("count", Whole(0..=limits::BODIES as u64))?.unwrap_or(1) as u32;
        scope.stage.set(Stage::bodies(index));
        let shape = shape::read(&mut table);
        let position = table.source("position", PositionParser)?;
        let offset = table.source("offset", Vector(limits::DISTANCE))?;
        let paused = table.source("paused", Flag)?;
        let trail = table.source("trail", TrailParser)?;
        let membership = Membership::read(&mut table)?;
        let mut setters = setters::physical(&mut table)?;
        setters.extend(setters::looks(&mut table, assets, scope.view())?);
        let schema = || Schema::List(Schema::Formula.into(), Some(2));
        let force = if SMOOTH {
            table.node("force", schema).as_ref().map(Force::read).transpose()?
        } else {
            None
        };
        let fixed = table.node.value.get("fixed").and_then(|fixed| fixed.get_ref().as_bool());
        let annotation =
            if SMOOTH { Annotation::read(&mut table, assets)? } else { Annotation::default() };
        // A misspelt shape is better reported as that than as a missing one.
        table.finish()?;
        let (shape_key, shape) = shape?;
        Ok(Self {
            name,
            count,
            offset_in_file: table.node.key.span.start,
            may_move: fixed != Some(true) && !shape::is_thin(&table),
            names_driven: table.node.has("driven"),
            names_color: table.node.has("fill") || table.node.has("stroke"),
            force,
            family: index as u32,
            count_key: table.key("count"),
            position_key: table.key("position"),
            shape_key,
            shape,
            position,
            offset,
            paused,
            trail,
            annotation,
            membership,
            setters,
        })
    }

    /// Gives its copies this colour, if the table names none.
    pub fn color_by_default(&mut self, color: Color) {
        if !self.names_color {
            self.setters.push(Box::new(move |body, _| body.fill(color)));
        }
    }

    /// Makes its copies walk.
    pub fn make_walk(&mut self) {
        self.setters.push(Box::new(|body, _| body.walks(carom::Gait::new())));
    }

    /// Makes its copies driven, unless the table says otherwise.
    pub fn drive_by_default(&mut self) {
        if self.may_move && !self.names_driven {
            self.setters.insert(0, Box::new(|body, _| body.driven()));
        }
    }

    /// Adds the copy with this number, with its formulas worked out as things stand, and says how if it is still to be
    /// scattered. The scene is of this size, in the world's units.
    pub fn add(
        &self,
        copy: u32,
        state: &mut State,
        trails: &mut Trails,
        (size, seed): (Vec2, u64),
    ) -> Result<(BodyId, Option<Unplaced>)> {
        // Each key of each copy has a stream from this, so editing one value never reshuffles another.
        let random = Random::new(seed).stream(&self.name).stream(copy.to_le_bytes());
        let walls = state.world.area();
        let (body, trail, scatter) = Draw::values(state.now(), random, |draw| {
            let position = draw.key(&self.position, "position");
            let offset = draw.key(&self.offset, "offset").unwrap_or_default();
            let stays_paused = draw.key(&self.paused, "paused").unwrap_or_default();
            let shape = (self.shape)(&mut draw.stream("shape"));
            let thin = matches!(shape, Shape::Line(_) | Shape::Track(_));
            let usual = if thin { Vec2::ZERO } else { walls.center() };
            let at = position.map_or(Some(usual), |at| at.of_copy(copy.into(), size));

            let body = self.membership.apply(Body::new(shape));
            let body = self.setters.iter().fold(body, |body, set| set(body, draw));
            let body =
                body.at(at.unwrap_or_default() + offset).paused(stays_paused || at.is_none());
            let scatter = at.is_none().then(|| {
                let area = if let Some(Position::Scatter(Some(area))) = position {
                    area.within(size)
                } else {
                    walls
                };
                (area, offset, stays_paused, draw.random.stream("scatter"))
            });
            (body, draw.key(&self.trail, "trail").flatten(), scatter)
        })?;
        let refused = |cause| self.shape_key.error("can't be in this world", format!("{cause}"));
        let id = state.world.add(body).map_err(refused)?;
        state.roster.add(id, Member { family: self.family, copy });
        trail.into_iter().for_each(|trail| trails.follow_with(id, trail));
        if SMOOTH && self.annotation.has_strobe() {
            state.strobed.push((id, state.now().elapsed()));
        }
        Ok((
            id,
            scatter.map(|(area, offset, stays_paused, random)| Unplaced {
                id,
                area,
                offset,
                stays_paused,
                random,
            }),
        ))
    }
}
