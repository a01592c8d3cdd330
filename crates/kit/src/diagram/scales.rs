use carom_game::World;
use carom_physics::BodyId;

use super::Quantity;
use super::vectors::{Arrow, read};
use crate::Camera;

/// The longest arrow of a kind, as a share of the screen's shorter side.
const LENGTH: f64 = 0.21;
/// It may grow by this factor before its kind's scale shrinks.
const SLACK: f64 = 1.4;
/// How far it looks ahead, in steps of so many seconds, and the most bodies that it does so among.
const FORESIGHT: (u32, f64) = (120, 0.05);
const FEW_BODIES: usize = 200;
/// The seconds for which a peak is remembered, and those that a scale takes to shrink and to grow back.
const MEMORY: f64 = 8.0;
const EASING: [f64; 2] = [0.08, 1.0];

/// How long [`Arrow`]s are. Velocities share one scale, accelerations another and forces a third, so that those of a
/// kind can be compared, on any body and from moment to moment. A scale shrinks only while its arrows would be too long.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArrowScales {
    kinds: [Scale; 3],
    /// When the latest period of memory began, and the latest update.
    times: [f64; 2],
}

/// Each is the size of a quantity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Scale {
    /// What gets the longest arrow now, and what would if nothing had outgrown it.
    full: f64,
    usual: f64,
    /// The greatest in the latest period of memory, and in the one before.
    peaks: [f64; 2],
}

fn kind(quantity: Quantity) -> usize {
    (quantity as usize).min(2)
}

impl ArrowScales {
    /// Scales that suit these bodies' arrows, found by playing a copy of a small world for six seconds. Those that leave
    /// its area no longer count.
    pub fn new(world: &World, bodies: &[(BodyId, &[Arrow])]) -> Self {
        let mut peaks = greatest(world, bodies);
        let is_scaled = |it: &(BodyId, &[Arrow])| it.1.iter().all(|arrow| arrow.scale.is_some());
        if world.len() <= FEW_BODIES && !bodies.iter().all(is_scaled) {
            let mut copy = world.clone();
            for _ in 0..FORESIGHT.0 {
                if copy.step(FORESIGHT.1).is_err() || copy.stalled() > 0 {
                    break;
                }
                let is_inside = |it: &(BodyId, _)| {
                    copy.get(it.0).is_some_and(|body| copy.area().overlaps(body.bounds()))
                };
                let inside: Vec<_> = bodies.iter().copied().filter(is_inside).collect();
                peaks
                    .iter_mut()
                    .zip(greatest(&copy, &inside))
                    .for_each(|(peak, now)| *peak = peak.max(now));
            }
        }
        let kinds = peaks.map(|peak| Scale { full: peak, usual: peak, peaks: [0.0; 2] });
        Self { kinds, times: [world.time(); 2] }
    }

    /// Looks at the arrows after a step.
    pub fn update(&mut self, world: &World, bodies: &[(BodyId, &[Arrow])]) {
        let (now, [began, last]) = (world.time(), self.times);
        let forgets = !(began..began + MEMORY).contains(&now);
        self.times = [if forgets { now } else { began }, now];
        for (scale, peak) in self.kinds.iter_mut().zip(greatest(world, bodies)) {
            let [latest, before] = if forgets { [0.0, scale.peaks[0]] } else { scale.peaks };
            scale.peaks = [latest.max(peak), before];
            let wanted = scale.usual.max(scale.peaks[0].max(before) / SLACK);
            let share = (now - last).abs() / EASING[usize::from(wanted < scale.full)];
            scale.full =
                (scale.full + (wanted - scale.full) * share.min(1.0)).max(peak / (2.0 * SLACK));
        }
    }

    /// The world's length for each unit of an arrow's quantity.
    pub(super) fn of(&self, arrow: &Arrow, camera: &Camera) -> f64 {
        let longest = LENGTH * camera.screen.x.min(camera.screen.y) / camera.zoom;
        let full = self.kinds[kind(arrow.quantity)].full;
        arrow.scale.unwrap_or(if full > 0.0 { longest / full } else { 0.0 })
    }
}

/// The greatest value of each kind, among the arrows that have no scale of their own.
fn greatest(world: &World, bodies: &[(BodyId, &[Arrow])]) -> [f64; 3] {
    let mut peaks = [0f64; 3];
    for (body, arrows) in bodies.iter().filter_map(|&(id, arrows)| Some((world.get(id)?, arrows))) {
        // What is left of a sum that cancels is rounding, and mustn't be drawn large.
        let gravity = world.gravity().length();
        let noise =
            [1e-9 * world.area().size().length(), 1e-6 * gravity, 1e-6 * gravity * body.mass()];
        for reading in read(world, body, world.time(), arrows) {
            let (arrow, size) = (&arrows[reading.arrow], reading.value.length());
            let kind = kind(arrow.quantity);
            if arrow.scale.is_none() && size > noise[kind] {
                peaks[kind] = peaks[kind].max(size);
            }
        }
    }
    peaks
}
