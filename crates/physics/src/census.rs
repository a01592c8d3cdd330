//! How many bodies there are of each kind that bears on the [choice of an engine](crate::handover). It is kept up as
//! they change, so that a step never has to look at them all.

use crate::body_def::{BodyDef, BodyType};
use crate::params::WorldParams;
use crate::smooth::{MOST_SOURCES, Need, Trouble};
use crate::trajectory::Trajectory;
use crate::{Collide, Shape, Side, Wall};

/// The most free bodies in a small world, and in a very small one, which may have so many more of other kinds.
const SMALL: usize = 500;
const VERY_SMALL: [usize; 2] = [32, 2000];

#[derive(Clone, Copy)]
enum Kind {
    NeedsSeries,
    Charged,
    Dragged,
    Track,
    Free,
    Solid,
}

/// Whether one body is of each kind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kinds([bool; 6]);

impl Kinds {
    pub fn of(def: &BodyDef, trajectory: &Trajectory) -> Self {
        let is_free = def.body_type == BodyType::Dynamic && !def.paused;
        let is_solid = def.collide == Collide::All && !def.paused;
        Self([
            def.joints > 0 || def.needs_series(trajectory),
            def.charge != 0.0,
            is_free && def.drag != 0.0,
            is_solid && matches!(def.shape, Shape::Track(_)),
            is_free,
            is_solid,
        ])
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census([usize; 6]);

impl Census {
    /// Counts a body as what it now is, and no longer as what it was.
    #[inline]
    pub fn recount(&mut self, was: Kinds, is: Kinds) {
        for (count, (was, is)) in self.0.iter_mut().zip(was.0.into_iter().zip(is.0)) {
            *count = *count + usize::from(is) - usize::from(was);
        }
    }

    fn count(&self, kind: Kind) -> usize {
        self.0[kind as usize]
    }

    /// What a world of so many bodies in all has to gain from series, unless it is too large for them.
    pub fn need(&self, params: &WorldParams, bodies: usize) -> Option<Need> {
        let free = self.count(Kind::Free);
        let wraps = |sides: &[Side]| sides.iter().all(|&side| params.walls.get(side) == Wall::Wrap);
        let has_seam = self.count(Kind::Solid) > 1 && free > 0 && Side::ALL.chunks(2).any(wraps);
        if self.count(Kind::NeedsSeries) > 0 || self.count(Kind::Charged) > 0 && params.has_fields()
        {
            Some(Need::Essential)
        } else if has_seam || self.beyond_parabolas(params) > 0 {
            (free <= if params.attraction == 0.0 { SMALL } else { MOST_SOURCES })
                .then_some(Need::Preferred)
        } else {
            (free <= VERY_SMALL[0] && bodies <= VERY_SMALL[1]).then_some(Need::Passing)
        }
    }

    /// The free bodies whose motion parabolas can only approximate.
    pub fn beyond_parabolas(&self, params: &WorldParams) -> usize {
        let is_all = params.attraction != 0.0 || self.count(Kind::Track) > 0;
        self.count(if is_all { Kind::Free } else { Kind::Dragged })
    }

    /// Why they are left to parabolas, if it is for their number.
    pub fn trouble(&self, params: &WorldParams) -> Option<Trouble> {
        let free = self.count(Kind::Free);
        let are_sources = params.attraction != 0.0 && free > MOST_SOURCES;
        are_sources.then_some(Trouble::Sources).or((free > SMALL).then_some(Trouble::Many))
    }

    /// How many bodies act on each other from afar, of so many in all.
    pub fn sources(&self, params: &WorldParams, bodies: usize) -> usize {
        let charges = if params.coulomb == 0.0 { 0 } else { self.count(Kind::Charged) };
        if params.attraction == 0.0 { charges } else { bodies }
    }
}
