use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

/// The hidden folders that exist now.
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file and ends the program with this status, as after Ctrl-C.
pub fn abandon(status: i32) -> ! {
    // While this is held, no other is begun.
    let folders = folders();
    for folder in folders.iter() {
        // Once it has moved, no more frames can be written into it.
        let moved = folder.with_added_extension("old");
        _ = fs::rename(folder, &moved).and_then(|()| fs::remove_dir_all(moved));
    }
    std::process::exit(status)
}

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
        let mut folders = folders();
        let folder = tempfile::Builder::new().prefix(".carom-").tempdir_in(parent)?;
        folders.push(folder.path().to_owned());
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

    /// Writes the whole file, and puts it in its place.
    pub fn write(self, bytes: &[u8]) -> io::Result<()> {
        fs::write(self.path(), bytes).and_then(|()| self.publish())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        folders().retain(|folder| folder != self.folder.path());
    }
}
