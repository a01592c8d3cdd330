//! What a rule does, in this order: `set`, `remove`, `reset`, `spawn`, and then `stop` or `restart`.

use std::collections::BinaryHeap;

use carom::physics::limits;
use carom::{BodyId, Other, Sound, Wave};

use super::Stepper;
use crate::art::AssetCache;
use crate::body::Prefab;
use crate::diagnostic::{Key, Result, suggest};
use crate::formula::{Formula, Use};
use crate::names::Subject;
use crate::parser::{Flag, List, Live, Source, ValueParser, Words, constant};
use crate::position;
use crate::quantity::Manner;
use crate::roster::Member;
use crate::schema::Schema;
use crate::state::Moment;
use crate::table::{Node, Table};
use crate::target::Target;

const TONES: [(&str, Sound); 6] = [
    ("click", Sound::tone(Wave::Triangle, 1400.0, 0.03)),
    ("beep", Sound::tone(Wave::Square, 660.0, 0.08).volume(0.6)),
    ("boop", Sound::tone(Wave::Square, 330.0, 0.08).volume(0.6)),
    ("thud", Sound::sweep(Wave::Sine, 160.0, 60.0, 0.15).volume(2.0)),
    ("win", Sound::sweep(Wave::Triangle, 440.0, 1320.0, 0.4)),
    ("lose", Sound::sweep(Wave::Saw, 300.0, 80.0, 0.5).volume(0.6)),
];

pub(super) struct Actions {
    set: Vec<(Target, Formula)>,
    remove: Vec<Subject>,
    reset: Vec<Subject>,
    spawn: Vec<(usize, Key)>,
    pub sound: Option<Sound>,
    restart: bool,
    stop: bool,
    /// Whether any of it bears on the motion, so that the world must stand at its time.
    pub intervenes: bool,
}

impl Actions {
    /// `pair` says how many of `this` and `other` the rule has.
    pub fn read(
        table: &mut Table,
        pair: usize,
        prefabs: &[Prefab],
        assets: &AssetCache,
    ) -> Result<Self> {
        let (state, mut set) = (&table.node.scope.state(), Vec::new());
        for (name, node) in table.entries("set", r#"written as { score = "score + 1" }"#)? {
            set.push((
                Target::find(&name, &node.key, state, pair)?,
                Live(Use::Acting(pair)).of(&node)?,
            ));
        }
        let mut subjects = |key: &'static str, pair| -> Result<Vec<Subject>> {
            let names = table.get(key, OneOrMore)?.unwrap_or_default();
            names
                .iter()
                .map(|name| Subject::find_bodies(name, &table.key(key), state, pair))
                .collect()
        };
        let (remove, reset) = (subjects("remove", pair)?, subjects("reset", pair)?);
        let spawn = subjects("spawn", 0)?;
        let family = |subject| match subject {
            Subject::Bodies(family, None) => Ok((family, table.key("spawn"))),
            _ => Err(table.key("spawn").error("names one copy", "name its [[body]]")),
        };
        let spawn: Vec<_> = spawn.into_iter().map(family).collect::<Result<_>>()?;
        let sound = table
            .get("sound", Words)?
            .map(|name| sound(&name, &table.key("sound"), assets))
            .transpose()?;
        let [restart, stop] =
            [table.get("restart", Flag)?, table.get("stop", Flag)?].map(Option::unwrap_or_default);

        let moves = |(target, _): &(Target, _)| match target {
            Target::Variable(place) => {
                prefabs.iter().any(|it| it.force.as_ref().is_some_and(|force| force.reads(*place)))
            }
            Target::Quantity(_) => true,
        };
        let intervenes = restart
            || stop
            || remove.len() + reset.len() + spawn.len() > 0
            || set.iter().any(moves);
        Ok(Self { set, remove, reset, spawn, sound, restart, stop, intervenes })
    }

    pub fn variables_set(&self) -> impl Iterator<Item = usize> {
        self.set.iter().filter_map(|(target, _)| {
            if let Target::Variable(place) = target { Some(*place) } else { None }
        })
    }

    /// A body that is removed stays in the world for the other rules of its instant to read, and joins `leaving`.
    pub fn apply(
        &self,
        stepper: &mut Stepper,
        time: f64,
        pair: [Option<Other>; 2],
        leaving: &mut Vec<BodyId>,
    ) -> Result {
        let moment = Moment { pair, ..stepper.state.at(time) };
        let values = self
            .set
            .iter()
            .map(|(_, formula)| formula.finite(moment))
            .collect::<Result<Vec<f64>>>()?;
        for ((target, formula), value) in self.set.iter().zip(values) {
            match target {
                Target::Variable(place) => stepper.state.variables.set(*place, value, time),
                Target::Quantity(quantity) => {
                    quantity.set(stepper.state, pair, value, Manner::AtOnce);
                    let refused =
                        |cause| formula.key().error("can't have that value", format!("{cause}"));
                    stepper.state.world.check().map_err(refused)?;
                }
            }
        }
        if !self.intervenes {
            return Ok(());
        }
        for subject in &self.remove {
            stepper.take_out(&stepper.in_play(*subject, pair), leaving);
        }
        for subject in &self.reset {
            stepper.reset(*subject, pair, leaving)?;
        }
        for (family, key) in &self.spawn {
            if stepper.state.world.len() >= limits::BODIES {
                return Err(key.error(
                    "adds a body too many",
                    format!("a scene holds at most {}; `remove` the old ones", limits::BODIES),
                ));
            }
            stepper.add(*family, &[stepper.state.roster.next_copy(*family)])?;
        }
        stepper.script.define_forces(stepper.state);
        stepper.state.agenda.is_stopped |= self.stop;
        stepper.state.agenda.restarts |= self.restart;
        Ok(())
    }
}

