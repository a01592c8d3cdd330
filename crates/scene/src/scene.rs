use carom::physics::limits;
use carom::{BodyId, Canvas, Color, Game, Resize, Settings, Step, Trails, World};
use toml::de::{DeTable, DeValue};

use crate::body::Recipe;
use crate::kind::{Choice, Colour, Number, Pair, Whole, Words};
use crate::mistake::{Key, Mistake, Result};
use crate::names::{self, Group, Name};
use crate::place::Area;
use crate::table::{Node, Table};
use crate::text::Text;
use crate::{collision_groups, overrides, position, world};

/// The latest scene format that this version reads.
const FORMAT: u64 = 1;

/// What is known about a scene from outside its text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Its title, if it names none.
    pub title: String,
    /// Values that replace the file's, as `("world.bounce", "0.5")`, `("ball.fill", "red")` or
    /// `("seed", "7")`.
    pub overrides: Vec<(String, String)>,
}

/// A scene, ready to play.
#[derive(Clone, Debug)]
pub struct Scene {
    settings: Settings,
    world: World,
    trails: Trails,
    area: Area,
    /// In file order, which is also the order of their ids. None is empty.
    groups: Vec<Group>,
    /// By layer.
    texts: Vec<Text>,
    repeat: Option<Repeat>,
}

#[derive(Clone, Debug)]
struct Repeat {
    steps: f64,
    beginning: (World, Trails),
}

impl Scene {
    /// Reads a scene file's text, or finds the first mistake in it.
    pub fn read(source: &str, options: &Options) -> Result<Self> {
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
        Self::build(Node { value: &document, key, may_vary: false }.table("")?, &options.title)
    }

    fn build(mut top: Table, title: &str) -> Result<Self> {
        if let Some(format) = top.get("format", Whole(1..=u64::MAX))?.filter(|&n| n > FORMAT) {
            let remedy = format!("this Carom reads format {FORMAT}; upgrade it to play the scene");
            return Err(top.key("format").mistake(format_args!("is {format}"), remedy));
        }
        let mut settings = read_settings(&mut top, title)?;
        let seed = top.get("seed", Whole(0..=u64::MAX))?.unwrap_or(0);
        let repeat = top.get("repeat", Number(0.01..=1e6))?;
        let world = top.child("world").map(|node| node.table("written as [world]")).transpose()?;
        let (bodies, texts) = (top.tables("body")?, top.tables("text")?);
        top.finish()?;

        let (mut world, area) = world::read(world, &mut settings)?;
        let recipes = bodies.into_iter().enumerate().map(|(n, table)| Recipe::read(table, n));
        let mut recipes = recipes.collect::<Result<Vec<_>>>()?;
        collision_groups::number(&mut recipes)?;
        let mut trails = Trails::default();
        let mut groups = populate(&mut world, &mut trails, &recipes, &settings, seed)?;
        trails.update(&world);

        let read_text = |table: Table| {
            let above =
                recipes.partition_point(|body| body.offset_in_file < table.node.key.span.start);
            let follows = groups[..above].iter().rev().find_map(|group| group.ids.last().copied());
            Text::read(table, settings.background, follows)
        };
        let mut texts = texts.into_iter().map(read_text).collect::<Result<Vec<_>>>()?;
        texts.sort_by(|a, b| a.layer.total_cmp(&b.layer));
        groups.retain(|group| !group.ids.is_empty());

        let steps = repeat.map(|seconds| (seconds * settings.rate).round().max(1.0));
        let repeat =
            steps.map(|steps| Repeat { steps, beginning: (world.clone(), trails.clone()) });
        Ok(Self { settings, world, trails, area, groups, texts, repeat })
    }

    /// The scene as a single run, whatever its `repeat`.
    #[must_use]
    pub fn once(self) -> Self {
        Self { repeat: None, ..self }
    }

    /// Its world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its bodies, in file order.
    pub fn bodies(&self) -> impl Iterator<Item = (Name<'_>, BodyId)> {
        self.groups.iter().flat_map(|group| {
            group.ids.iter().enumerate().map(|(copy, &id)| (group.name_of(copy), id))
        })
    }

    /// The name of one of its bodies.
    pub fn name(&self, id: BodyId) -> Option<Name<'_>> {
        let group =
            self.groups[..self.groups.partition_point(|group| group.ids[0] <= id)].last()?;
        Some(group.name_of(group.ids.binary_search(&id).ok()?))
    }
}

fn read_settings(top: &mut Table, title: &str) -> Result<Settings> {
    const RESIZE: Choice<Resize> = Choice(&[("fit", Resize::Fit), ("fill", Resize::Fill)]);
    let mut settings = Settings::default();
    settings.title = top.get("title", Words)?.unwrap_or_else(|| title.to_owned());
    settings.size = top.get("size", Pair(Number(Settings::SIDES)))?.unwrap_or(settings.size);
    settings.resize = top.get("resize", RESIZE)?.unwrap_or_default();
    settings.background = top.get("background", Colour)?.map_or(Color::WHITE, opaque_or_clear);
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
    settings: &Settings,
    seed: u64,
) -> Result<Vec<Group>> {
    names::check(recipes)?;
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
    let added = recipes.iter().map(|recipe| recipe.add_to(world, trails, settings.size, seed));
    let (groups, unplaced): (Vec<_>, Vec<_>) = added.collect::<Result<_>>()?;
    for (recipe, bodies) in recipes.iter().zip(unplaced) {
        position::scatter(world, bodies, &recipe.position_key)?;
    }
    Ok(groups)
}

impl Game for Scene {
    fn settings(&self) -> Settings {
        self.settings.clone()
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        if let Some(Repeat { steps, beginning }) = &self.repeat
            && (step.time / step.dt).round() % steps == 0.0
        {
            (self.world, self.trails) = beginning.clone();
        }
        let area = self.area.within(step.size);
        if area != self.world.area() {
            self.world.set_area(area);
        }
        self.world.update(step)?;
        self.trails.update(&self.world);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.trails.draw(canvas, &self.world);
        let mut texts = self.texts.iter().peekable();
        for body in self.world.bodies() {
            while let Some(text) = texts.next_if(|text| text.is_behind(&body)) {
                text.draw(canvas);
            }
            carom::draw_body(canvas, body);
        }
        texts.for_each(|text| text.draw(canvas));
    }
}
