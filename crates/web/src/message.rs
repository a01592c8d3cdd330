/// Numbers and words, for a `Reader` in `web/src/bridge.ts` to take in the same order.
#[derive(Default)]
pub(crate) struct Message {
    numbers: Vec<f64>,
    words: String,
}

impl Message {
    #[inline(never)]
    pub fn numbers(&mut self, numbers: &[f64]) {
        self.numbers.extend_from_slice(numbers);
    }

    pub fn words(&mut self, words: &str) {
        self.numbers(&[self.words.len() as f64, words.len() as f64]);
        self.words.push_str(words);
    }

    pub fn send<T>(&mut self, to: extern "C" fn(*const f64, usize, *const u8) -> T) -> T {
        let answer = to(self.numbers.as_ptr(), self.numbers.len(), self.words.as_ptr());
        self.numbers.clear();
        self.words.clear();
        answer
    }
}
