//! The typesetter, which is too large to go in the players. `web/src/math.ts` is the other end.

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    safe fn answer(text: *const u8, length: usize);
}

/// Answers with the outlines of the TeX that is on offer, or with `!` and what is wrong with it.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn outlines() {
    let outlines = carom_math::outlines(&carom_base::page::offered_text());
    let text = outlines.unwrap_or_else(|problem| format!("!{problem}"));
    answer(text.as_ptr(), text.len());
}

fn main() {}
