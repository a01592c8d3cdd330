use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;

use carom_canvas::list::{Family, TextStyle};

use crate::CACHE_BYTES;

/// What was worked out from a text, its style and a width. It is emptied when it is full.
pub(crate) struct Cache<T> {
    /// By the hash of those three, so that looking one up copies no text.
    entries: HashMap<u64, (Key, T)>,
    bytes: usize,
}

/// A text, its style [without its font's file](without_file), that file's address, and a width.
type Key = (String, TextStyle, Option<usize>, f64);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self { entries: HashMap::new(), bytes: 0 }
    }
}

impl<T: Clone> Cache<T> {
    /// What is remembered, or else what `make` gives after its size in bytes.
    pub fn get(
        &mut self,
        text: &str,
        text_style: &TextStyle,
        width: f64,
        make: impl FnOnce() -> (usize, T),
    ) -> T {
        let TextStyle { face, direction, letter_spacing, word_spacing } = text_style;
        let numbers = [*letter_spacing, *word_spacing, width].map(f64::to_bits);
        let hash = self.entries.hasher().hash_one((text, face, direction, numbers));
        let (text_style, file) = without_file(text_style);
        if let Some((key, value)) = self.entries.get(&hash)
            && (key.0.as_str(), &key.1, key.2, key.3) == (text, &*text_style, file, width)
        {
            return value.clone();
        }
        let (bytes, value) = make();
        let entry = ((text.to_owned(), text_style.into_owned(), file, width), value.clone());
        // A hash table may be half empty.
        let bytes = bytes + text.len() + 2 * size_of_val(&entry);
        if self.bytes + bytes > CACHE_BYTES {
            self.entries.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        self.entries.insert(hash, entry);
        value
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// A key that held the file would count as one of its users, and it would never be dropped.
fn without_file(text_style: &TextStyle) -> (Cow<'_, TextStyle>, Option<usize>) {
    let Family::File(file) = &text_style.face.family else {
        return (Cow::Borrowed(text_style), None);
    };
    let mut bare = text_style.clone();
    bare.face.family = Family::Embedded;
    (Cow::Owned(bare), Some(file.bytes().as_ptr().addr()))
}
