use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use carom_base::{Result, unwritten};
use same_file::is_same_file;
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
        let target = resolve(target)?;
        let mut folders = folders();
        let folder = hidden_folder_beside(&target)?;
        folders.push(folder.path().to_owned());
        Ok(Self { target, folder })
    }

    /// Where to write meanwhile. Other files may be kept beside it, and are removed with it.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join("staged")
    }

    /// Puts the finished file in its place.
    pub fn publish(self) -> io::Result<()> {
        let file = (self.path(), self.target.clone());
        self.publish_all([file].into_iter())
    }

    /// Moves each of these files from the hidden folder to its target. All are checked before any moves,
    /// and [`abandon`] waits until all have.
    pub(crate) fn publish_all(
        self,
        mut files: impl Iterator<Item = (PathBuf, PathBuf)> + Clone,
    ) -> io::Result<()> {
        files.clone().try_for_each(|(file, target)| take_over(&file, &resolve(&target)?))?;
        let _uninterrupted = folders();
        files.try_for_each(|(file, target)| replace(&file, &resolve(&target)?))
    }

    /// Writes the whole file, and puts it in its place.
    pub fn write(self, bytes: &[u8]) -> io::Result<()> {
        fs::write(self.path(), bytes).and_then(|()| self.publish())
    }
}

impl Drop for Staged {
    /// The folder goes while it is still listed, so that [`abandon`] can't end the program in between.
    fn drop(&mut self) {
        let mut folders = folders();
        _ = fs::remove_dir_all(self.folder.path());
        folders.retain(|folder| folder != self.folder.path());
    }
}

/// The file that writing to `path` reaches, which needn't exist yet. A rename would replace a link itself.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => fs::canonicalize(path),
        Ok(_) => Err(io::Error::other("it isn't an ordinary file; choose another name")),
        // A loop of links gives another error, so this ends.
        Err(cause) if cause.kind() == ErrorKind::NotFound => match fs::read_link(path) {
            Ok(next) => resolve(&path.with_file_name("").join(next)),
            Err(_) => std::path::absolute(path),
        },
        Err(cause) => Err(cause),
    }
}

fn hidden_folder_beside(target: &Path) -> io::Result<TempDir> {
    let parent = target.parent().filter(|parent| parent.is_dir()).ok_or_else(|| {
        io::Error::new(ErrorKind::NotFound, "its folder doesn't exist; make that first")
    })?;
    tempfile::Builder::new().prefix(".carom-").tempdir_in(parent)
}

/// Readies `file` to take the place of an earlier one, if `target` is that: it gets its owner and mode.
fn take_over(file: &Path, target: &Path) -> io::Result<()> {
    let Ok(earlier) = target.metadata() else { return Ok(()) };
    // Some disks say that they are full only now.
    fs::File::options().write(true).open(file)?.sync_all()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        // Only root may give a file away, but anyone may give it one of their groups.
        _ = chown(file, Some(earlier.uid()), None);
        _ = chown(file, None, Some(earlier.gid()));
    }
    fs::set_permissions(file, earlier.permissions())
}

/// Renames `file`. If a link has put `target` on another disk, a copy made beside it is renamed instead.
fn replace(file: &Path, target: &Path) -> io::Result<()> {
    match fs::rename(file, target) {
        Err(cause) if cause.kind() == ErrorKind::CrossesDevices => {
            let folder = hidden_folder_beside(target)?;
            let copy = folder.path().join("staged");
            fs::copy(file, &copy).and_then(|_| fs::rename(copy, target))
        }
        moved => moved,
    }
}

/// Refuses an output that is one of the inputs, by any name or link.
pub fn refuse_to_replace(inputs: &[PathBuf], output: &Path) -> Result {
    // Comparing opens both, and opening a pipe would wait.
    let is_output = |input: &&PathBuf| {
        input.is_file() && output.is_file() && is_same_file(input, output).unwrap_or(false)
    };
    inputs.iter().find(is_output).map_or(Ok(()), |input| {
        let problem = format!("that would replace the input {}", input.display());
        Err(unwritten(output, format_args!("{problem}; choose another name")))
    })
}
