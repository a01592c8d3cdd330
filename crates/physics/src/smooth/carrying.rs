//! A [swept](crate::sweep) body starts and stops at once. What lies on it does so too, so that a lift which code or a
//! slider moves neither kicks its load nor throws it.

use carom_base::Vec2;

use super::contact::Contact;
use super::motion::BodyState;
use super::space::Space;
use crate::solver::StepOutput;

/// Gives all that a body presses on the change that its contacts feel, as it goes into this state.
pub(super) fn carry(
    space: &mut Space,
    index: u32,
    state: BodyState,
    now: f64,
    output: &mut StepOutput,
) {
    let before = space.body(index).state(now);
    let spin = (state.spin - before.spin).to_radians();
    // Each that is carried, with the change in its velocity.
    let mut carried = vec![(index, state.velocity - before.velocity)];
    let mut done = 0;
    while let Some(&(support, change)) = carried.get(done) {
        for load in space.near(support).into_iter().flat_map(|pair| space.bodies_of(pair)) {
            let lies_on = |contact: &&Contact| contact.lasting && contact.bodies.contains(&support);
            let is_new = carried.iter().all(|known| known.0 != load);
            if let Some(contact) = space.body(load).held.iter().find(lies_on).filter(|_| is_new) {
                let (point, into) = space.locate(contact, support, now);
                let turning = if done == 0 {
                    (point - before.position).perpendicular() * spin
                } else {
                    Vec2::ZERO
                };
                carried.push((load, into * (change + turning).dot(into)));
            }
        }
        done += 1;
    }
    let params = space.params;
    for (load, change) in carried.into_iter().skip(1) {
        let state = space.body(load).state(now);
        space.body_mut(load).restart(
            BodyState { velocity: state.velocity + change, ..state },
            now,
            &params,
        );
        output.trajectories.push((load as usize - 1, space.body(load).motion.trajectory(0.0, now)));
    }
}
