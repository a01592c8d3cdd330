//! `[[shot]]`.

use carom::{Random, Shot};

use crate::build::each;
use crate::diagnostic::Result;
use crate::draw::{Draw, Source};
use crate::names::Subject;
use crate::parser::{Number, Vector, Words};
use crate::scope::Scope;
use crate::state::Moment;
use crate::table::Table;

const SECONDS: Number = Number(0.0..=1e6);

pub(super) struct ShotDef {
    at: Option<Source<f64>>,
    follow: Option<Subject>,
    position: Option<Source<carom::Vec2>>,
    /// Each with the method that it is given to.
    numbers: Vec<(Source<f64>, Setter)>,
    pub changes_pace: bool,
}

type Setter = fn(Shot, f64) -> Shot;

/// Refuses shots that are out of order, since each waits for those before it.
pub(super) fn read(tables: Vec<Table>, scope: &Scope) -> Result<Vec<ShotDef>> {
    let mut latest = 0.0;
    each(tables, |mut table, _| {
        let shot = ShotDef::read(&mut table)?;
        let is_written = table.node.value.get("at").is_none_or(|at| !at.get_ref().is_str());
        let at = shot.at.as_ref().map_or(Ok(0.0), |at| scope.value(at))?;
        if is_written && at < std::mem::replace(&mut latest, at) {
            return Err(table
                .key("at")
                .error("is before the shot above it", "write shots in the order that they play"));
        }
        shot.now(scope.state().now()).map(|_| shot)
    })
}

impl ShotDef {
    fn read(table: &mut Table) -> Result<Self> {
        let at = table.source("at", Number::within(1e60))?;
        let follow = table.get("follow", Words)?;
        let follow = follow.map(|name| {
            Subject::find_bodies(&name, &table.key("follow"), &table.node.scope.state(), 0)
        });
        let keys: [(_, _, Setter); 4] = [
            ("zoom", Number(1e-3..=1e6), Shot::zoom),
            ("speed", Number::SHARE, Shot::speed),
            ("hold", SECONDS, Shot::hold),
            ("ease", SECONDS, Shot::ease),
        ];
        let mut numbers = Vec::new();
        for (key, range, set) in keys {
            numbers.extend(table.source(key, range)?.map(|source| (source, set)));
        }
        let speed = table.get("speed", Number::SHARE)?;
        table.has_units = true;
        let position = table.source("position", Vector(carom::physics::limits::DISTANCE))?;
        table.finish()?;
        if speed == Some(0.0) && !table.node.has("hold") {
            return Err(table
                .key("speed")
                .error("is 0, which would never end", "add `hold`, in seconds"));
        }
        Ok(Self {
            at,
            follow: follow.transpose()?,
            position,
            numbers,
            changes_pace: speed.is_some(),
        })
    }

    /// It with its formulas worked out. It follows the newest copy of its body.
    pub fn now(&self, moment: Moment) -> Result<Shot> {
        Draw::values(moment, Random::new(0), |draw| {
            let shot = Shot::at(
                self.at.as_ref().map_or(0.0, |at| at(draw)) * moment.state.view.units.time,
            );
            let shot =
                self.numbers.iter().fold(shot, |shot, (number, set)| set(shot, number(draw)));
            let shot = self.position.iter().fold(shot, |shot, at| shot.looking_at(at(draw)));
            let body = self.follow.and_then(|it| it.bodies(&moment).last().copied());
            body.into_iter().fold(shot, Shot::follow)
        })
    }
}
