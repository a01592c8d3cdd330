//! From a scene file's top level to a [`Scene`].

use std::path::PathBuf;

use carom::physics::limits;
use carom::{Color, Resize, Settings, Trails, Vec2, World};
use toml::de::{DeTable, DeValue};

use crate::art::AssetCache;
use crate::body::Prefab;
use crate::control::ControlDef;
use crate::diagnostic::{Diagnostic, Key, Result};
use crate::feature::SMOOTH;
use crate::names::{Group, Index, Names};
use crate::parser::{Choice, Colour, Number, Pair, Whole, Words};
use crate::plot::Plot;
use crate::quantity::Moment;
use crate::scene::{Run, Scene};
use crate::schema::KeyLog;
use crate::scope::Scope;
use crate::slider::Slider;
use crate::table::{Node, Table};
use crate::text::Text;
use crate::view::{View, ViewParser};
use crate::{collision_groups, feature, joint, overrides, position, world};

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
    /// Reads a scene file's text, or finds the first error in it.
    pub fn read(source: &str, options: &Options) -> carom::Result<Self, Diagnostic> {
        Self::parse(source, options, None).map_err(|diagnostic| *diagnostic)
    }

    pub(crate) fn parse(source: &str, options: &Options, key_log: Option<&KeyLog>) -> Result<Self> {
        let parsed = DeTable::parse(source).map_err(|cause| Diagnostic {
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
        Self::build(Node { value: &document, key, may_vary: false, key_log }.table("")?, options)
    }

    fn build(mut top: Table, options: &Options) -> Result<Self> {
        if let Some(format) = top.get("format", Whole(1..=u64::MAX))?.filter(|&n| n > FORMAT) {
            let remedy = format!("this Carom reads format {FORMAT}; upgrade it to play the scene");
            return Err(top.key("format").error(format_args!("is {format}"), remedy));
        }
        let feature = feature::needed(top.node.value)?;
        let mut settings = read_settings(&mut top, &options.title)?;
        let view = top.get("view", ViewParser)?.unwrap_or(View::PIXELS);
        let repeat = top.get("repeat", Number(0.01..=1e6))?;
        let world = top.table("world")?;
        let (bodies, texts) = (top.tables("body")?, top.tables("text")?);
        let (sliders, plots) = (top.few_tables("slider")?, top.few_tables("plot")?);
        let (controls, mut joints) = (top.few_tables("control")?, top.tables("joint")?);
        top.finish()?;

        let (mut world, area) = world::read(world, &mut settings, view)?;
        let (size, assets) = (settings.size, AssetCache::new(options.folder.clone()));
        let mut prefabs = each(bodies, |table, n| Prefab::read(table, n, &assets, view))?;
        collision_groups::number(&mut prefabs)?;
        let defs = each(controls, |table, _| ControlDef::read(table, &mut prefabs))?;
        let joint_names = if SMOOTH { joint::names(&mut joints)? } else { Vec::new() };
        let body_names = prefabs.iter().map(|prefab| (&*prefab.name, &prefab.name_key));
        let all_names = body_names.chain(joint_names.iter().map(|(name, key)| (&**name, key)));
        let index = Index::new(&all_names.collect::<Vec<_>>())?;
        let (mut trails, seed) = (Trails::default(), settings.seed.unwrap_or_default());
        let mut groups = populate(&mut world, &mut trails, &prefabs, view.span(size), seed)?;
        trails.update(&world);

        let names = Names { index: &index, groups: &groups, joints: &[] };
        let joint::Made { named, lossy: lossy_joints } = if SMOOTH {
            joint::make(joints, &mut world, names, view, size)?
        } else {
            joint::Made::default()
        };
        let scope = Scope::new(&world, view, Names { joints: &named, ..names });
        let controls = each(defs, |def, _| def.build(&scope))?;
        let sliders = each(sliders, |table, n| Slider::read(table, n, &scope, size))?;
        let mut plots = each(plots, |table, n| Plot::read(table, n, &scope, size))?;
        let texts = each(texts, |table, _| {
            let above =
                prefabs.partition_point(|body| body.offset_in_file < table.node.key.span.start);
            let follows = groups[..above].iter().rev().find_map(|group| group.ids.last().copied());
            Text::read(table, &scope, &assets, settings.background, follows)
        })?;
        plots.iter_mut().for_each(|plot| plot.update(Moment::of(&world), size));
        let texts = Text::by_layer(texts);
        groups.retain(|group| !group.ids.is_empty());

        let run = Run { world, trails, controls, plots, steps: 0, began: 0.0 };
        let steps = repeat.map(|seconds| (seconds * settings.rate).round().max(1.0) as u64);
        let repeat = steps.map(|steps| (steps, run.clone()));
        let (files, fps) = (assets.files(), 0.0.into());
        Ok(Self {
            settings,
            feature,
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

/// Reads items, each with its place among them, up to the first error.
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

/// Adds every prefab's bodies to the world, and gives a group for each prefab.
fn populate(
    world: &mut World,
    trails: &mut Trails,
    prefabs: &[Prefab],
    span: Vec2,
    seed: u64,
) -> Result<Vec<Group>> {
    let mut total = 0;
    for prefab in prefabs {
        total += prefab.count.unwrap_or(1);
        if total > limits::BODIES as u64 {
            let remedy = format!("a scene holds at most {}", limits::BODIES);
            return Err(prefab
                .count_key
                .error(format_args!("makes {total} bodies in all"), remedy));
        }
    }
    let added = prefabs.iter().map(|prefab| prefab.add_to(world, trails, span, seed));
    let (groups, unplaced): (Vec<Group>, Vec<Vec<u32>>) = added.collect::<Result<_>>()?;
    let walls = world.area();
    for ((prefab, Group { ids, .. }), copies) in prefabs.iter().zip(&groups).zip(unplaced) {
        let bodies = copies
            .into_iter()
            .map(|copy| prefab.unplaced(copy, ids[copy as usize], walls, span, seed));
        position::scatter(world, bodies, &prefab.position_key)?;
    }
    Ok(groups)
}
