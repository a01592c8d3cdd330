//! Reads the scene that the page gives as the file `carom:scene`. Every player has this module.

use std::ops::Range;

use carom::{Error, Result};
use carom_base::page;
use carom_scene::{Options, Scene};

fn text(name: &str) -> Result<String> {
    let wrong = |_| Error::new("the scene isn't UTF-8 text; save it as that");
    String::from_utf8(page::file(name.as_ref(), false)?).map_err(wrong)
}

pub fn source() -> Result<(String, Options)> {
    let (source, set, mut options) = (text("carom:scene")?, text("carom:set")?, Options::default());
    options.overrides = page::pairs(&set);
    Ok((source, options))
}

/// `mark` is given the bytes of a mistake.
pub fn scene(mark: impl FnOnce(Range<usize>)) -> Result<Scene> {
    let (source, options) = source()?;
    scene_in(&source, &options, mark)
}

pub fn scene_in(source: &str, options: &Options, mark: impl FnOnce(Range<usize>)) -> Result<Scene> {
    Scene::read(source, options).map_err(|diagnostic| {
        if let Some(span) = diagnostic.span.clone() {
            mark(span);
        }
        diagnostic.placed_in(source)
    })
}
