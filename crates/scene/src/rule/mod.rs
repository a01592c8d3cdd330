//! `[[rule]]`: what sets one off. [`action`] has what it does, and [`stepper`] finds when.

mod action;
mod agenda;
mod button;
mod reaction;
mod stepper;

use carom::{Other, Sound, Step};

use self::action::Actions;
pub(crate) use self::agenda::{Agenda, Firing};
pub(crate) use self::button::Button;
pub(crate) use self::stepper::Stepper;
use crate::art::AssetCache;
use crate::body::Prefab;
use crate::diagnostic::{Key, Result};
use crate::formula::{Formula, Use};
use crate::names::Subject;
use crate::parser::{Flag, List, Live, Words};
use crate::place::AreaParser;
use crate::state::State;
use crate::table::Table;

/// The most rules in a scene.
const MOST: usize = 1000;
const TRIGGERS: [&str; 7] = ["hit", "when", "at", "every", "key", "click", "button"];

enum Trigger {
    /// With anything, if there is no second.
    Hit(Subject, Option<Subject>),
    When(Formula),
    At(Formula),
    Every(Formula),
    /// Any of these. A button is named by its place among the scene's.
    Input {
        key: Option<carom::Key>,
        click: Option<Subject>,
        button: Option<usize>,
    },
}

pub(crate) struct Rule {
    pub name: String,
    key: Key,
    trigger: Trigger,
    condition: Option<Formula>,
    once: bool,
    actions: Actions,
}

/// The names of the bodies that rules add copies of.
pub(crate) fn spawned<'a>(rules: &[Table<'a>]) -> Result<Vec<&'a str>> {
    if let Some(extra) = rules.get(MOST) {
        return Err(extra.node.key.error("is one too many", format!("a scene has at most {MOST}")));
    }
    let mut names = Vec::new();
    for value in
        rules.iter().filter_map(|rule| rule.node.value.get("spawn")).map(toml::Spanned::get_ref)
    {
        let listed = value.as_array().into_iter().flatten().map(toml::Spanned::get_ref);
        names.extend(listed.chain([value]).filter_map(|name| name.as_str()));
    }
    Ok(names)
}

impl Rule {
    /// The rule at this place among the file's. Its button joins the scene's, which stand below so many sliders.
    pub fn read(
        mut table: Table,
        index: usize,
        prefabs: &[Prefab],
        assets: &AssetCache,
        buttons: (&mut Vec<Button>, usize),
    ) -> Result<Self> {
        let name = table.get("name", Words)?.unwrap_or_else(|| format!("rule{}", index + 1));
        table.node.key.path.clone_from(&name);
        let pair = if table.node.has("hit") { 2 } else { usize::from(table.node.has("click")) };
        let trigger = Trigger::read(&mut table, buttons)?;
        let condition = table.get("if", Live(Use::Acting(pair)))?;
        let once = table.get("once", Flag)?.unwrap_or_default();
        let actions = Actions::read(&mut table, pair, prefabs, assets)?;
        table.finish()?;

        let given: Vec<&str> = TRIGGERS.into_iter().filter(|key| table.node.has(key)).collect();
        if given.len() > 1 && TRIGGERS[..4].contains(&given[0]) {
            let problem = format_args!("is a second trigger, after `{}`", given[0]);
            return Err(table
                .key(given[1])
                .error(problem, "give each its own [[rule]], or narrow one with `if`"));
        }
        let lacking = || {
            table
                .node
                .key
                .error("has no trigger", format!("give it one of: {}", TRIGGERS.join(", ")))
        };
        Ok(Self {
            name,
            trigger: trigger.ok_or_else(lacking)?,
            key: table.node.key,
            condition,
            once,
            actions,
        })
    }

    /// Whether it waits for something about the bodies to come true.
    pub fn has_condition(&self) -> bool {
        matches!(&self.trigger, Trigger::When(condition) if condition.reads_bodies())
    }

    pub fn variables_set(&self) -> impl Iterator<Item = usize> {
        self.actions.variables_set()
    }
}

