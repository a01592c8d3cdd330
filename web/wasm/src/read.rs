//! Reads the scene that the page gives as the file `carom:scene`. Every player has this module.

use carom::{Error, Result};
use carom_base::page;
use carom_scene::{Options, Scene};

fn text(name: &str) -> Result<String> {
    let wrong = |_| Error::new("the scene isn't UTF-8 text; save it as that");
    String::from_utf8(page::file(name.as_ref(), false)?).map_err(wrong)
}

pub fn scene() -> Result<Scene> {
    let (source, set, mut options) = (text("carom:scene")?, text("carom:set")?, Options::default());
    options.overrides = page::pairs(&set);
    Scene::read(&source, &options).map_err(|diagnostic| diagnostic.placed_in(&source))
}
