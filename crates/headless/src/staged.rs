use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A file that appears whole or not at all. It is written in a hidden folder beside its place, and
/// moved there by [`publish`](Self::publish); dropping it instead leaves an earlier file as it was.
pub struct Staged {
    target: PathBuf,
    folder: TempDir,
}

impl Staged {
    /// Prepares to write `target`.
    pub fn new(target: &Path) -> io::Result<Self> {
        // Following a link writes through it, where a rename would replace it.
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        if target.exists() && !target.is_file() {
            return Err(io::Error::other("it isn't an ordinary file; choose another name"));
        }
        let parent = target.parent().filter(|parent| parent.is_dir()).ok_or_else(|| {
            io::Error::new(ErrorKind::NotFound, "its folder doesn't exist; make that first")
        })?;
        let folder = tempfile::Builder::new().prefix(".carom-").tempdir_in(parent)?;
        Ok(Self { target, folder })
    }

    /// Where to write meanwhile. Other files may be kept beside it, and are removed with it.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join("staged")
    }

    /// Puts the finished file in its place.
    pub fn publish(self) -> io::Result<()> {
        fs::rename(self.path(), &self.target)
    }
}
