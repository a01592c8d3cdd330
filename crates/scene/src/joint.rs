//! `[[joint]]`.

use carom::physics::limits::{RIGID_DISTANCE, SPEED, STRENGTH};
use carom::{Angle, Joint, JointId, JointKind, Styled, Vec2};

use crate::diagnostic::{Key, Result};
use crate::names::Subject;
use crate::parser::{Choice, Colour, Flag, List, Number, Pair, ValueParser, Vector, Words};
use crate::place::PointParser;
use crate::scope::Scope;
use crate::table::Table;
use crate::view::View;

const KIND: Choice<JointKind> = Choice(&[
    ("pin", JointKind::Pin),
    ("rod", JointKind::Rod),
    ("rope", JointKind::Rope),
    ("spring", JointKind::Spring),
    ("pulley", JointKind::Pulley),
]);
/// The most joints in a scene.
const MOST: usize = 200_000;

/// The joints that a scene's tables have made.
#[derive(Default)]
pub(crate) struct Made {
    /// Those of each table that has a name.
    pub named: Vec<Vec<JointId>>,
    /// Those with damping or limits.
    pub lossy: Vec<JointId>,
}

/// The name of each table that has one, and where that is written.
pub(crate) fn names(tables: &mut [Table]) -> Result<Vec<(String, Key)>> {
    let name =
        |table: &mut Table| Ok(table.get("name", Words)?.map(|name| (name, table.key("name"))));
    tables.iter_mut().map(name).filter_map(Result::transpose).collect()
}

/// Makes the joints of each table, which joins each body that it names to the next.
pub(crate) fn make(tables: Vec<Table>, scope: &Scope, size: Vec2) -> Result<Made> {
    let (mut made, mut count) = (Made::default(), 0);
    for mut table in tables {
        table.has_units = true;
        let key = table.key("bodies");
        let (kind, mut bodies) = (table.needed("kind", KIND)?, Vec::new());
        for name in table.needed("bodies", List(Words, r#"["hook", "ball"]"#))? {
            let state = scope.state();
            bodies.extend_from_slice(
                Subject::find_bodies(&name, &key, &state, 0)?.bodies(&state.now()),
            );
            if count + bodies.len() > MOST + 1 {
                return Err(
                    key.error("makes too many joints", format!("a scene has at most {MOST}"))
                );
            }
        }
        if bodies.len() < 2 {
            return Err(key.error("names fewer than two", r#"write as in ["hook", "ball"]"#));
        }
        let setters = setters(&mut table, kind, scope.view(), size)?;
        let world = &mut scope.state.borrow_mut().world;
        let joined = bodies.windows(2).map(|pair| {
            let joint = Joint::new(kind, pair[0], pair[1]);
            world.join(setters.iter().fold(joint, |joint, set| set(joint)))
        });
        let refused = |cause| table.node.key.error("can't be made", format!("{cause}"));
        let ids: Vec<JointId> = joined.collect::<carom::Result<_>>().map_err(refused)?;
        count += ids.len();
        if table.node.has("damping") || table.node.has("limits") {
            made.lossy.extend_from_slice(&ids);
        }
        made.named.extend(table.node.has("name").then_some(ids));
    }
    Ok(made)
}

type Setter = Box<dyn Fn(Joint) -> Joint>;

fn setter<K: ValueParser<Value: Copy>>(
    table: &mut Table,
    key: &'static str,
    kind: K,
    set: impl Fn(Joint, K::Value) -> Joint + 'static,
) -> Result<Option<Setter>> {
    Ok(table.get(key, kind)?.map(|value| Box::new(move |joint| set(joint, value)) as Setter))
}

fn setters(table: &mut Table, kind: JointKind, view: View, size: Vec2) -> Result<Vec<Setter>> {
    let width = table.get("line_width", Number(0.0..=1e4))?.unwrap_or(2.0) / view.scale;
    let span = view.span(size);
    let mut setters = vec![
        Some(Box::new(move |joint: Joint| joint.line_width(width)) as Setter),
        table
            .node
            .scope
            .theme()
            .map(|theme| Box::new(move |joint: Joint| joint.stroke(theme.muted)) as Setter),
        setter(table, "stroke", Colour, Joint::stroke)?,
        setter(table, "alpha", Number::SHARE, Joint::alpha)?,
        setter(table, "collide", Flag, Joint::collide)?,
    ];
    if kind == JointKind::Pin {
        setters.extend([
            setter(table, "at", PointParser, move |pin, at| pin.at(at.within(span)))?,
            setter(table, "motor", Number::within(SPEED), |pin, spin| {
                pin.motor(Angle::degrees(spin))
            })?,
            setter(table, "torque", Number(0.0..=STRENGTH), Joint::torque)?,
            setter(table, "limits", Pair(Number::within(3600.0)), |pin, ends| {
                pin.limits(Angle::degrees(ends.x), Angle::degrees(ends.y))
            })?,
        ]);
    } else {
        setters.push(setter(table, "length", Number(0.0..=RIGID_DISTANCE), Joint::length)?);
        if let Some(anchors) =
            table.get("anchors", List(Vector(RIGID_DISTANCE), "[[0, 0], [0, -20]]"))?
        {
            let [first, second] = two(anchors, table.key("anchors"), "give one for each body")?;
            setters.push(Some(Box::new(move |joint| joint.anchors(first, second))));
        }
    }
    if matches!(kind, JointKind::Rope | JointKind::Pulley) {
        setters.push(setter(table, "bounce", Number::SHARE, Joint::bounce)?);
    }
    if kind == JointKind::Pulley {
        let over = table.needed("over", List(PointParser, "[[280, 40], [360, 40]]"))?;
        let remedy = "give where the rope reaches the pulley, and where it leaves it";
        let [first, second] = two(over, table.key("over"), remedy)?.map(|at| at.within(span));
        setters.push(Some(Box::new(move |joint| joint.over(first, second))));
    }
    if kind == JointKind::Spring {
        setters.push(setter(table, "stiffness", Number(0.0..=STRENGTH), Joint::stiffness)?);
        setters.push(setter(table, "damping", Number(0.0..=STRENGTH), Joint::damping)?);
    }
    table.finish().map(|()| setters.into_iter().flatten().collect())
}

fn two<T>(points: Vec<T>, key: Key, remedy: &str) -> Result<[T; 2]> {
    points.try_into().map_err(|_| key.error("isn't two points", remedy))
}
