//! What the world is told of contacts. The beginning of a lasting one is reported once, and is always followed by
//! one parting. Within a step it may pass from one face or piece to the next unreported.

use carom_base::Vec2;

use super::contact::Contact as Touch;
use super::pair::PartPair;
use super::space::{Space, index_of};
use crate::body_def::BodyType;
use crate::solver::StepOutput;
use crate::{BodyId, Contact, Other, Parting};

/// The pairs whose beginning has been reported, in order. A sensor's has the parts that overlap.
#[derive(Clone, Debug, Default)]
pub(super) struct Reports(Vec<((BodyId, Other), Option<PartPair>)>);

/// Two parts' owners as they are reported: first the one that moves most freely, or else the older.
pub(super) fn names(parts: [u32; 2], space: &Space) -> (BodyId, Other) {
    let rank = |part: u32| {
        let body = space.body(space.parts[part as usize].body);
        (!body.is_dynamic(), body.def.body_type == BodyType::Static, space.owner(part))
    };
    let [first, second] = parts.map(rank);
    match (first.min(second).2, first.max(second).2) {
        (Other::Body(a), b) => (a, b),
        _ => unreachable!("two walls never meet"),
    }
}

impl Reports {
    fn place(&self, names: (BodyId, Other)) -> Result<usize, usize> {
        self.0.binary_search_by_key(&names, |entry| entry.0)
    }

    pub fn has(&self, names: (BodyId, Other)) -> bool {
        self.place(names).is_ok()
    }

    /// Takes over a pair that another solver has reported.
    pub fn adopt(&mut self, names: (BodyId, Other), sensed: Option<PartPair>) {
        match self.place(names) {
            Ok(place) => self.0[place].1 = sensed,
            Err(place) => self.0.insert(place, (names, sensed)),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (BodyId, Other)> {
        self.0.iter().map(|entry| entry.0)
    }

    /// Reports an impact, or the beginning of a lasting contact. The corners of one face count as one.
    pub fn report(
        &mut self,
        touch: &Touch,
        (impulse, lasting): (f64, bool),
        time: f64,
        space: &Space,
        output: &mut StepOutput,
    ) {
        let (a, b) = names(touch.key.parts, space);
        let is_known = self.has((a, b));
        if lasting && is_known && impulse == 0.0 {
            return;
        }
        let (point, normal) = space.locate(touch, index_of(a), time);
        let mut latest = output.contacts.iter_mut().rev().take_while(|it| it.time == time).take(8);
        let is_same = |it: &&mut Contact| {
            (it.a, it.b, it.lasting) == (a, b, lasting)
                && it.normal.dot(normal) > 1.0 - 1e-9
                && it.point != point
        };
        if let Some(same) = latest.find(is_same) {
            same.impulse += impulse;
            same.point += (point - same.point) * (impulse / same.impulse.max(f64::MIN_POSITIVE));
        } else if !(lasting && is_known) {
            output.contacts.push(Contact { time, a, b, point, normal, impulse, lasting });
        }
        if lasting && !is_known {
            self.adopt((a, b), None);
        }
    }

    /// Reports that a body has entered a sensor, if it has.
    pub fn sense(&mut self, id: PartPair, time: f64, space: &Space, output: &mut StepOutput) {
        let (pair, mut found) = (space.pair(id, time), Vec::new());
        pair.manifold(pair.touch, &mut found);
        if let Some(touch) = found.first() {
            self.report(touch, (0.0, true), time, space, output);
            self.adopt(names(id.parts, space), Some(id));
        }
    }

    /// Ends the pairs that no longer pass the test.
    fn retain(
        &mut self,
        output: &mut StepOutput,
        lasts: impl Fn((BodyId, Other), Option<PartPair>) -> bool,
    ) {
        let ended = self.0.extract_if(.., |&mut (names, sensed)| !lasts(names, sensed));
        output.partings.extend(ended.map(|((a, b), _)| Parting { a, b }));
    }

    /// Ends those that have come apart by this time.
    pub fn part(&mut self, time: f64, space: &Space, output: &mut StepOutput) {
        self.retain(output, |names, sensed| match sensed {
            Some(pair) => space.senses(pair) && space.overlaps(pair, time, -1.0),
            None => held(names, space).next().is_some(),
        });
    }

    /// Ends those of a body that goes out of play.
    pub fn forget(&mut self, id: BodyId, output: &mut StepOutput) {
        self.retain(output, |(a, b), _| a != id && b != Other::Body(id));
    }

    /// What a body is in lasting contact with, and the direction from each to it.
    pub fn touching(&self, id: BodyId, time: f64, space: &Space) -> Vec<(Other, Vec2)> {
        let mut all = Vec::new();
        for (a, b) in self.pairs() {
            if let Some(other) = (Parting { a, b }).partner_of(id) {
                let normals =
                    held((a, b), space).map(|touch| -space.locate(touch, index_of(id), time).1);
                let up = |normal: &Vec2| normal.dot(space.params.up());
                all.push((
                    other,
                    normals.max_by(|p, q| up(p).total_cmp(&up(q))).unwrap_or_default(),
                ));
            }
        }
        all
    }
}

fn held((a, b): (BodyId, Other), space: &Space) -> impl Iterator<Item = &Touch> {
    space
        .body(index_of(a))
        .held
        .iter()
        .filter(move |touch| touch.key.parts.iter().any(|&part| space.owner(part) == b))
}
