//! Values that outlast a play. A host reads them as the play starts, and from then on they are part of its state, so
//! they rewind with it and a recording holds them. Only a step that is taken for the first time writes.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use carom_base::{Error, Result, gates, malformed, out_of_range};

use crate::Step;

/// The most keys, and the most bytes in all keys and values. A browser gives a whole site about five times that.
const MOST_KEYS: usize = 1000;
const MOST_BYTES: usize = 1_000_000;

/// Keys and their values.
pub type Saved = Arc<Vec<(String, String)>>;
/// A key, and its new value unless it was erased.
pub type Change = (String, Option<String>);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Saves {
    /// `None` unless the game's settings name them.
    pub values: Option<Saved>,
    /// What the host is yet to write.
    pub changes: Vec<Change>,
}

/// Refuses a name that couldn't be a file's everywhere.
pub(crate) fn check_name(name: &str) -> Result {
    gates::SAVES.assert_open();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    if (1..=64).contains(&name.len()) && name.bytes().all(is_plain) {
        return Ok(());
    }
    let rule = "it must be from 1 to 64 of the letters a to z, digits, - and _";
    Err(Error::new(format!("the name of the saves is \"{name}\"; {rule}")))
}

/// Saves. They need [`Settings::with_saves`](crate::Settings::with_saves).
impl Step {
    /// What was last saved under this key, in this play or an earlier one: `step.load("best")?.unwrap_or(0)`.
    pub fn load<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let wrong =
            || malformed(format!("the saved `{key}` isn't of the type that the game asks for"));
        self.saved(key)?.map(|text| text.parse().map_err(|_| wrong())).transpose()
    }

    /// Keeps a value for later plays, as its text. A game may keep 1,000 of them, and a megabyte in all.
    pub fn save(&mut self, key: &str, value: impl Display) -> Result {
        self.change(key, Some(value.to_string()))
    }

    /// Forgets what was saved under this key.
    pub fn erase(&mut self, key: &str) -> Result {
        self.change(key, None)
    }

    /// All that is saved, as the game sees it.
    #[doc(hidden)]
    pub fn saves_for_host(&self) -> &[(String, String)] {
        self.saves.values.as_deref().map_or(&[], |values| values)
    }

    fn saved(&self, key: &str) -> Result<Option<&str>> {
        let unnamed = || Error::new("to load or save, a game's settings must name its saves");
        let mut values = self.saves.values.as_ref().ok_or_else(unnamed)?.iter();
        Ok(values.find(|(own, _)| own == key).map(|(_, value)| &**value))
    }

    fn change(&mut self, key: &str, value: Option<String>) -> Result {
        if self.saved(key)? == value.as_deref() {
            return Ok(());
        }
        if let Some(value) = &value {
            let others = self.saves_for_host().iter().filter(|(own, _)| own != key);
            let bytes: usize = others.clone().map(|(key, value)| key.len() + value.len()).sum();
            if others.count() >= MOST_KEYS || bytes + key.len() + value.len() > MOST_BYTES {
                let limit = "a game may save 1,000 values, and a megabyte in all";
                return Err(out_of_range(format!("can't save `{key}`: {limit}")));
            }
            if key.bytes().chain(value.bytes()).any(|byte| byte == 0) {
                return Err(Error::new("a saved key or value can't hold the character U+0000"));
            }
        }
        let Saves { values, changes } = &mut self.saves;
        let values = Arc::make_mut(values.get_or_insert_default());
        values.retain(|(own, _)| own != key);
        values.extend(value.clone().map(|value| (key.to_owned(), value)));
        changes.retain(|(own, _)| own != key);
        changes.extend((!self.is_replayed).then(|| (key.to_owned(), value)));
        Ok(())
    }
}
