use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result, malformed};

/// The largest data file, in megabytes.
const LARGEST: u64 = 256;

/// The bytes of a game's data file, of up to 256 MB. A page has those under the game's folder `assets`.
pub fn read_bytes(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    read_file(path.as_ref(), LARGEST, |bytes| Ok(bytes.to_vec()))
}

/// The same for UTF-8 text. It has no byte order mark and its lines end in `\n`, however it was saved.
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    read_file(path.as_ref(), LARGEST, |bytes| {
        let text =
            str::from_utf8(bytes).map_err(|_| malformed("it must be saved as UTF-8 text"))?;
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    })
}

/// The bytes of a file of at most so many megabytes.
pub fn read_limited(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    #[cfg(target_family = "wasm")]
    let file = io::Cursor::new(crate::page::file(path, false)?);
    #[cfg(not(target_family = "wasm"))]
    let file = std::fs::File::open(path)?;
    let (mut limited, mut bytes) = (file.take((megabytes << 20) + 1), Vec::new());
    limited.read_to_end(&mut bytes)?;
    if limited.limit() == 0 {
        let problem = format!("it is larger than {megabytes} MB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, problem));
    }
    Ok(bytes)
}

/// What `decode` makes of such a file. Any error names the file.
pub fn read_file<T>(
    path: &Path,
    megabytes: u64,
    decode: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    let read = || decode(&read_limited(path, megabytes)?);
    read().map_err(|cause| unread(path, cause))
}

/// The error of failing to read this file, which is of its cause's kind.
pub fn unread(path: &Path, cause: Error) -> Error {
    Error::new(format!("can't read {}: {cause}", path.display())).with_kind(cause.kind())
}

/// The error of failing to write this file.
pub fn unwritten(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("can't write {}: {cause}", path.display())).with_kind(ErrorKind::Io)
}

/// For `play.jsonl`, the first of `play-2.jsonl`, `play-3.jsonl` and so on that doesn't exist.
pub fn next_free(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    });
    numbered.into_iter().find(|path| !path.exists()).unwrap_or_default()
}
