use carom_base::{Vec2, math};
use carom_game::World;
use carom_physics::BodyId;

use crate::{Camera, Curve, Ease, Mix};

/// Times this close, in seconds, are one moment.
const ROUNDING: f64 = 1e-9;

/// How the action is shown from one of its times on: `Shot::at(2.5).follow(ball).zoom(3.0).speed(0.1)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Shot {
    at: f64,
    follow: Option<BodyId>,
    center: Option<Vec2>,
    zoom: f64,
    speed: f64,
    hold: Option<f64>,
    ease: f64,
}

impl Shot {
    /// The whole view at full speed, from this time of the action on.
    pub fn at(time: f64) -> Self {
        Self { at: time, follow: None, center: None, zoom: 1.0, speed: 1.0, hold: None, ease: 0.5 }
    }

    /// With this body in the middle.
    pub fn follow(self, body: BodyId) -> Self {
        Self { follow: Some(body), ..self }
    }

    /// With this point of the world in the middle, unless it follows a body that is there.
    pub fn looking_at(self, center: impl Into<Vec2>) -> Self {
        Self { center: Some(center.into()).filter(|at| at.is_finite()), ..self }
    }

    /// So many times as close, from 0.001 to a million.
    pub fn zoom(self, zoom: f64) -> Self {
        Self { zoom: if zoom > 1e-3 { zoom.min(1e6) } else { 1e-3 }, ..self }
    }

    /// At this share of full speed. At 0, the action stops at exactly the shot's time.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed: if speed > 0.0 { speed.min(1.0) } else { 0.0 }, ..self }
    }

    /// Lasting so many real seconds before a later shot may begin. If none does, its speed is then the one before it.
    pub fn hold(self, seconds: f64) -> Self {
        Self { hold: Some(seconds), ..self }
    }

    /// Taking so many real seconds to come from the shot before. It starts at 0.5.
    pub fn ease(self, seconds: f64) -> Self {
        Self { ease: seconds, ..self }
    }
}

/// Plays [`Shot`]s in turn: it keeps the action's clock, and moves a camera.
///
/// ```
/// # use carom_kit::{Director, Shot};
/// let mut director = Director::new([Shot::at(1.0).speed(0.0).hold(2.0).ease(0.0)]);
/// for step in 0..16 {
///     let seconds = director.update(f64::from(step) / 4.0, 0.25); // for `world.step`
/// }
/// assert_eq!(director.action_time(4.0), 2.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Director {
    shots: Vec<Shot>,
    /// The real time at which each has begun, so far.
    begun: Vec<f64>,
    /// Real times through the latest step, each with the action's.
    clock: Vec<[f64; 2]>,
}

impl Director {
    /// One at the action's time zero. Each shot waits for those before it.
    pub fn new(shots: impl IntoIterator<Item = Shot>) -> Self {
        Self { shots: shots.into_iter().collect(), begun: Vec::new(), clock: Vec::new() }
    }

    /// The shots, to change as it plays.
    pub fn shots_mut(&mut self) -> &mut [Shot] {
        &mut self.shots
    }

    /// The place of the latest shot to begin.
    pub fn shot(&self) -> Option<usize> {
        self.begun.len().checked_sub(1)
    }

    /// Takes a step from a real time and of so many real seconds, and gives how many of the action's pass in it.
    pub fn update(&mut self, start: f64, seconds: f64) -> f64 {
        let (first, end) = (self.action_time(f64::MAX), start + seconds);
        let (mut now, mut time) = (start, first);
        self.clock.clear();
        self.clock.push([now, time]);
        loop {
            let held = self.shot().and_then(|n| Some(self.begun[n] + self.shots[n].hold?));
            let held = held.filter(|until| *until > now + ROUNDING);
            let next =
                self.shots.get(self.begun.len()).filter(|_| held.is_none()).map(|shot| shot.at);
            if next.is_some_and(|at| at <= time + ROUNDING) {
                self.begun.push(now);
                continue;
            }
            if now >= end {
                return time - first;
            }
            let speed = self.speed_at(now, held.is_some());
            let reached = next.map(|at| now + (at - time) / speed).filter(|then| *then > now);
            let until = held.or(reached).map_or(end, |then| then.min(end));
            time = next.filter(|_| Some(until) == reached).unwrap_or(time + (until - now) * speed);
            now = until;
            self.clock.push([now, time]);
        }
    }

    /// The speed now, which eases from the shot before, and back to it after a hold.
    fn speed_at(&self, now: f64, is_held: bool) -> f64 {
        let Some(n) = self.shot() else { return 1.0 };
        let (shot, lasting) =
            (&self.shots[n], self.shots[..n].iter().rfind(|it| it.hold.is_none()));
        let before = lasting.map_or(1.0, |it| it.speed);
        let was_held = n > 0 && self.shots[n - 1].hold.is_some();
        let from = if was_held { self.shots[n - 1].speed } else { before };
        match shot.hold.filter(|_| !is_held) {
            Some(hold) => shot.speed.mix(before, eased(now - self.begun[n] - hold, shot.ease)),
            None if shot.speed == 0.0 => 0.0,
            None => from.mix(shot.speed, eased(now - self.begun[n], shot.ease)),
        }
    }

    /// The action's time at a real time within the latest step, such as a frame's.
    pub fn action_time(&self, time: f64) -> f64 {
        let within = self.clock.array_windows().find(|[_, to]| time < to[0]);
        within.map_or(self.clock.last().map_or(0.0, |last| last[1]), |[from, to]| {
            from[1].mix(to[1], ((time - from[0]) / (to[0] - from[0])).max(0.0))
        })
    }

    /// The camera at a real time, given the one that shows the whole view. The world is read at `world_time`.
    pub fn camera(&self, whole: Camera, time: f64, world: &World, world_time: f64) -> Camera {
        let share = |n: usize| eased(time - self.begun[n], self.shots[n].ease);
        let settled = (0..self.begun.len()).rfind(|&n| share(n) == 1.0).unwrap_or(0);
        let (mut center, mut zoom) = (whole.center, 1.0);
        for (n, shot) in self.shots.iter().enumerate().take(self.begun.len()).skip(settled) {
            let body = shot.follow.and_then(|id| Some(world.get(id)?.at(world_time).position()));
            // Zoom changes by equal factors, and the subject crosses the screen evenly meanwhile.
            let (share, subject) = (share(n), body.or(shot.center).unwrap_or(whole.center));
            let next = zoom * math::pow(shot.zoom / zoom, share);
            let way = if shot.zoom > zoom {
                1.0 - (1.0 - share) * zoom / next
            } else {
                share * shot.zoom / next
            };
            (center, zoom) = (center.mix(subject, way), next);
        }
        whole.looking_at(center).zoom(whole.zoom * zoom)
    }
}

fn eased(elapsed: f64, seconds: f64) -> f64 {
    let is_done = elapsed >= seconds.max(0.0);
    if is_done { 1.0 } else { Ease::InOut(Curve::Sine).apply(elapsed.max(0.0) / seconds) }
}
