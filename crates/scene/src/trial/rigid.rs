//! Where a scene meets the limits of the rigid solver, which `docs/rigid.md` lists. Each kind of warning is given once,
//! for its worst case.

use std::collections::BTreeMap;

use carom::physics::{BodyRef, Contact, JointRef};
use carom::{BodyId, JointKind, Look, Other, Side, Vec2, Wall, World};

use super::Warning;
use crate::Scene;

/// The seconds in which joints may pull their bodies to where they belong.
const SETTLING: f64 = 0.1;
/// The least error of position that shows, in pixels.
const VISIBLE: f64 = 1.0;
/// The least change of speed that shows, in pixels a second.
const VISIBLE_SPEED: f64 = 10.0;
/// The share of a joint's length, or of a motion's energy, by which it may be out.
const TOLERANCE: f64 = 0.02;
/// How many times its own mass a body bears before it gives by a pixel.
const LOAD: f64 = 150.0;
/// The furthest that a body looks ahead for moving ones in a step, in pixels.
const LOOKAHEAD: f64 = 1000.0;
/// The turn in a step, in degrees, beyond which a contact is out of date before the step ends.
const TURN: f64 = 45.0;

const RAISE_RATE: &str = "raise `rate` under [world]";
const USE_EXACT: &str = r#"use solver = "exact""#;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Limit {
    Stretch,
    Load,
    Speed,
    Spin,
    Seam,
    Swing,
    Bounce,
}

/// What the trial knows of a free body.
#[derive(Clone, Copy)]
struct Ledger {
    /// Its parent in a union-find of the bodies that have exchanged energy.
    parent: BodyId,
    /// Its velocity before the latest step, and how far down it reached.
    velocity: Vec2,
    bottom: f64,
    /// Its energy at the start, with that of its springs, and the most kinetic energy that it has had.
    first: f64,
    peak: f64,
    /// Whether something that the scene asks for, such as friction or a motor, changes its energy.
    exempt: bool,
    bounced: bool,
}

struct Trial<'a> {
    scene: &'a Scene,
    /// The length of one of the solver's steps, and of a pixel in the world's units.
    dt: f64,
    pixel: f64,
    ledgers: BTreeMap<BodyId, Ledger>,
    worst: BTreeMap<Limit, (f64, Warning)>,
}

impl Scene {
    pub(super) fn try_rigid(&self, steps: usize, dt: f64) -> carom::Result<Vec<Warning>> {
        let mut world = self.world().clone();
        let ledgers = world
            .bodies()
            .filter(is_free)
            .map(|body| {
                (body.id(), Ledger::open(body, &world, self.script.forces().next().is_some()))
            })
            .collect();
        let mut trial = Trial {
            scene: self,
            dt,
            pixel: self.run.state.view.scale.recip(),
            ledgers,
            worst: BTreeMap::new(),
        };
        world.joints().for_each(|joint| trial.open_joint(&joint));
        for _ in 0..steps {
            world.step(dt)?;
            trial.watch(&world);
        }
        trial.audit(&world);
        Ok(trial.worst.into_values().map(|(_, warning)| warning).collect())
    }
}

fn is_free(body: &BodyRef<Look>) -> bool {
    !body.is_fixed() && !body.is_driven() && !body.is_paused()
}

/// A body's kinetic energy, and its potential energy under its steady forces.
fn energy(body: BodyRef<Look>, world: &World) -> f64 {
    let force = (world.gravity() + body.own_acceleration()) * body.mass();
    body.kinetic_energy() - force.dot(body.center_of_mass())
}

/// How much further apart a joint's ends are than its length.
fn stretch(joint: &JointRef<Look>) -> f64 {
    let [from, to] = joint.ends();
    (to - from).length() - joint.length()
}

/// How far a body's box reaches in a direction.
fn extent(body: BodyRef<Look>, direction: Vec2) -> f64 {
    let bounds = body.bounds();
    bounds.center().dot(direction) + bounds.size().dot(direction.abs()) / 2.0
}

