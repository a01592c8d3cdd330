use carom_base::{Error, Rect, Result, Vec2};

use crate::body::Spec;
use crate::flight::Flight;
use crate::store::{Held, Store};
use crate::walls::Room;
use crate::{BodyId, Collide, Contact, Wall, Walls, limits, lone};

/// Flights are timed on a short clock, set back whenever it passes this many seconds, so that times
/// keep a precision of 10⁻¹⁵ s however long the run.
const EPOCH: f64 = 8.0;

/// What holds for every body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laws {
    pub area: Rect,
    pub walls: Walls,
    pub gravity: Vec2,
    pub bounce: f64,
}

impl Laws {
    pub fn check(&self) -> Result {
        limits::area(self.area)?;
        limits::vector("gravity", self.gravity, limits::ACCELERATION)?;
        limits::within("the world's bounce", self.bounce, 0.0..=1.0).map(drop)
    }

    #[inline]
    pub fn room(&self, spec: &Spec) -> Room {
        let walls = if spec.collide == Collide::None { Wall::None.into() } else { self.walls };
        Room::new(self.area, walls, spec.shape.half_size())
    }
}

/// A world without its bodies' data, so that none of the work is generic.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub laws: Laws,
    pub store: Store,
    /// The time that users see, at the end of the latest step.
    pub time: f64,
    /// The same moment on the short clock.
    pub now: f64,
    pub contacts: Vec<Contact>,
    /// How many bodies ran out of impacts in the latest step.
    pub stalled: usize,
    /// The first change that was refused since the latest step.
    refusal: Option<Error>,
}

impl State {
    pub fn new() -> Self {
        let area = Rect::new(0.0, 0.0, 640.0, 480.0);
        let laws = Laws { area, walls: Walls::default(), gravity: Vec2::ZERO, bounce: 1.0 };
        let (store, contacts) = Default::default();
        Self { laws, store, time: 0.0, now: 0.0, contacts, stalled: 0, refusal: None }
    }

    /// Whether a change may go ahead. If not, the next step reports why.
    pub fn allows(&mut self, check: Result) -> bool {
        check.map_err(|error| self.refusal.get_or_insert(error)).is_ok()
    }

    pub fn change_laws(&mut self, change: impl FnOnce(&mut Laws)) {
        let mut laws = self.laws;
        change(&mut laws);
        if self.allows(laws.check()) {
            self.laws = laws;
            for slot in 0..self.store.records.len() {
                if self.store.records[slot].id.is_some() {
                    self.place(slot, self.motion(slot));
                }
            }
        }
    }

    pub fn add(&mut self, spec: Spec, flight: Flight) -> Result<BodyId> {
        self.refusal.take().map_or(Ok(()), Err)?;
        flight.check()?;
        spec.check(&flight)?;
        let room = self.laws.room(&spec);
        if room.play(0) < 0.0 || room.play(1) < 0.0 {
            let (body, area) = (spec.shape.half_size() * 2.0, self.laws.area.size());
            return Err(Error::new(format!(
                "a body of {} × {} doesn't fit between walls {} × {} apart",
                body.x, body.y, area.x, area.y
            )));
        }
        if self.store.len() == limits::BODIES {
            return Err(Error::new(format!("a world holds at most {} bodies", limits::BODIES)));
        }
        let flight = Flight { start: self.now, ..flight };
        let id = self.store.insert(spec, flight);
        self.place(id.slot(), flight);
        Ok(id)
    }

    /// The body's motion now, with whatever is held aside.
    pub fn motion(&self, slot: usize) -> Flight {
        let (flight, held) = (self.store.flights[slot].at(self.now), self.store.records[slot].held);
        Flight {
            velocity: flight.velocity + held.velocity,
            spin: flight.spin + held.spin,
            ..flight
        }
    }

    /// Gives the body this motion from now on, as far as the walls and its own settings allow.
    pub fn place(&mut self, slot: usize, mut flight: Flight) {
        let record = &mut self.store.records[slot];
        let room = self.laws.room(&record.spec);
        flight.position = room.contain(flight.position);
        flight.acceleration = self.laws.gravity + record.spec.acceleration;
        record.held = Held::default();
        for axis in 0..2 {
            if record.spec.paused || room.play(axis) <= 0.0 {
                record.held.velocity[axis] = std::mem::take(&mut flight.velocity[axis]);
                flight.acceleration[axis] = 0.0;
            }
        }
        if record.spec.paused {
            record.held.spin = std::mem::take(&mut flight.spin);
        }
        self.store.launch(slot, flight);
        self.store.due[slot] = lone::UNPLANNED;
    }

    pub fn step(&mut self, start: f64, seconds: f64) -> Result {
        self.refusal.take().map_or(Ok(()), Err)?;
        limits::within("the step's start", start, -1e15..=1e15)?;
        limits::within("the step's length", seconds, 0.0..=limits::STEP)?;
        if self.now >= EPOCH {
            self.set_clock_back();
        }
        let begin = self.now;
        self.store.history.begin(begin);
        self.contacts.clear();
        self.stalled = 0;
        (self.time, self.now) = (start + seconds, begin + seconds);

        lone::advance(self);

        for contact in &mut self.contacts {
            contact.time = start + (contact.time - begin);
        }
        // The key is total, so the order is the same whichever way the library sorts.
        self.contacts.sort_unstable_by(|p, q| {
            let pair = || (p.a, p.b).cmp(&(q.a, q.b));
            p.time.total_cmp(&q.time).then_with(pair).then(q.impulse.total_cmp(&p.impulse))
        });
        Ok(())
    }

    fn set_clock_back(&mut self) {
        let back = self.now.floor();
        self.now -= back;
        self.store.due.iter_mut().for_each(|due| *due -= back);
        self.store.flights.iter_mut().for_each(|flight| flight.start -= back);
    }
}
