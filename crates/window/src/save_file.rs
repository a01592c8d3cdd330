//! A game's saves on disk: `{"format": 1, "values": {"best": "12"}}`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use carom_base::{Error, ErrorKind, Result, malformed, read_file, unsupported, unwritten};
use carom_game::Change;
use carom_headless::Staged;
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use serde_json::{Value, json};

/// The latest format that this version reads, and the one that it writes.
const FORMAT: u64 = 1;
/// In megabytes. JSON may write a byte as six.
const LARGEST: u64 = 8;

/// It is in the folder that the system has for a user's data, and has one case, as some systems' names do.
pub(crate) fn path(name: &str) -> Result<PathBuf> {
    let homeless = |_| Error::new("there is no home folder to keep saves in");
    let folder = choose_native_strategy().map_err(homeless)?.data_dir().join("carom");
    Ok(folder.join(format!("{}.save.json", name.to_ascii_lowercase())))
}

/// A file that can't be read is an error, so that nothing is ever written over it.
pub(crate) fn read(path: &Path) -> Result<BTreeMap<String, String>> {
    let values = read_file(path, LARGEST, |bytes| {
        let damaged =
            |cause| malformed(format!("the saves are damaged ({cause}); mend or remove them"));
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let file: Value = serde_json::from_slice(text).map_err(damaged)?;
        match serde_json::from_value::<u64>(file["format"].clone()).map_err(damaged)? {
            ..=FORMAT => serde_json::from_value(file["values"].clone()).map_err(damaged),
            newer => Err(unsupported(format!(
                "its format is {newer}, and this Carom reads {FORMAT}; upgrade the game"
            ))),
        }
    });
    values.or_else(|error| (error.kind() == ErrorKind::NotFound).then(BTreeMap::new).ok_or(error))
}

/// The file is read again first, so that what another window has saved under other keys is kept.
pub(crate) fn write(path: &Path, changes: &[Change]) -> Result {
    let mut values = read(path)?;
    for (key, value) in changes.iter().cloned() {
        match value {
            Some(value) => values.insert(key, value),
            None => values.remove(&key),
        };
    }
    let text = format!("{:#}\n", json!({ "format": FORMAT, "values": values }));
    replace(path, &text).map_err(|cause| unwritten(path, cause))
}

/// The text is on the disk before it takes the name, so not even a power cut leaves half of it.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let staged = Staged::new(path)?;
    fs::write(staged.path(), text)?;
    fs::File::options().write(true).open(staged.path())?.sync_all()?;
    staged.publish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(key: &str, value: Option<&str>) -> Change {
        (key.into(), value.map(String::from))
    }

    #[test]
    fn changes_are_merged_into_the_file_and_any_text_comes_back() {
        let folder = tempfile::tempdir().unwrap();
        let (path, odd) = (folder.path().join("new/game.save.json"), "é \"\n\\ = 😀");
        assert_eq!(read(&path), Ok(BTreeMap::new()));
        write(&path, &[change("a", Some("1")), change("b", Some("2"))]).unwrap();
        write(&path, &[change("a", None), change(odd, Some(odd))]).unwrap();
        assert_eq!(read(&path), Ok([("b".into(), "2".into()), (odd.into(), odd.into())].into()));
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_left_as_it_is() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (text, kind) in [
            (r#"{"format": 1, "values": {"best": "1"#, ErrorKind::Malformed),
            ("[]", ErrorKind::Malformed),
            (r#"{"format": 2, "values": []}"#, ErrorKind::Unsupported),
        ] {
            fs::write(&file, text).unwrap();
            let error = write(file.path(), &[change("best", Some("2"))]).unwrap_err();
            assert!(
                error.kind() == kind && error.to_string().contains(file.path().to_str().unwrap())
            );
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
        fs::write(&file, "\u{feff}{\"format\": 1,\r\n\"values\": {\"best\": \"3\"}}\r\n").unwrap();
        assert_eq!(read(file.path()).unwrap()["best"], "3");
    }
}
