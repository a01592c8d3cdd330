//! Brings an island back onto its constraints, by the least move as weighed by mass. Mostly there is nothing to do,
//! or only rounding to take out; but it is also what parts bodies that were placed on each other, and what draws
//! a rod to a new length. It is Newton's method on gap + J·Δq ≥ 0, and changes no velocity.

use super::body::SLACK;
use super::constraint::{Constraints, Law, Row};
use super::island::Island;
use super::lcp::{Lcp, Mode};
use super::space::Space;
use super::trouble::{Budget, Trouble};

const ROUNDS: usize = 60;
/// The most that a body turns in one round, in radians, since J holds only for a small turn.
const MOST_TURN: f64 = 0.4;
/// The most that it moves, as a multiple of the widest gap. More is asked only where the constraints nearly conflict.
const MOST_MOVE: f64 = 100.0;

/// Gives the island's rows as it leaves them, and whether anything moved by more than the gap at which things touch.
pub(super) fn project(
    island: &mut Island,
    space: &Space,
    budget: &mut Budget,
) -> Result<(Vec<Row<'static>>, bool), Trouble> {
    let (mut jumped, mut stuck) = (false, false);
    for _ in 0..ROUNDS {
        let rows =
            Constraints::of(island, &island.frames(space), &space.bodies, &space.params).rows;
        let mode = |row: &Row| match row.law {
            Law::Equal if row.jacobian[0][..2].iter().any(|j| j.value != 0.0) => Mode::Held,
            // Only a contact that another solver left a little open is so far from shut.
            Law::Push if row.contact.is_some() && !row.is_shut() && !jumped => Mode::Locked,
            Law::Push if row.gap.value < 0.0 => Mode::Held,
            Law::Push => Mode::Open,
            _ => Mode::Off,
        };
        let error =
            |row: &Row| if mode(row).is_held() { row.gap.value.abs() / row.touch } else { 0.0 };
        let worst = rows.iter().map(error).fold(0.0, f64::max);
        if worst < SLACK / 4.0 || stuck && worst < 1.0 {
            return Ok((rows, jumped));
        }
        if stuck {
            break;
        }
        let gaps: Vec<f64> = rows.iter().map(|row| row.gap.value).collect();
        let touch = rows.iter().map(|row| row.touch).fold(f64::INFINITY, f64::min);
        let mut lcp =
            Lcp::new(&rows, &island.inverse, rows.iter().map(mode).collect(), 1e6 * touch);
        budget.solve(&mut lcp, &gaps).map_err(|trouble| trouble.or(Trouble::Conflict))?;
        let largest =
            |n: usize| lcp.change.iter().map(|change| change[n].abs()).fold(0.0, f64::max);
        let widest = rows.iter().map(|row| error(row) * row.touch).fold(0.0, f64::max);
        let share =
            (MOST_TURN / largest(2)).min(MOST_MOVE * widest / largest(0).max(largest(1))).min(1.0);
        for (state, change) in island.states.iter_mut().zip(&lcp.change) {
            state.displace(change.map(|part| part * share));
        }
        stuck = rows.iter().all(|row| row.along(&lcp.change).abs() < row.touch * SLACK / 8.0);
        jumped |= worst > 1.0;
    }
    Err(Trouble::Conflict)
}
