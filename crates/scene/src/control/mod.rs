//! `[[control]]`: the ways that a player moves bodies.

mod follow;
mod grab;
mod keys;
mod kick;
mod paddle;
mod tether;
mod thrust;
mod walk;

use carom::physics::BodyRef;
use carom::{Angle, BodyId, Canvas, Collide, Look, Shape, Solver, Step, Vec2, World};

use self::follow::Follow;
use self::grab::Grab;
use self::kick::Kick;
use self::paddle::Paddle;
use self::thrust::Thrust;
use self::walk::Walk;
use crate::body::Prefab;
use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::names::Subject;
use crate::parser::{Choice, Words};
use crate::roster::Roster;
use crate::state::State;
use crate::table::Table;
use crate::view::View;

#[derive(Clone, Copy, PartialEq)]
enum ControlKind {
    Kick,
    Thrust,
    Follow,
    Move,
    Grab,
    Walk,
}

const KIND: Choice<ControlKind> = Choice(&[
    ("kick", ControlKind::Kick),
    ("thrust", ControlKind::Thrust),
    ("follow", ControlKind::Follow),
    ("move", ControlKind::Move),
    ("grab", ControlKind::Grab),
    ("walk", ControlKind::Walk),
]);

/// A control whose body has yet to be made.
pub(crate) struct ControlDef<'a> {
    table: Table<'a>,
    kind: ControlKind,
    body: Option<String>,
}

impl<'a> ControlDef<'a> {
    /// Finds which body is meant, and makes that one a paddle if it is to be moved, or a walker.
    pub fn read(mut table: Table<'a>, prefabs: &mut [Prefab]) -> Result<Self> {
        let kind = table.needed("kind", KIND)?;
        let first = prefabs.iter().find(|prefab| prefab.may_move && kind != ControlKind::Grab);
        let body = table.get("body", Words)?.or(first.map(|prefab| prefab.name.clone()));
        let family = body.as_ref().and_then(|body| body.split('[').next());
        match (prefabs.iter_mut().find(|prefab| Some(&*prefab.name) == family), kind) {
            (Some(prefab), ControlKind::Move) => prefab.drive_by_default(),
            (Some(prefab), ControlKind::Walk) if SMOOTH => prefab.make_walk(),
            _ => {}
        }
        Ok(Self { table, kind, body })
    }

    pub fn build(self, state: &State) -> Result<Control> {
        let Self { mut table, kind, body } = self;
        table.has_units = true;
        let key = table.key("body");
        let subject = match &body {
            Some(name) => Subject::find_bodies(name, &key, state, 0)?,
            None if kind == ControlKind::Grab => Subject::World,
            None => {
                return Err(key.error("has no body to move", "add a [[body]] that isn't fixed"));
            }
        };
        let now = state.now();
        let bodies = subject.bodies(&now);
        let flaw = |id: &BodyId| match (state.world.body(*id), kind) {
            (body, _) if body.is_fixed() => Some(("is fixed", "leave out `fixed`")),
            (body, ControlKind::Thrust | ControlKind::Grab) if body.is_driven() => {
                Some(("is driven", "only `kick`, `follow` and `move` work on a driven body"))
            }
            (body, ControlKind::Thrust) if !can_turn(&state.world, body) => Some((
                "can't turn",
                r#"make it a circle with a `path`, give it collide = "none", or use solver = "rigid""#,
            )),
            _ => None,
        };
        if let Some((name, (flaw, remedy))) = body.zip(bodies.iter().find_map(flaw)) {
            return Err(key.error(format_args!("is {name:?}, which {flaw}"), remedy));
        }
        let action = match kind {
            ControlKind::Kick => Action::Kick(Kick::read(&mut table, &state.world, bodies)?),
            ControlKind::Thrust => Action::Thrust(Thrust::read(&mut table, state.view)?),
            ControlKind::Follow => Action::Follow(Follow::read(&mut table, state.view)?),
            ControlKind::Move => Action::Move(Paddle::read(&mut table, state.view)?),
            ControlKind::Grab => Action::Grab(Grab::default()),
            ControlKind::Walk => Action::Walk(Walk::read(&mut table, state.view)?),
        };
        table.finish().map(|()| Control { subject, action })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Control {
    subject: Subject,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Kick(Kick),
    Thrust(Thrust),
    Follow(Follow),
    Move(Paddle),
    Grab(Grab),
    Walk(Walk),
}

impl Control {
    /// Acts on the world before it takes this step.
    pub fn update(&mut self, step: &mut Step, State { world, roster, view, .. }: &mut State) {
        let bodies = self.bodies(roster);
        match &mut self.action {
            Action::Kick(kick) => kick.update(step, world, bodies, *view),
            Action::Thrust(thrust) => thrust.update(step, world, bodies, *view),
            Action::Follow(follow) => follow.update(step, world, bodies, *view),
            Action::Move(paddle) => paddle.update(step, world, bodies, *view),
            Action::Grab(grab) => grab.update(step, world, bodies, *view),
            Action::Walk(walk) if SMOOTH => walk.update(step, world, bodies),
            Action::Walk(_) => {}
        }
    }

    fn bodies<'a>(&self, roster: &'a Roster) -> &'a [BodyId] {
        match self.subject {
            Subject::Bodies(family, copy) => roster.copies(family, copy),
            _ => &roster.ids,
        }
    }

    /// Draws what it shows over the bodies, on a canvas in pixels.
    pub fn draw(&self, canvas: &mut Canvas, State { world, roster, .. }: &State, view: View) {
        match &self.action {
            Action::Kick(kick) => kick.draw(canvas, view),
            Action::Thrust(thrust) => thrust.draw(canvas, world, self.bodies(roster), view),
            Action::Grab(grab) => grab.draw(canvas, world, view),
            Action::Follow(_) | Action::Move(_) | Action::Walk(_) => {}
        }
    }
}

fn can_turn(world: &World, body: BodyRef<'_, Look>) -> bool {
    world.solver() == Solver::Rigid
        || matches!(body.shape(), Shape::Circle(_))
        || body.collide() == Collide::None
}

/// Makes a body keep this velocity through the next step, whatever gravity there is.
fn carry(world: &mut World, id: BodyId, velocity: Vec2) {
    // Knocks would otherwise add up to a whirl.
    if world.solver() == Solver::Rigid {
        world.body_mut(id).set_spin(Angle::ZERO);
    }
    let body = world.body(id);
    let weight = (world.gravity() + body.own_acceleration()) * body.mass();
    world.body_mut(id).set_paused(false).set_velocity(velocity).apply_force(-weight);
}
