//! From a scene file's top level to a [`Scene`].

use std::path::PathBuf;
use std::rc::Rc;

use carom::physics::limits;
use carom::{Color, Resize, Settings, Trails, Vec2};
use toml::de::{DeTable, DeValue};

use crate::art::AssetCache;
use crate::body::{self, Prefab};
use crate::control::ControlDef;
use crate::diagnostic::{Diagnostic, Key, Result};
use crate::feature::SMOOTH;
use crate::meter::{self, Gauge};
use crate::names::{Names, Subject};
use crate::parser::{Choice, Colour, Number, Pair, Whole, Words};
use crate::roster::Roster;
use crate::rule::{self, Agenda, Rule};
use crate::run::Run;
use crate::scene::{Scene, Script};
use crate::schema::KeyLog;
use crate::scope::Scope;
use crate::show::{self, Live};
use crate::slider::Slider;
use crate::state::{Stage, State};
use crate::table::{Node, Table};
use crate::text::Text;
use crate::variables::{self, Definitions};
use crate::view::{View, ViewParser};
use crate::{collision_groups, feature, joint, overrides, plot, position, world};

/// The latest scene format that this version reads.
const FORMAT: u64 = 1;
/// In a scene of up to so many bodies, hits are counted even if no formula names them, since its page may ask.
const FEW_BODIES: usize = 200;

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

/// What a scene is built from, and built again when it starts over with other values.
pub(crate) struct Origin {
    pub source: String,
    options: Options,
    pub assets: AssetCache,
}

impl Origin {
    fn new(source: &str, options: &Options) -> Rc<Self> {
        let assets = AssetCache::new(options.folder.clone());
        Rc::new(Self { source: source.to_owned(), options: options.clone(), assets })
    }
}

#[doc(hidden)]
impl Scene {
    /// Reads a scene file's text, or finds the first error in it.
    pub fn read(source: &str, options: &Options) -> carom::Result<Self, Diagnostic> {
        read(source, options, None).map_err(|diagnostic| *diagnostic)
    }

    /// The same, with every file that it tried to read. Only a change to those or to its text can change the outcome.
    pub fn read_with_files(
        source: &str,
        options: &Options,
    ) -> (carom::Result<Self, Diagnostic>, Vec<PathBuf>) {
        let origin = Origin::new(source, options);
        (build(&origin, &[], None).map_err(|diagnostic| *diagnostic), origin.assets.tried.take())
    }
}

pub(crate) fn read(source: &str, options: &Options, key_log: Option<&KeyLog>) -> Result<Scene> {
    build(&Origin::new(source, options), &[], key_log)
}

/// The scene at its start, where the player has chosen these values for some variables.
pub(crate) fn build(
    origin: &Rc<Origin>,
    chosen: &[(usize, f64)],
    key_log: Option<&KeyLog>,
) -> Result<Scene> {
    let parsed = DeTable::parse(&origin.source).map_err(|cause| Diagnostic {
        problem: "this isn't valid TOML".to_owned(),
        remedy: cause.message().to_owned(),
        span: cause.span().or(Some(0..0)),
    });
    let mut document = parsed?.into_inner();
    for (path, value) in
        origin.options.overrides.iter().filter(|it| !overrides::is_quantity(&it.0, &it.1))
    {
        overrides::apply(&mut document, path, value)?;
    }
    let (key, scope) =
        (Key { path: String::new(), span: 0..0 }, Scope::new(&origin.source, key_log));
    let document = DeValue::Table(document);
    let top =
        Node { value: &document, key, may_vary: false, unit: 1.0, scope: &scope }.table("")?;
    read_top(top, origin, chosen)
}

