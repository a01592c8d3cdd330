//! What makes a lesson of a scene: themes, annotations, charts, cues, shots and the layout. None of it bears on the
//! motion. [`Staging`] is what was read, [`Live`] what changes as the scene plays, and [`picture`] draws both.

mod annotation;
mod caption;
mod chart;
mod cue;
mod grid;
mod layout;
mod live;
mod mark;
mod picture;
mod shot;
mod table;
pub(crate) mod theme;

use carom::{Color, Grid, Settings, Theme, Vec2};

pub(crate) use self::annotation::Annotation;
pub(crate) use self::caption::{CaptionTemplate, MathTemplate};
pub(crate) use self::chart::Chart;
pub(crate) use self::cue::Cue;
use self::layout::Layout;
pub(crate) use self::live::Live;
use self::mark::MarkDef;
pub(crate) use self::picture::Sight;
use self::shot::ShotDef;
use self::table::ReadoutTable;
use crate::art::AssetCache;
use crate::build::each;
use crate::diagnostic::Result;
use crate::parser::Words;
use crate::place::Area;
use crate::table::Table;

/// Those tables of a scene's top level that only show it.
#[derive(Default)]
pub(crate) struct Tables<'a> {
    grid: Option<Table<'a>>,
    marks: Vec<Table<'a>>,
    readouts: Vec<Table<'a>>,
    shots: Vec<Table<'a>>,
}

pub(crate) struct Staging {
    /// The scene's own, or else the one that suits its background.
    pub theme: Theme,
    pub is_themed: bool,
    grid: Option<Grid>,
    /// The name of the unit of length.
    unit: String,
    walls: Option<Color>,
    marks: Vec<MarkDef>,
    readouts: Vec<ReadoutTable>,
    shots: Vec<ShotDef>,
    /// The cues that fade.
    cues: Vec<Cue>,
    layout: Option<Layout>,
}

impl<'a> Tables<'a> {
    pub fn take(top: &mut Table<'a>) -> Result<Self> {
        let scope = top.node.scope;
        scope.stage_if(["grid", "mark", "table", "shot"].iter().any(|key| top.node.has(key)));
        // These may name what isn't made yet, so they are read last.
        _ = (top.child("layout"), top.child("caption"));
        let mut tables = Self {
            grid: top.table("grid")?,
            marks: top.few_tables("mark")?,
            readouts: top.few_tables("table")?,
            shots: top.few_tables("shot")?,
        };
        let names = tables.shots.iter_mut().map(|shot| shot.get("name", Words));
        scope.shots.replace(names.collect::<Result<_>>()?);
        Ok(tables)
    }

    /// The rest of what is shown, if anything is, once all else has been read. The scene has so many plain plots, these
    /// charts, and sliders and buttons in these areas. A layout moves them, and changes its size.
    pub fn read(
        self,
        top: &mut Table,
        assets: &AssetCache,
        settings: &mut Settings,
        (plots, charts): (usize, &mut [Chart]),
        inputs: Vec<&mut Area>,
    ) -> Result<Option<Staging>> {
        let (scope, layout) = (top.node.scope, Layout::read(top, settings)?);
        let (grid, unit) = self.grid.map(grid::read).transpose()?.unzip();
        let mut below = crate::plot::usual_area(plots + charts.len()).min.y;
        let mut staging = Staging {
            theme: scope.theme().unwrap_or(Theme::on(settings.background)),
            is_themed: scope.theme().is_some(),
            grid,
            unit: unit.unwrap_or_default(),
            walls: scope.walls.get().or(scope.theme().map(|theme| theme.muted)),
            marks: each(self.marks, |table, _| MarkDef::read(table, assets))?,
            readouts: each(self.readouts, |table, _| {
                ReadoutTable::read(table, assets, &mut below)
            })?,
            shots: shot::read(self.shots, scope)?,
            cues: scope.fading.take(),
            layout: None,
        };
        if let Some(layout) = layout {
            layout.apply(&mut staging, charts, inputs, settings, scope.state().now());
        }
        Ok(scope.is_staged.get().then_some(staging))
    }
}

impl Staging {
    /// Whether a shot slows or stops the action, so that the world has a clock of its own.
    pub fn changes_pace(&self) -> bool {
        self.shots.iter().any(|shot| shot.changes_pace)
    }

    /// The part of a canvas of this size that shows the world.
    fn stage(&self, size: Vec2) -> carom::Rect {
        let whole = carom::Rect { min: Vec2::ZERO, max: size };
        self.layout.as_ref().map_or(whole, |layout| layout.stage.within(size))
    }
}