impl Ledger {
    fn open(body: BodyRef<Look>, world: &World, has_forces: bool) -> Self {
        let sides = [Side::Left, Side::Right, Side::Top, Side::Bottom];
        let force = world.gravity() + body.own_acceleration();
        let wraps =
            |side: Side| world.walls().get(side) == Wall::Wrap && side.outward().dot(force) != 0.0;
        Self {
            parent: body.id(),
            velocity: body.velocity(),
            bottom: extent(body, world.gravity().unit()),
            first: energy(body, world),
            peak: body.kinetic_energy(),
            exempt: has_forces
                || body.drag() > 0.0
                || body.torque() != 0.0
                || world.attraction() != 0.0
                || sides.into_iter().any(wraps),
            bounced: false,
        }
    }
}

impl Trial<'_> {
    fn name(&self, body: BodyRef<Look>) -> String {
        format!("`{}`", self.scene.name_of(Other::Body(body.id())))
    }

    fn joint_name(&self, joint: &JointRef<Look>) -> String {
        let [first, second] = joint.bodies().map(|body| self.name(body));
        let kind = format!("{:?}", joint.kind()).to_lowercase();
        format!("the {kind} between {first} and {second}")
    }

    /// Keeps a warning, unless a worse one of its kind is known.
    fn warn(
        &mut self,
        limit: Limit,
        severity: f64,
        remedy: &str,
        problem: impl FnOnce(&Self) -> String,
    ) {
        if self.worst.get(&limit).is_none_or(|(worst, _)| severity > *worst) {
            let warning = Warning { problem: problem(self), remedy: remedy.to_owned() };
            self.worst.insert(limit, (severity, warning));
        }
    }

    /// The root of a free body's group, with path halving.
    fn root(&mut self, mut id: BodyId) -> BodyId {
        while self.ledgers[&id].parent != id {
            let grandparent = self.ledgers[&self.ledgers[&id].parent].parent;
            self.ledgers.entry(id).and_modify(|ledger| ledger.parent = grandparent);
            id = grandparent;
        }
        id
    }

    /// Notes that these bodies exchange energy.
    fn link(&mut self, bodies: &[BodyRef<Look>], exempt: bool, bounced: bool) {
        let exempt = exempt || bodies.iter().any(|body| body.is_driven());
        let mut parent = None;
        for body in bodies.iter().filter(|body| is_free(body)) {
            let root = self.root(body.id());
            let parent = *parent.get_or_insert(root);
            self.ledgers.entry(root).and_modify(|ledger| {
                *ledger = Ledger {
                    parent,
                    exempt: ledger.exempt || exempt,
                    bounced: ledger.bounced || bounced,
                    ..*ledger
                };
            });
        }
    }

    /// Looks at the step just taken.
    fn watch(&mut self, world: &World) {
        world.joints().for_each(|joint| self.watch_joint(&joint, world.time()));
        for contact in world.contacts().iter().filter(|contact| contact.impulse > 0.0) {
            self.watch_contact(contact, world);
        }
        let crowded = world.bodies().filter(|body| !body.is_fixed()).nth(1).is_some();
        for body in world.bodies().filter(is_free) {
            let (way, turn) =
                (body.speed() * self.dt / self.pixel, body.spin().to_degrees().abs() * self.dt);
            if way > LOOKAHEAD && crowded {
                self.warn(Limit::Speed, way, RAISE_RATE, |trial| {
                    format!(
                        "{} goes {way:.0} pixels in a step, and may pass through others that move",
                        trial.name(body)
                    )
                });
            }
            let visible = body.shape().half_size().length() > 10.0 * VISIBLE * self.pixel;
            if turn > TURN && visible && body.touching().next().is_some() {
                self.warn(Limit::Spin, turn, RAISE_RATE, |trial| {
                    format!(
                        "{} turns {turn:.0}° in a step, and sinks into what it touches",
                        trial.name(body)
                    )
                });
            }
            self.ledgers.entry(body.id()).and_modify(|ledger| {
                ledger.velocity = body.velocity();
                ledger.bottom = extent(body, world.gravity().unit());
                ledger.peak = ledger.peak.max(body.kinetic_energy());
            });
        }
    }

    /// By how many pixels a joint that should hold its length is out, if that shows.
    fn error(&self, joint: &JointRef<Look>) -> Option<f64> {
        let error = match joint.kind() {
            JointKind::Spring => 0.0,
            JointKind::Rope => stretch(joint),
            _ => stretch(joint).abs(),
        };
        let shows = error > (VISIBLE * self.pixel).max(TOLERANCE * joint.length());
        (shows && joint.bodies().iter().any(is_free)).then_some(error / self.pixel)
    }

    fn open_joint(&mut self, joint: &JointRef<Look>) {
        let settles = self.error(joint).is_some();
        let lossy = self.scene.script.lossy_joints.binary_search(&joint.id()).is_ok();
        self.link(&joint.bodies(), settles || lossy || joint.motor().is_some(), false);
        if let Some(body) = joint.bodies().into_iter().find(is_free) {
            self.ledgers
                .entry(body.id())
                .and_modify(|ledger| ledger.first += joint.potential_energy());
        }
    }

    fn watch_joint(&mut self, joint: &JointRef<Look>, time: f64) {
        // A rope that has gone slack loses energy as it snaps taut.
        if joint.kind() == JointKind::Rope && stretch(joint) < -VISIBLE * self.pixel {
            self.link(&joint.bodies(), true, false);
        }
        if let Some(pixels) = self.error(joint).filter(|_| time > SETTLING) {
            let remedy = format!(
                "{USE_EXACT}, make the masses of joined bodies more alike, or {RAISE_RATE}"
            );
            self.warn(Limit::Stretch, pixels, &remedy, |trial| {
                format!("{} gives by {pixels:.1} pixels", trial.joint_name(joint))
            });
        }
    }

    fn watch_contact(&mut self, contact: &Contact, world: &World) {
        let a = world.body(contact.a);
        let Other::Body(b) = contact.b else {
            return self.link(&[a], a.bounce() < 1.0 || a.friction() > 0.0, true);
        };
        let b = world.body(b);
        let bounce = if is_free(&b) {
            a.bounce().min(b.bounce())
        } else {
            b.own_bounce().unwrap_or(a.bounce())
        };
        self.link(&[a, b], bounce != 1.0 || a.friction().max(b.friction()) > 0.0, true);
        if !is_free(&a) || !is_free(&b) || world.gravity() == Vec2::ZERO {
            return;
        }
        let down = world.gravity().unit();
        let [upper, lower] =
            if (b.position() - a.position()).dot(down) > 0.0 { [a, b] } else { [b, a] };
        let load = upper.mass() / lower.mass();
        if contact.lasting && load > LOAD && contact.normal.dot(down).abs() > 0.5 {
            let remedy = format!("keep their masses within {LOAD} to 1");
            self.warn(Limit::Load, load, &remedy, |trial| {
                let [upper, lower] = [upper, lower].map(|body| trial.name(body));
                format!("{upper} has {load:.0} times the mass of {lower}, and sinks into it")
            });
        }
        self.watch_seam(upper, lower, world);
    }

    /// Warns if one free body slid level with another's top, up to a seam, and lost more speed than friction takes.
    fn watch_seam(&mut self, upper: BodyRef<Look>, lower: BodyRef<Look>, world: &World) {
        let (before, down) = (self.ledgers[&upper.id()], world.gravity().unit());
        let ahead = down.perpendicular() * before.velocity.dot(down.perpendicular()).signum();
        let [margin, slow] = [VISIBLE, VISIBLE_SPEED].map(|pixels| pixels * self.pixel);
        let top = -extent(lower, -down);
        let level = (before.bottom - top).abs() < margin && before.velocity.dot(down).abs() < slow;
        // In a heap that has fallen about, a seam is chance and a trip doesn't show.
        let in_place = |body: BodyRef<Look>| {
            (body.position() - self.scene.world().body(body.id()).position()).length() < margin
        };
        let friction = upper.friction().max(lower.friction()) * world.gravity().length() * self.dt;
        let lost = (before.velocity - upper.velocity()).dot(ahead) - friction;
        let beside = down * (top + margin) - ahead * (extent(lower, -ahead) + margin);
        if level && lost > slow && in_place(lower) && world.bodies_at(beside).any(in_place) {
            self.warn(Limit::Seam, lost, "make what it crosses fixed, or one body", |trial| {
                format!(
                    "{} trips on the edge of {}, which is flush with its path",
                    trial.name(upper),
                    trial.name(lower)
                )
            });
        }
    }

    /// Compares the energy of each group that should have kept it with what it had at first.
    fn audit(&mut self, world: &World) {
        let mut groups: BTreeMap<BodyId, Vec<BodyRef<Look>>> = BTreeMap::new();
        for body in world.bodies().filter(is_free) {
            groups.entry(self.root(body.id())).or_default().push(body);
        }
        let mut joints: BTreeMap<BodyId, Vec<JointRef<Look>>> = BTreeMap::new();
        for joint in world.joints() {
            if let Some(body) = joint.bodies().into_iter().find(is_free) {
                joints.entry(self.root(body.id())).or_default().push(joint);
            }
        }
        for (root, bodies) in groups {
            let ledgers = || bodies.iter().map(|body| self.ledgers[&body.id()]);
            let joints = joints.remove(&root).unwrap_or_default();
            let held = bodies
                .iter()
                .map(|&body| energy(body, world))
                .chain(joints.iter().map(JointRef::potential_energy));
            let change = held.sum::<f64>() - ledgers().map(|ledger| ledger.first).sum::<f64>();
            let peak: f64 = ledgers().map(|ledger| ledger.peak).sum();
            let mass: f64 = bodies.iter().map(BodyRef::mass).sum();
            let visible = mass
                * ((VISIBLE_SPEED * self.pixel).powi(2) / 2.0
                    + world.gravity().length() * VISIBLE * self.pixel);
            if ledgers().any(|ledger| ledger.exempt)
                || change.abs() <= visible.max(TOLERANCE * peak)
            {
                continue;
            }
            let share = change.abs() / peak.max(change.abs());
            let verb = if change < 0.0 { "loses" } else { "gains" };
            let drift = format!(
                "{verb} {:.0}% of the energy of its motion in {:.1} s",
                100.0 * share,
                world.time()
            );
            let leaky =
                joints.iter().find(|joint| joint.kind() != JointKind::Rod).or(joints.first());
            match leaky.filter(|_| !ledgers().any(|ledger| ledger.bounced)) {
                Some(joint) => {
                    let rod = matches!(joint.kind(), JointKind::Pin | JointKind::Rope)
                        .then_some(" use a rod,");
                    self.warn(
                        Limit::Swing,
                        share,
                        &format!("{USE_EXACT},{} or {RAISE_RATE}", rod.unwrap_or_default()),
                        |trial| format!("what swings on {} {drift}", trial.joint_name(joint)),
                    );
                }
                None => {
                    let others = if bodies.len() > 1 { ", with what it meets," } else { "" };
                    self.warn(
                        Limit::Bounce,
                        share,
                        &format!("{USE_EXACT}, or {RAISE_RATE}"),
                        |trial| {
                            format!(
                                "{}{others} {drift}, though its bounces are elastic",
                                trial.name(bodies[0])
                            )
                        },
                    );
                }
            }
        }
    }
}
