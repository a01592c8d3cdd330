//! What programs use of a scene. The rest of its methods are for Carom's own hosts.

use std::path::Path;

use carom::{BodyId, Error, ErrorKind, Result, World};

use crate::{Options, Scene};

impl Scene {
    /// Reads a scene file, whose pictures, fonts and sounds lie beside it. An error gives the line that is at fault.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let folder = path.parent().unwrap_or(path).to_owned();
        let options = Options { title, folder, overrides: Vec::new() };
        let named = |cause: Error| {
            Error::new(format!("can't read {}: {cause}", path.display())).with_kind(cause.kind())
        };
        Self::parse_with(&carom::read_text(path)?, &options).map_err(named)
    }

    /// The same from its text. The files that it names are looked for from the current folder.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &Options::default())
    }

    fn parse_with(text: &str, options: &Options) -> Result<Self> {
        Self::read(text, options).map_err(|it| it.placed_in(text).with_kind(ErrorKind::Malformed))
    }

    /// Its world.
    pub fn world(&self) -> &World {
        &self.run.state.world
    }

    /// The body of this name, such as `"ball"` or `"ball[3]"`, while it is there.
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.bodies().find(|(own, _)| own.to_string() == name).map(|(_, id)| id)
    }

    /// A formula's value at the end of the latest step, in the scene's own units.
    pub fn get(&mut self, formula: &str) -> Result<f64> {
        let malformed = |cause| Error::from(cause).with_kind(ErrorKind::Malformed);
        let compiled = self.formula("the formula", formula).map_err(malformed)?;
        let gone = || Error::new(format!("`{formula}` names a body that is gone"));
        self.value(&compiled, f64::INFINITY)?.ok_or_else(gone)
    }
}
