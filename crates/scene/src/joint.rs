//! `[[joint]]`.

use carom::physics::limits::{RIGID_DISTANCE, SPEED, STRENGTH};
use carom::{Angle, Joint, JointId, JointKind, Solver, Styled, Vec2, World};

use crate::diagnostic::{Key, Result};
use crate::parser::{Choice, Colour, Flag, List, Number, Pair, ValueParser, Vector, Words};
use crate::place::PointParser;
use crate::scope::Scope;
use crate::table::Table;

const KIND: Choice<JointKind> = Choice(&[
    ("pin", JointKind::Pin),
    ("rod", JointKind::Rod),
    ("rope", JointKind::Rope),
    ("spring", JointKind::Spring),
]);
/// The most joints in a scene.
const MOST: usize = 200_000;

/// Joints that have been read, each with the place of its table, and whether it has damping or limits.
pub(crate) type Joints = Vec<(Joint, Key, bool)>;

/// Reads each table, which joins each body that it names to the next.
pub(crate) fn read(tables: Vec<Table>, scope: &Scope, size: Vec2) -> Result<Joints> {
    let mut joints = Joints::new();
    for mut table in tables {
        let key = table.key("bodies");
        if scope.world.solver() != Solver::Rigid {
            let remedy = r#"write solver = "rigid" under [world]"#;
            return Err(table.node.key.error("needs the rigid solver", remedy));
        }
        let (kind, mut bodies) = (table.needed("kind", KIND)?, Vec::new());
        for name in table.needed("bodies", List(Words, r#"["hook", "ball"]"#))? {
            bodies.extend_from_slice(&scope.find(&name, &key)?);
            if joints.len() + bodies.len() > MOST + 1 {
                return Err(
                    key.error("makes too many joints", format!("a scene has at most {MOST}"))
                );
            }
        }
        if bodies.len() < 2 {
            return Err(key.error("names fewer than two", r#"write as in ["hook", "ball"]"#));
        }
        let setters = setters(&mut table, kind, scope, size)?;
        let lossy = ["damping", "limits"].into_iter().any(|key| table.child(key).is_some());
        joints.extend(bodies.windows(2).map(|pair| {
            let joint =
                setters.iter().fold(Joint::new(kind, pair[0], pair[1]), |joint, set| set(joint));
            (joint, table.node.key.clone(), lossy)
        }));
    }
    Ok(joints)
}

/// Makes them, and gives the ids of those with damping or limits.
pub(crate) fn make(joints: Joints, world: &mut World) -> Result<Vec<JointId>> {
    let mut lossy_joints = Vec::new();
    for (joint, key, lossy) in joints {
        let id =
            world.join(joint).map_err(|cause| key.error("can't be made", cause.to_string()))?;
        lossy_joints.extend(lossy.then_some(id));
    }
    Ok(lossy_joints)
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

fn setters(table: &mut Table, kind: JointKind, scope: &Scope, size: Vec2) -> Result<Vec<Setter>> {
    let width = table.get("line_width", Number(0.0..=1e4))?.unwrap_or(2.0) / scope.view.scale;
    let mut setters = vec![
        Some(Box::new(move |joint: Joint| joint.line_width(width)) as Setter),
        setter(table, "stroke", Colour, Joint::stroke)?,
        setter(table, "alpha", Number::SHARE, Joint::alpha)?,
        setter(table, "collide", Flag, Joint::collide)?,
    ];
    if kind == JointKind::Pin {
        let span = scope.view.span(size);
        setters.extend([
            setter(table, "at", PointParser, move |pin, at| pin.at(at.within(span)))?,
            setter(table, "motor", Number::within(SPEED), |pin, spin| {
                pin.motor(Angle::degrees(spin))
            })?,
            setter(table, "torque", Number(0.0..=STRENGTH), Joint::torque)?,
            setter(table, "limits", Pair(Number::within(360.0)), |pin, ends| {
                pin.limits(Angle::degrees(ends.x), Angle::degrees(ends.y))
            })?,
        ]);
    } else {
        setters.push(setter(table, "length", Number(0.0..=RIGID_DISTANCE), Joint::length)?);
        if let Some(anchors) =
            table.get("anchors", List(Vector(RIGID_DISTANCE), "[[0, 0], [0, -20]]"))?
        {
            let [first, second] = anchors[..] else {
                return Err(table
                    .key("anchors")
                    .error("isn't two points", "give one for each body"));
            };
            setters.push(Some(Box::new(move |joint| joint.anchors(first, second))));
        }
    }
    if kind == JointKind::Spring {
        setters.push(setter(table, "stiffness", Number(0.0..=STRENGTH), Joint::stiffness)?);
        setters.push(setter(table, "damping", Number(0.0..=STRENGTH), Joint::damping)?);
    }
    table.finish().map(|()| setters.into_iter().flatten().collect())
}
