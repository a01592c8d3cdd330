//! From a scene file's top level to a [`Scene`].

use std::path::PathBuf;

use carom::physics::limits;
use carom::{Color, Resize, Settings, Trails, Vec2, World};
use toml::de::{DeTable, DeValue};

use crate::art::Album;
use crate::body::Recipe;
use crate::control::Plan;
use crate::form::Survey;
use crate::kind::{Choice, Colour, Number, Pair, Whole, Words};
use crate::mistake::{Key, Mistake, Result};
use crate::names::{self, Group};
use crate::plot::Plot;
use crate::quantity::Moment;
use crate::scene::{Run, Scene};
use crate::slider::Slider;
use crate::stage::Stage;
use crate::table::{Node, Table};
use crate::text::Text;
use crate::view::{View, ViewKind};
use crate::{collision_groups, joint, overrides, position, world};

/// The latest scene format that this version reads.
const FORMAT: u64 = 1;

/// What is known about a scene from outside its text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Its title, if it names none.
    pub title: String,
    /// The folder that the paths of its pictures and fonts start from.
    pub folder: PathBuf,
    /// Values that replace the file's, as `("world.bounce", "0.5")`, `("ball.fill", "red")` or
    /// `("seed", "7")`.
    pub overrides: Vec<(String, String)>,
}

impl Scene {
    /// Reads a scene file's text, or finds the first mistake in it.
    pub fn read(source: &str, options: &Options) -> carom::Result<Self, Mistake> {
        Self::parse(source, options, None).map_err(|mistake| *mistake)
    }

    pub(crate) fn parse(source: &str, options: &Options, survey: Option<&Survey>) -> Result<Self> {
        let parsed = DeTable::parse(source).map_err(|cause| Mistake {
            problem: "this isn't valid TOML".to_owned(),
            remedy: cause.message().to_owned(),
            span: cause.span().or(Some(0..0)),
        });
        let mut document = parsed?.into_inner();
        for (path, value) in &options.overrides {
            overrides::apply(&mut document, path, value)?;
        }
        let key = Key { path: String::new(), span: 0..0 };
        let document = DeValue::Table(document);
        Self::build(Node { value: &document, key, may_vary: false, survey }.table("")?, options)
    }

    fn build(mut top: Table, options: &Options) -> Result<Self> {
        if let Some(format) = top.get("format", Whole(1..=u64::MAX))?.filter(|&n| n > FORMAT) {
            let remedy = format!("this Carom reads format {FORMAT}; upgrade it to play the scene");
            return Err(top.key("format").mistake(format_args!("is {format}"), remedy));
        }
        let mut settings = read_settings(&mut top, &options.title)?;
        let view = top.get("view", ViewKind)?.unwrap_or(View::PIXELS);
        let repeat = top.get("repeat", Number(0.01..=1e6))?;
        let world = top.table("world")?;
        let (bodies, texts) = (top.tables("body")?, top.tables("text")?);
        let (sliders, plots) = (top.few_tables("slider")?, top.few_tables("plot")?);
        let (controls, joints) = (top.few_tables("control")?, top.tables("joint")?);
        top.finish()?;

        let (mut world, area) = world::read(world, &mut settings, view)?;
        let (size, album) = (settings.size, Album::new(options.folder.clone()));
        let mut recipes = each(bodies, |table, n| Recipe::read(table, n, &album, view))?;
        collision_groups::number(&mut recipes)?;
        let plans = each(controls, |table, _| Plan::read(table, &mut recipes))?;
        let names = names::index(&recipes)?;
        let (mut trails, seed) = (Trails::default(), settings.seed.unwrap_or_default());
        let mut groups = populate(&mut world, &mut trails, &recipes, view.span(size), seed)?;
        trails.update(&world);

        let stage = Stage::new(&world, view, &groups, names);
        let controls = each(plans, |plan, _| plan.build(&stage))?;
        let sliders = each(sliders, |table, n| Slider::read(table, n, &stage, size))?;
        let joints = joint::read(joints, &stage, size)?;
        let mut plots = each(plots, |table, n| Plot::read(table, n, &stage, size))?;
        let mut texts = each(texts, |table, _| {
            let above =
                recipes.partition_point(|body| body.offset_in_file < table.node.key.span.start);
            let follows = groups[..above].iter().rev().find_map(|group| group.ids.last().copied());
            Text::read(table, &stage, &album, settings.background, follows)
        })?;
        let lossy_joints = joint::make(joints, &mut world)?;
        plots.iter_mut().for_each(|plot| plot.update(Moment::of(&world), size));
        texts.sort_by(|a, b| a.layer.total_cmp(&b.layer));
        groups.retain(|group| !group.ids.is_empty());

        let run = Run { world, trails, controls, plots, steps: 0, began: 0.0 };
        let steps = repeat.map(|seconds| (seconds * settings.rate).round().max(1.0) as u64);
        let repeat = steps.map(|steps| (steps, run.clone()));
        let (files, fps) = (album.files(), 0.0.into());
        Ok(Self {
            settings,
            files,
            view,
            area,
            groups,
            texts,
            sliders,
            lossy_joints,
            run,
            repeat,
            fps,
        })
    }
}