impl Trigger {
    fn read(
        table: &mut Table,
        (buttons, sliders): (&mut Vec<Button>, usize),
    ) -> Result<Option<Self>> {
        let state = &table.node.scope.state();
        let hit = table.get("hit", List(Words, r#"["ball", "brick"]"#))?;
        let hit = hit.map(|names| Self::hit(&names, &table.key("hit"), state)).transpose()?;
        let when = table.get("when", Live(Use::Acting(0)))?.map(Self::When);
        let at = table.get("at", Live(Use::Acting(0)))?.map(Self::At);
        let every = table.get("every", Live(Use::Acting(0)))?.map(Self::Every);

        let key = table.get("key", Words)?.map(|name| key(&name, &table.key("key"))).transpose()?;
        let click = table.get("click", Words)?.map(|name| match &*name {
            "world" => Ok(Subject::World),
            name => Subject::find_bodies(name, &table.key("click"), state, 0),
        });
        let (click, label, area) =
            (click.transpose()?, table.get("button", Words)?, table.get("area", AreaParser)?);
        if area.is_some() && label.is_none() {
            return Err(table.key("area").error("has no `button`", "add it"));
        }
        let button = label
            .map(|label| Button::among(buttons, label, area, sliders, table.node.scope.theme()));
        let input = (key.is_some() || click.is_some() || button.is_some()).then_some(Self::Input {
            key,
            click,
            button,
        });
        Ok(hit.or(when).or(at).or(every).or(input))
    }

    fn hit(names: &[String], key: &Key, state: &State) -> Result<Self> {
        let find = |name: &String| match Subject::find(name, key, state, 0)? {
            walls @ Subject::Walls(_) => Ok(walls),
            _ => Subject::find_bodies(name, key, state, 0),
        };
        match names {
            [one] => Ok(Self::Hit(find(one)?, None)),
            [one, other] => Ok(Self::Hit(find(one)?, Some(find(other)?))),
            _ => Err(key.error(
                format_args!("has {} names", names.len()),
                r#"write ["ball", "brick"], or ["ball"] for anything that it meets"#,
            )),
        }
    }
}

/// A key by its code, or by what is printed on it.
fn key(name: &str, place: &Key) -> Result<carom::Key> {
    let mut capital = name.to_owned();
    capital.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    let found = ["", "Key", "Digit", "Arrow"]
        .iter()
        .find_map(|prefix| carom::Key::from_code(&format!("{prefix}{capital}")));
    found.ok_or_else(|| {
        place.error(
            format_args!("is {name:?}"),
            r#"name a key as in "Space", "Enter", "Left", "R" or "1""#,
        )
    })
}

/// The rules that the player sets off as a step begins, where these buttons are pressed.
pub(crate) fn inputs(rules: &[Rule], step: &Step, state: &State, buttons: &[bool]) -> Vec<Firing> {
    let firing = |(rule, Rule { trigger, .. }): (usize, &Rule)| {
        let Trigger::Input { key, click, button } = *trigger else { return None };
        let clicked = click.and_then(|subject| {
            let at = state.view.to_world(step.input.click()?, step.size);
            let under = state.world.bodies().filter(|body| body.contains(at));
            let front =
                under.map(|body| Other::Body(body.id())).rfind(|&it| subject.includes(it, state));
            (front.is_some() || subject == Subject::World).then_some(front)
        });
        let is_pressed = key.is_some_and(|key| step.input.pressed(key))
            || button.is_some_and(|place| buttons[place]);
        (is_pressed || clicked.is_some()).then_some(Firing {
            time: 0.0,
            rule,
            pair: [clicked.flatten(), None],
        })
    };
    rules.iter().enumerate().filter_map(firing).collect()
}

/// The sound of each rule that fired in the step, with the first time that it did.
pub(crate) fn sounded(rules: &[Rule], state: &State) -> Vec<(f64, Sound)> {
    let sounded = |(index, rule): (usize, &Rule)| {
        let sound = rule.actions.sound.as_ref()?;
        Some((state.agenda.fired.iter().find(|firing| firing.rule == index)?.time, sound.clone()))
    };
    rules.iter().enumerate().filter_map(sounded).collect()
}