fn read_top(mut top: Table, origin: &Rc<Origin>, chosen: &[(usize, f64)]) -> Result<Scene> {
    if let Some(format) = top.get("format", Whole(1..=u64::MAX))?.filter(|&n| n > FORMAT) {
        let remedy = format!("this Carom reads format {FORMAT}; upgrade it to play the scene");
        return Err(top.key("format").error(format_args!("is {format}"), remedy));
    }
    let (scope, assets, feature) =
        (top.node.scope, &origin.assets, feature::needed(top.node.value)?);
    let (mut bodies, mut joints) = (top.tables("body")?, top.tables("joint")?);
    let entries =
        if SMOOTH { top.entries("variables", "written as [variables]")? } else { Vec::new() };
    let rules = if SMOOTH { top.tables("rule")? } else { Vec::new() };
    read_names(&mut bodies, &mut joints, &entries, &rules, scope)?;
    let variables =
        if SMOOTH { Definitions::read(&entries, scope)? } else { Definitions::default() };
    let reach = |stage: Stage| {
        let state = &mut *scope.state.borrow_mut();
        state.made = stage;
        scope.stage.set(stage);
        if SMOOTH { variables.work_out(state, stage..=stage, chosen, &[]) } else { Ok(()) }
    };
    reach(Stage::NOTHING)?;

    scope.theme.set(if SMOOTH { show::theme::read(&mut top)? } else { None });
    let mut settings = read_settings(&mut top, &origin.options.title)?;
    let mut view = top.get("view", ViewParser)?.unwrap_or(View::PIXELS);
    view.stage = top.node.has("layout").then_some(settings.size);
    scope.state.borrow_mut().view = view;
    let repeat = top.get("repeat", Number(0.01..=1e6))?;
    let resolution = top.get("resolution", Number(0.01..=100.0))?.unwrap_or(1.0);
    let (world, texts) = (top.table("world")?, top.tables("text")?);
    let (sliders, plots) = (top.few_tables("slider")?, top.few_tables("plot")?);
    let controls = top.few_tables("control")?;
    let shown = if SMOOTH { show::Tables::take(&mut top)? } else { show::Tables::default() };
    top.finish()?;

    let (world, area) = world::read(world, &mut settings, view)?;
    let (size, mut trails) = (settings.size, Trails::default());
    scope.state.borrow_mut().world = world;
    reach(Stage::WORLD)?;
    let mut prefabs = each(bodies, |table, n| Prefab::read(table, n, assets))?;
    scope.theme().into_iter().for_each(|theme| show::theme::color_bodies(theme, &mut prefabs));
    collision_groups::number(&mut prefabs)?;
    let controls = each(controls, |table, _| ControlDef::read(table, &mut prefabs))?;
    populate(
        &prefabs,
        scope,
        &mut trails,
        (view.span(size), settings.seed.unwrap_or_default()),
        &reach,
    )?;
    let joint::Made { named, lossy: lossy_joints } =
        if SMOOTH { joint::make(joints, scope, size)? } else { joint::Made::default() };
    scope.state.borrow_mut().roster.joints = named.into();
    if SMOOTH {
        apply_forces(&prefabs, &mut scope.state.borrow_mut())?;
    }
    reach(Stage::ALL)?;
    for (path, value) in
        origin.options.overrides.iter().filter(|it| overrides::is_quantity(&it.0, &it.1))
    {
        overrides::set_quantity(scope, path, value)?;
        variables.work_out(
            &mut scope.state.borrow_mut(),
            Stage::WORLD..=Stage::ALL,
            chosen,
            &[],
        )?;
    }

    let controls = each(controls, |def, _| def.build(&scope.state()))?;
    let mut sliders = each(sliders, |table, n| Slider::read(table, n, &scope.state(), size))?;
    let (plots, mut charts) = plot::read(plots, assets, &settings)?;
    let texts = each(texts, |table, _| {
        let above = prefabs.partition_point(|body| body.offset_in_file < table.node.key.span.start);
        let above = (0..above)
            .rev()
            .find_map(|family| scope.state().roster.copies(family, None).last().copied());
        Text::read(table, assets, settings.background, above)
    })?;
    let mut buttons = Vec::new();
    let rules = if SMOOTH {
        each(rules, |table, n| {
            Rule::read(table, n, &prefabs, assets, (&mut buttons, sliders.len()))
        })?
    } else {
        Vec::new()
    };

    let inputs =
        sliders.iter_mut().map(|it| &mut it.area).chain(buttons.iter_mut().map(|it| &mut it.area));
    let staging = if SMOOTH {
        shown.read(&mut top, assets, &mut settings, (plots.len(), &mut charts), inputs.collect())?
    } else {
        None
    };

    let mut state = scope.state.replace(State::new());
    if SMOOTH {
        state.agenda = Agenda::new(rules.len());
        state.meters.has_condition = rules.iter().any(Rule::has_condition);
        state
            .meters
            .tallies
            .watched
            .extend((state.world.len() <= FEW_BODIES).then_some((Subject::World, Gauge::Hits)));
        scope
            .measured
            .take()
            .iter()
            .try_for_each(|(quantity, key)| meter::watch(&mut state, quantity, key))?;
    }
    let feature = match feature {
        _ if assets.has_sounds() => Some("rigid"),
        None => (scope.needs_smooth.get() || staging.is_some()).then_some("smooth"),
        some => some,
    };
    let repeat = repeat.map(|seconds| (seconds * settings.rate).round().max(1.0) as u64);
    let (origin, texts, files) = (origin.clone(), Text::by_layer(texts), assets.files());
    let live = match &staging {
        Some(staging) if SMOOTH => Live::new(staging, charts, state.now())?,
        _ => Live::default(),
    };
    let script = Script {
        origin,
        settings,
        feature,
        files,
        area,
        prefabs,
        variables,
        rules,
        texts,
        lossy_joints,
        staging,
        resolution,
    };
    Ok(Scene::new(
        script,
        Run::new(state, trails, controls, plots, live, size),
        repeat,
        sliders,
        buttons,
    ))
}

