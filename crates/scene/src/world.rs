//! `[world]`.

use carom::physics::limits;
use carom::{Settings, Side, Solver, Wall, Walls, World};

use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::parser::{Choice, Colour, Number, Source, ValueParser, Vector, constant};
use crate::place::{Area, AreaParser};
use crate::schema::Schema;
use crate::table::{Node, Table};
use crate::view::View;

const WALL: Choice<Wall> =
    Choice(&[("bounce", Wall::Bounce), ("wrap", Wall::Wrap), ("none", Wall::None)]);
const SOLVER: Choice<Solver> = Choice(&[("exact", Solver::Exact), ("rigid", Solver::Rigid)]);
pub(crate) const SIDES: [(&str, Side); 4] =
    [("left", Side::Left), ("right", Side::Right), ("top", Side::Top), ("bottom", Side::Bottom)];
const UNUSABLE: &str = "can't be used here";

/// One word for all sides, or a table by side.
struct WallsParser(View);

impl ValueParser for WallsParser {
    type Value = Walls;

    fn schema(&self) -> Schema {
        Schema::Either(vec![WALL.schema(), Schema::Table])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Walls>> {
        let Ok(mut table) = node.table("") else {
            let wall = WALL.read_plain(node)?;
            return Ok(Box::new(move |draw| wall(draw).into()));
        };
        let mut walls = Walls::default();
        for (key, side) in SIDES {
            walls = walls.with(self.0.side(side), table.get(key, WALL)?.unwrap_or_default());
        }
        table.finish()?;
        constant(walls)
    }
}

/// The empty world and its area. The step rate goes into `settings`.
pub(crate) fn read(
    table: Option<Table>,
    settings: &mut Settings,
    view: View,
) -> Result<(World, Area)> {
    let span = view.span(settings.size);
    let whole = Area::SCENE.moved(view.corner(settings.size));
    let mut world = World::new(span.x, span.y).with_area(whole.within(span));
    let Some(mut table) = table else { return Ok((world, whole)) };
    table.has_units = true;
    world = world.with_solver(table.get("solver", SOLVER)?.unwrap_or_default());
    check(&mut world, &table, "solver", UNUSABLE)?;
    world.set_gravity(table.get("gravity", Vector(limits::ACCELERATION))?.unwrap_or_default());
    world.set_walls(table.get("walls", WallsParser(view))?.unwrap_or_default());
    world.set_bounce(table.get("bounce", Number::SHARE)?.unwrap_or(world.bounce()));
    world.set_friction(table.get("friction", Number(limits::FRICTION))?.unwrap_or_default());
    world.set_wind(table.get("wind", Vector(limits::SPEED))?.unwrap_or_default());
    if SMOOTH {
        read_fields(&mut table, &mut world, view)?;
    }
    table.node.scope.walls.set(table.showing("stroke", Colour)?);
    settings.rate = table.get("rate", Number(Settings::RATES))?.unwrap_or(settings.rate);
    let area = table.get("area", AreaParser)?.unwrap_or(whole);
    table.finish()?;

    world.set_area(area.within(span));
    check(&mut world, &table, "area", "can't hold a world")?;
    Ok((world, area))
}

fn read_fields(table: &mut Table, world: &mut World, view: View) -> Result {
    world.set_attraction(table.get("attraction", Number(limits::ATTRACTION))?.unwrap_or_default());
    world.set_coulomb(table.get("coulomb", Number(0.0..=limits::FIELD))?.unwrap_or_default());
    check(world, table, "coulomb", UNUSABLE)?;
    world.set_electric(table.get("electric", Vector(limits::FIELD))?.unwrap_or_default());
    check(world, table, "electric", UNUSABLE)?;
    let magnetic = table.get("magnetic", Number::within(limits::FIELD))?;
    world.set_magnetic(magnetic.map_or(0.0, |field| field * view.handedness()));
    check(world, table, "magnetic", UNUSABLE)
}

/// Blames a key if the world has refused what it was given.
fn check(world: &mut World, table: &Table, key: &str, problem: &str) -> Result {
    world.step(0.0).map_err(|cause| table.key(key).error(problem, cause.to_string()))
}
