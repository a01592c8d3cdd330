//! `show`: when something is seen.

use super::Sight;
use crate::diagnostic::{Result, suggest};
use crate::feature::SMOOTH;
use crate::formula::{Formula, Use};
use crate::parser::{Live, Number, Words};
use crate::schema::Schema;
use crate::state::{Moment, ROUNDING, Stage};
use crate::table::Table;

#[derive(Clone, Debug)]
pub(crate) struct Cue {
    condition: Option<Formula>,
    from: Option<Formula>,
    to: Option<Formula>,
    shot: Option<usize>,
    /// In seconds of play.
    pub fade: f64,
    /// Its place among those that fade.
    place: Option<usize>,
}

impl Cue {
    /// The `show` of a table, if it has one.
    pub fn read(owner: &mut Table) -> Result<Option<Self>> {
        let Some(node) = SMOOTH.then(|| owner.node("show", || Schema::Table)).flatten() else {
            return Ok(None);
        };
        let mut table =
            node.table(r#"written as { if = "lives == 0" } or { from = 2, to = 5 }"#)?;
        let scope = node.scope;
        // It is worked out only once the whole scene is made.
        let stage = scope.stage.replace(Stage::ALL);
        let mut formula = |key| table.get(key, Live(Use::Shown));
        let (condition, from, to) = (formula("if")?, formula("from")?, formula("to")?);
        scope.stage.set(stage);
        let shot = table.showing("shot", Words)?.map(|name| {
            let shots = scope.shots.borrow();
            let names: Vec<&str> = shots.iter().flatten().map(String::as_str).collect();
            let remedy = || {
                if names.is_empty() {
                    "give a [[shot]] that `name`".into()
                } else {
                    suggest(&name, &names)
                }
            };
            let place = shots.iter().position(|known| known.as_ref() == Some(&name));
            place.ok_or_else(|| {
                table.key("shot").error(format_args!("names no shot in {name:?}"), remedy())
            })
        });
        let shot = shot.transpose()?;
        let fade = table.showing("fade", Number(0.0..=1e4))?.unwrap_or_default();
        table.finish()?;
        scope.needs_smooth.set(true);
        let mut fading = scope.fading.borrow_mut();
        let cue =
            Self { condition, from, to, shot, fade, place: (fade > 0.0).then_some(fading.len()) };
        fading.extend(cue.place.map(|_| cue.clone()));
        Ok(Some(cue))
    }

    /// Whether it is wanted at a moment of this shot.
    pub fn holds(&self, moment: Moment, shot: Option<usize>) -> bool {
        let time = (moment.elapsed() + 1e3 * ROUNDING) / moment.state.view.units.time;
        self.condition.as_ref().is_none_or(|it| it.holds(moment).unwrap_or(false))
            && self.from.as_ref().is_none_or(|from| time >= from.value(moment))
            && self.to.as_ref().is_none_or(|to| time < to.value(moment))
            && self.shot.is_none_or(|own| shot == Some(own))
    }
}

impl Sight<'_> {
    /// The opacity of what has this cue, or none.
    pub fn alpha(&self, cue: &Option<Cue>) -> f64 {
        match cue.as_ref().filter(|_| SMOOTH) {
            None => 1.0,
            Some(Cue { place: Some(place), .. }) => self.live.reveals[*place].alpha(self.time),
            Some(cue) => cue.holds(self.moment, self.live.shot()).into(),
        }
    }
}
