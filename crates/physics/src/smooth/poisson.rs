//! The law of impact, which is Poisson's, as for [parabolas](crate::exact). Compression finds the impulses P that
//! leave nothing closing, and restitution gives each impact at least e·P again. A blow that passes through a duller
//! lasting contact loses there too. Joints take nothing from it.

use super::constraint::{Law, Row};
use super::island::Island;
use super::lcp::{Lcp, Mode};
use super::trouble::{Budget, Trouble};
use crate::losses::Losses;

/// A row that is closing.
pub(super) struct Impact {
    pub row: usize,
    pub bounce: f64,
    /// Whether it ends in a lasting contact, and whether it is fast enough to be told of.
    pub lasting: bool,
    pub is_felt: bool,
}

/// Changes the island's velocities, with the rows that have a mode. Gives each row's whole impulse.
pub(super) fn strike(
    island: &mut Island,
    rows: &[Row],
    modes: Vec<Mode>,
    impacts: &[Impact],
    budget: &mut Budget,
) -> Result<Vec<f64>, Trouble> {
    let before = island.rates();
    let mut speeds: Vec<f64> = rows.iter().map(|row| row.along(&before) - row.target).collect();
    let mut lcp = Lcp::new(rows, &island.inverse, modes.clone(), island.peak[0]);
    if !budget.solve(&mut lcp, &speeds)? {
        return Err(Trouble::Conflict);
    }
    let (mut impulses, mut change) = (lcp.lambda.clone(), lcp.change.clone());
    if impacts.iter().any(|impact| impact.bounce > 0.0) {
        let stored = |index: usize| {
            let (row, is_impact) = (&rows[index], impacts.iter().any(|impact| impact.row == index));
            let energy = || impulses[index] * impulses[index] * row.mobility(&island.inverse);
            let counts = row.law == Law::Push && (is_impact || row.contact.is_some());
            counts.then(|| (energy(), (!is_impact).then_some(row.bounce)))
        };
        let losses = Losses::of((0..rows.len()).filter_map(stored));
        lcp.modes = modes;
        for &Impact { row, bounce, .. } in impacts.iter().filter(|impact| impact.bounce > 0.0) {
            (lcp.floors[row], lcp.modes[row]) =
                (losses.lower(bounce) * impulses[row].max(0.0), Mode::Open);
        }
        speeds.iter_mut().zip(rows).for_each(|(speed, row)| *speed += row.along(&change));
        budget.solve(&mut lcp, &speeds)?;

        let is_driven = |place: usize| !island.is_free(place) && before[place] != [0.0; 3];
        let is_fed = rows.iter().any(|row| row.target != 0.0)
            || impacts.iter().any(|impact| impact.bounce > 1.0)
            || (0..before.len()).any(is_driven);
        let share = if is_fed { 1.0 } else { affordable(island, &before, &change, &lcp.change) };
        let add = |sums: &mut [f64], more: &[f64]| {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += share * more);
        };
        add(change.as_flattened_mut(), lcp.change.as_flattened());
        add(&mut impulses, &lcp.lambda);
    }
    island.states.iter_mut().zip(change).for_each(|(state, change)| state.speed_up(change));
    Ok(impulses)
}

/// The share of the rebound that leaves the island no more energy than it had. Unequal bounces in a wedge, or
/// friction, can give back more than was taken.
fn affordable(
    island: &Island,
    before: &[[f64; 3]],
    compression: &[[f64; 3]],
    rebound: &[[f64; 3]],
) -> f64 {
    // Twice the gain in energy is a·s² + 2b·s + c for a share s.
    let [mut a, mut b, mut c, mut whole] = [0.0; 4];
    for (place, n) in island.free().flat_map(|place| (0..3).map(move |n| (place, n))) {
        let inverse = island.inverse[place][n];
        let (v, dv, r) = (before[place][n], compression[place][n], rebound[place][n]);
        if inverse > 0.0 {
            a += r * r / inverse;
            b += (v + dv) * r / inverse;
            c += dv * (2.0 * v + dv) / inverse;
            whole += v * v / inverse;
        }
    }
    if a + 2.0 * b + c <= 1e-13 * whole {
        1.0
    } else {
        (((b * b - a * c).max(0.0).sqrt() - b) / a).clamp(0.0, 1.0)
    }
}