/// Reads items, each with its place among them, up to the first mistake.
fn each<T, U>(items: Vec<T>, mut read: impl FnMut(T, usize) -> Result<U>) -> Result<Vec<U>> {
    let mut all = Vec::new();
    for item in items {
        all.push(read(item, all.len())?);
    }
    Ok(all)
}

fn read_settings(top: &mut Table, title: &str) -> Result<Settings> {
    const RESIZE: Choice<Resize> = Choice(&[("fit", Resize::Fit), ("fill", Resize::Fill)]);
    let mut settings = Settings::default();
    settings.title = top.get("title", Words)?.unwrap_or_else(|| title.to_owned());
    settings.size = top.get("size", Pair(Number(Settings::SIDES)))?.unwrap_or(settings.size);
    settings.resize = top.get("resize", RESIZE)?.unwrap_or_default();
    settings.background = top.get("background", Colour)?.map_or(Color::WHITE, opaque_or_clear);
    settings.seed = Some(top.get("seed", Whole(0..=u64::MAX))?.unwrap_or(0));
    Ok(settings)
}

/// Only a wholly transparent background gives an alpha channel. Any other is laid on white.
fn opaque_or_clear(background: Color) -> Color {
    let [red, green, blue, alpha] = background.to_rgba();
    let laid = |channel: u8| 255 - (u32::from(255 - channel) * u32::from(alpha) / 255) as u8;
    if alpha == 0 { background } else { Color::rgb(laid(red), laid(green), laid(blue)) }
}

/// Adds every recipe's bodies to the world, and gives a group for each recipe.
fn populate(
    world: &mut World,
    trails: &mut Trails,
    recipes: &[Recipe],
    span: Vec2,
    seed: u64,
) -> Result<Vec<Group>> {
    let mut total = 0;
    for recipe in recipes {
        total += recipe.count.unwrap_or(1);
        if total > limits::BODIES as u64 {
            let remedy = format!("a scene holds at most {}", limits::BODIES);
            return Err(recipe
                .count_key
                .mistake(format_args!("makes {total} bodies in all"), remedy));
        }
    }
    let added = recipes.iter().map(|recipe| recipe.add_to(world, trails, span, seed));
    let (groups, unplaced): (Vec<Group>, Vec<Vec<u32>>) = added.collect::<Result<_>>()?;
    let walls = world.area();
    for ((recipe, Group { ids, .. }), copies) in recipes.iter().zip(&groups).zip(unplaced) {
        let bodies = copies
            .into_iter()
            .map(|copy| recipe.unplaced(copy, ids[copy as usize], walls, span, seed));
        position::scatter(world, bodies, &recipe.position_key)?;
    }
    Ok(groups)
}
