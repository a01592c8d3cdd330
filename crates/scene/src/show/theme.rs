//! `theme`.

use carom::{Color, Theme};

use crate::body::Prefab;
use crate::diagnostic::Result;
use crate::parser::Choice;
use crate::table::Table;

const THEME: Choice<Theme> = Choice(&[("light", Theme::LIGHT), ("dark", Theme::DARK)]);

/// A scene with a `layout` is light unless it says.
pub(crate) fn read(top: &mut Table) -> Result<Option<Theme>> {
    let theme = top.showing("theme", THEME)?;
    Ok(theme.or(top.node.has("layout").then_some(Theme::LIGHT)))
}

/// Gives each body that names no colour the next hue, or grey if it can't move.
pub(crate) fn color_bodies(theme: Theme, prefabs: &mut [Prefab]) {
    let mut hues = (0..).map(|n| theme.hue(n));
    for prefab in prefabs {
        let hue = prefab.may_move.then(|| hues.next()).flatten();
        prefab.color_by_default(hue.unwrap_or(theme.muted));
    }
}

/// The colour that a word stands for in a themed scene, if it isn't the CSS one.
pub(crate) fn color(theme: Theme, word: &str) -> Option<Color> {
    let Theme { paper, ink, muted, faint, blue, orange, green, red, purple, cyan, .. } = theme;
    let words = "paper ink gray grey faint blue orange green red purple cyan".split(' ');
    let mut colors =
        words.zip([paper, ink, muted, muted, faint, blue, orange, green, red, purple, cyan]);
    colors.find(|(known, _)| known.eq_ignore_ascii_case(word.trim())).map(|(_, color)| color)
}
