//! Accelerations and forces that no step has found: those of a world that has just been made or changed, and the
//! forces among parabolas. They are worked out when first asked for, by a solver of their own, so that reading them
//! changes nothing.

use std::sync::Mutex;

use crate::params::WorldParams;
use crate::smooth::Smooth;
use crate::solver::Engine;
use crate::state::State;
use crate::stretches::{Stretch, Stretches};
use crate::{BodyId, limits};

/// The latest moment that was asked about, with the motions from there.
#[derive(Debug, Default)]
pub(crate) struct Preview(Mutex<Option<(f64, Stretches)>>);

impl Preview {
    #[inline]
    pub fn forget(&mut self) {
        self.0.get_mut().into_iter().for_each(|kept| *kept = None);
    }
}

impl State {
    /// A body's motion from `clock` on, with the forces on it. One that is fixed or paused has none.
    pub fn preview(&self, id: BodyId, clock: f64) -> Option<Stretch> {
        (!self.params.solver.is_rigid()).then_some(())?;
        let mut kept = self.series.preview.0.lock().ok()?;
        kept.take_if(|(time, _)| *time != clock);
        let (_, stretches) = kept.get_or_insert_with(|| (clock, self.look_ahead(clock)));
        stretches.find(|| id.slot(), clock).cloned()
    }

    fn look_ahead(&self, clock: f64) -> Stretches {
        // Among so many, the pulls alone would take longer than a step.
        let attraction =
            if self.store.len() > limits::SOURCES { 0.0 } else { self.params.attraction };
        let (mut smooth, has_all) = match &self.engine {
            Engine::Smooth(smooth) if clock == self.now => (Smooth::clone(smooth), true),
            _ => (
                Smooth::new(WorldParams { attraction, ..self.params }, clock, &self.reported()),
                false,
            ),
        };
        for (row, record) in self.store.records.iter().enumerate() {
            let is_missing = !record.def.paused && (!has_all || record.solver_index.is_none());
            if let Some(id) = record.id.filter(|_| is_missing) {
                let trajectory = self.store.history.find(row, &self.store.trajectories[row], clock);
                smooth.insert(id, &record.def, &trajectory.at(clock));
            }
        }
        smooth.set_time_offset(self.time_offset());
        smooth.preview(clock);
        let mut stretches = Stretches::default();
        stretches.extend(smooth.output.stretches.into_iter(), clock);
        stretches
    }
}