/// Reads items, each with its place among them, up to the first error.
pub(crate) fn each<T, U>(
    items: Vec<T>,
    mut read: impl FnMut(T, usize) -> Result<U>,
) -> Result<Vec<U>> {
    let mut all = Vec::new();
    for item in items {
        all.push(read(item, all.len())?);
    }
    Ok(all)
}

fn read_names(
    bodies: &mut [Table],
    joints: &mut [Table],
    variables: &[(String, Node)],
    rules: &[Table],
    scope: &Scope,
) -> Result {
    let (mut names, mut families) = (Vec::new(), Vec::new());
    let spawned = if SMOOTH { rule::spawned(rules)? } else { Vec::new() };
    for (index, table) in bodies.iter_mut().enumerate() {
        let (name, mut family) = body::outline(table, index)?;
        family.is_spawned = spawned.contains(&&*name.0);
        names.push(name);
        families.push(family);
    }
    let mut named_joints = 0;
    if SMOOTH {
        names.extend(joint::names(joints)?);
        named_joints = names.len() - families.len();
        names.extend(variables::names(variables)?);
    }
    let state = &mut scope.state.borrow_mut();
    state.roster = Roster::new(families.len());
    state.names = Names::new(&names, families, named_joints, !rules.is_empty())?.into();
    Ok(())
}

fn read_settings(top: &mut Table, title: &str) -> Result<Settings> {
    const RESIZE: Choice<Resize> = Choice(&[("fit", Resize::Fit), ("fill", Resize::Fill)]);
    let mut settings = Settings::default();
    settings.title = top.get("title", Words)?.unwrap_or_else(|| title.to_owned());
    settings.size = top.get("size", Pair(Number(Settings::SIDES)))?.unwrap_or(settings.size);
    settings.resize = top.get("resize", RESIZE)?.unwrap_or_default();
    let paper = top.node.scope.theme().map_or(Color::WHITE, |theme| theme.paper);
    settings.background = top.get("background", Colour)?.map_or(paper, opaque_or_clear);
    top.node.scope.theme.update(|theme| theme.map(|theme| theme.with_paper(settings.background)));
    settings.seed = Some(top.get("seed", Whole(0..=u64::MAX))?.unwrap_or(0));
    Ok(settings)
}

/// Only a wholly transparent background gives an alpha channel. Any other is laid on white.
fn opaque_or_clear(background: Color) -> Color {
    let [red, green, blue, alpha] = background.to_rgba();
    let laid = |channel: u8| 255 - (u32::from(255 - channel) * u32::from(alpha) / 255) as u8;
    if alpha == 0 { background } else { Color::rgb(laid(red), laid(green), laid(blue)) }
}

/// Adds every prefab's bodies to the world, and says as each stage is reached.
fn populate(
    prefabs: &[Prefab],
    scope: &Scope,
    trails: &mut Trails,
    setting: (Vec2, u64),
    reach: &dyn Fn(Stage) -> Result,
) -> Result {
    let mut total = 0;
    for prefab in prefabs {
        total += prefab.count as usize;
        if total > limits::BODIES {
            let remedy = format!("a scene holds at most {}", limits::BODIES);
            return Err(prefab
                .count_key
                .error(format_args!("makes {total} bodies in all"), remedy));
        }
    }
    let mut unplaced = Vec::new();
    for prefab in prefabs {
        let mut own = Vec::new();
        for copy in 0..prefab.count {
            own.extend(prefab.add(copy, &mut scope.state.borrow_mut(), trails, setting)?.1);
        }
        unplaced.push(own);
        reach(Stage::bodies(unplaced.len()))?;
    }
    for (prefab, bodies) in prefabs.iter().zip(unplaced) {
        position::scatter(&mut scope.state.borrow_mut().world, bodies, &prefab.position_key)?;
    }
    reach(Stage::BODIES)
}

fn apply_forces(prefabs: &[Prefab], state: &mut State) -> Result {
    for (family, force) in
        prefabs.iter().enumerate().filter_map(|(n, it)| Some((n, it.force.as_ref()?)))
    {
        let ids = state.roster.copies(family, None).to_vec();
        force.apply(state, &ids);
        state
            .world
            .check()
            .map_err(|cause| force.key().error("can't be followed", cause.to_string()))?;
    }
    Ok(())
}
