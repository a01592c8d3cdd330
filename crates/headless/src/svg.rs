//! A frame as SVG. For a game that keeps its frames, that is every frame which still shows.

use std::collections::VecDeque;
use std::path::Path;

use carom_base::{Result, warn};
use carom_canvas::list::{Command, DisplayList};
use carom_canvas::{Color, Frame};
use carom_game::{Game, GameLoop};
use carom_raster::Raster;

/// The most shapes and points that are kept, which make a document of about 50 MB.
const MOST_MARKS: usize = 1_000_000;
/// What has faded to less than this share of itself can't be seen.
const FAINTEST: f64 = 1.0 / 512.0;

/// What was drawn on a canvas that is kept, since it was last cleared.
#[derive(Default)]
pub(crate) struct KeptFrames {
    /// Oldest first, each with the logarithm of how far all the frames up to it faded what was under them.
    lists: VecDeque<(DisplayList, f64)>,
    /// What lies under the oldest, once that is no longer the first.
    ground: Option<Color>,
    marks: usize,
    latest: Option<Frame>,
    /// Why it can only be a picture, if so.
    obstacle: Option<&'static str>,
}

fn marks(list: &DisplayList) -> usize {
    1 + list.commands.len() + list.sprites.len() + list.elements.len() / 4 + list.text.len()
}

impl KeptFrames {
    /// Paints a frame, and notes what it holds.
    pub fn paint<G: Game>(&mut self, game: &GameLoop<G>, frame: Frame, raster: &mut Raster) {
        raster.paint(frame, |canvas| game.draw(canvas));
        let before = self.latest.replace(frame);
        if before.is_some_and(|before| before.kept == frame.kept) {
            return;
        }
        let list = raster.list();
        if let Some(&Command::Clear(color)) = list.commands.first() {
            *self = Self { latest: self.latest, ground: Some(color), ..Self::default() };
        } else if before.is_some_and(|before| before.scale != frame.scale) {
            self.obstacle = Some("it was scaled part way");
        }
        let is_opaque = self.ground.is_some_and(|color| color.to_rgba()[3] == 255);
        if !carom_svg::can_lie_over(list, is_opaque) {
            self.obstacle = Some("it erases, or fades to or from transparency");
        }
        if self.obstacle.is_none() {
            self.push(list.clone());
        }
        if self.marks > MOST_MARKS {
            self.obstacle = Some("it has over a million marks");
        }
        if self.obstacle.is_some() {
            self.lists.clear();
        }
    }

    fn push(&mut self, list: DisplayList) {
        let mut faded = self.lists.back().map_or(0.0, |(_, faded)| *faded);
        for command in &list.commands {
            if let Command::Fade(_, share) = command {
                faded += carom_base::math::ln((1.0 - share).max(FAINTEST / 2.0));
            }
        }
        self.marks += marks(&list);
        self.lists.push_back((list, faded));
        let is_gone = |(_, then): &mut (_, f64)| faded - *then < carom_base::math::ln(FAINTEST);
        while let Some((gone, _)) = self.lists.pop_front_if(is_gone) {
            self.marks -= marks(&gone);
            let mut fades = gone.commands.iter().filter_map(|command| match command {
                Command::Fade(color, _) => Some(*color),
                _ => None,
            });
            self.ground = fades.next_back().or(self.ground);
        }
    }

    /// The frame as a document. If the game keeps its frames, those before have been painted on `raster`.
    pub fn document<G: Game>(
        &mut self,
        game: &GameLoop<G>,
        frame: Frame,
        raster: &mut Raster,
    ) -> Result<String> {
        if !frame.follows_another() {
            return carom_svg::document(frame, |canvas| game.draw(canvas));
        }
        self.paint(game, frame, raster);
        let Some(obstacle) = self.obstacle else {
            let mut ground = DisplayList::default();
            let is_cleared = |(list, _): &(DisplayList, f64)| {
                matches!(list.commands.first(), Some(Command::Clear(_)))
            };
            let color = self.ground.filter(|_| !self.lists.front().is_some_and(is_cleared));
            ground.commands.extend(color.map(Command::Clear));
            let lists = [&ground].into_iter().chain(self.lists.iter().map(|(list, _)| list));
            return carom_svg::layered_document(frame, lists);
        };
        warn(format_args!("the SVG holds the kept frames as a picture, since {obstacle}"));
        let image = raster.picture().to_image()?;
        let area = (0, 0, image.size().x / frame.scale, image.size().y / frame.scale);
        carom_svg::document(frame, |canvas| _ = canvas.image(&image, area))
    }
}

pub(crate) fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
}