impl Stepper<'_> {
    fn in_play(&self, subject: Subject, pair: [Option<Other>; 2]) -> Vec<BodyId> {
        let now = Moment { pair, ..self.state.now() };
        subject
            .bodies(&now)
            .iter()
            .copied()
            .filter(|&id| self.state.roster.member(id).is_some())
            .collect()
    }

    fn take_out(&mut self, ids: &[BodyId], leaving: &mut Vec<BodyId>) {
        self.state.roster.remove(ids);
        leaving.extend(ids);
    }

    /// Adds the copies with these numbers as the file describes them, and as the player's sliders have changed them.
    fn add(&mut self, family: usize, copies: &[u32]) -> Result<Vec<BodyId>> {
        let (prefab, state) = (&self.script.prefabs[family], &mut *self.state);
        let setting = (state.view.span(self.size), self.script.settings.seed.unwrap_or_default());
        let made = copies.iter().map(|&copy| prefab.add(copy, state, self.trails, setting));
        let (ids, unplaced): (Vec<_>, Vec<_>) = made.collect::<Result<_>>()?;
        position::scatter(
            &mut state.world,
            unplaced.into_iter().flatten().collect(),
            &prefab.position_key,
        )?;
        prefab.force.iter().for_each(|force| force.apply(state, &ids));
        for (target, value) in self.choices {
            let Target::Quantity(quantity) = target else { continue };
            for &id in &ids {
                if matches!(quantity.subject, Subject::Bodies(..))
                    && quantity.subject.includes(Other::Body(id), state)
                {
                    quantity.of_this().set(
                        state,
                        [Some(Other::Body(id)), None],
                        *value,
                        Manner::AtOnce,
                    );
                }
            }
        }
        Ok(ids)
    }

    /// Makes the copies anew. One that a joint holds is kept, and takes the new one's place and motion.
    fn reset(
        &mut self,
        subject: Subject,
        pair: [Option<Other>; 2],
        leaving: &mut Vec<BodyId>,
    ) -> Result {
        let (old, roster) = (self.in_play(subject, pair), &self.state.roster);
        let (family, copies): (_, Vec<u32>) =
            match (subject, old.first().and_then(|&id| roster.member(id))) {
                (Subject::Bodies(family, None), _) => {
                    (family, (0..self.script.prefabs[family].count).collect())
                }
                (Subject::Bodies(family, Some(copy)), _) => (family, vec![copy]),
                (_, Some(Member { family, copy })) => (family as usize, vec![copy]),
                _ => return Ok(()),
            };
        let joined =
            self.state.world.joints().flat_map(|joint| joint.bodies().map(|body| body.id()));
        let joined = joined.collect::<BinaryHeap<_>>().into_sorted_vec();
        let (held, free): (Vec<_>, Vec<_>) =
            old.into_iter().partition(|id| joined.binary_search(id).is_ok());
        let numbers: Vec<u32> =
            held.iter().filter_map(|&id| Some(roster.member(id)?.copy)).collect();
        self.take_out(&free, leaving);
        // They mustn't keep the new ones from being scattered where they stand.
        free.iter()
            .for_each(|&id| _ = self.state.world.body_mut(id).set_collide(carom::Collide::None));
        let new = self.add(family, &copies)?;
        let model =
            |(&id, copy): (&BodyId, u32)| Some((id, new[copies.binary_search(&copy).ok()?]));
        let mut models = BinaryHeap::new();
        for (id, model) in held.iter().zip(numbers).filter_map(model) {
            let world = &mut self.state.world;
            let (body, is_paused) = (world.body(model), world.body(model).is_paused());
            let (position, velocity, angle, spin) =
                (body.position(), body.velocity(), body.angle(), body.spin());
            world
                .body_mut(id)
                .set_position(position)
                .set_velocity(velocity)
                .set_angle(angle)
                .set_spin(spin)
                .set_paused(is_paused);
            models.push(model);
        }
        self.state.meters.tallies.forget(&held);
        self.take_out(&models.into_sorted_vec(), leaving);
        Ok(())
    }
}

fn sound(name: &str, key: &Key, assets: &AssetCache) -> Result<Sound> {
    match TONES.into_iter().find(|tone| tone.0 == name) {
        Some((_, tone)) => Ok(tone),
        None if !name.contains('.') => {
            Err(key.error(format_args!("is {name:?}"), suggest(name, &TONES.map(|tone| tone.0))))
        }
        None if !cfg!(feature = "sound-files") => {
            Err(key.error("needs Carom's cargo feature `sound-files`", "turn it on"))
        }
        None => assets.sound(name).map_err(|cause| key.error("can't be played", cause.to_string())),
    }
}

/// A name, or a list of them.
struct OneOrMore;

impl ValueParser for OneOrMore {
    type Value = Vec<String>;

    fn schema(&self) -> Schema {
        Schema::Either(vec![Schema::Text, Schema::List(Schema::Text.into(), None)])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Vec<String>>> {
        if node.value.is_array() {
            List(Words, "").read_plain(node)
        } else {
            constant(vec![Words::of(node)?.to_owned()])
        }
    }
}
