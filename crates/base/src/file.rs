use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// What `decode` makes of a file of at most so many megabytes. Any error names the file.
pub fn read_file<T>(
    path: &Path,
    megabytes: u64,
    decode: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    let read = || {
        let (mut limited, mut bytes) = (File::open(path)?.take((megabytes << 20) + 1), Vec::new());
        limited.read_to_end(&mut bytes)?;
        if limited.limit() == 0 {
            return Err(Error::new(format!("it is larger than {megabytes} MB")));
        }
        decode(&bytes)
    };
    read().map_err(|cause| Error::new(format!("can't read {}: {cause}", path.display())))
}

/// The error of failing to write this file.
pub fn unwritten(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("can't write {}: {cause}", path.display()))
}
