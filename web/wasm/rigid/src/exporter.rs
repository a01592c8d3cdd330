//! Writes the playground's scene as a page or as CSV, as the command would. `web/src/playground/exporter.ts` is the other end.

#[path = "../../src/one_libm.rs"]
mod one_libm;
#[path = "../../src/read.rs"]
mod read;

use std::io::{self, Write};

use carom::{Error, Result};
use carom_base::page::{file, offered_text};
use carom_export::{MATH, Page, Trace, Tracer};
use carom_game::Start;

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    /// Adds to the file that is being written, and says whether there was room.
    safe fn append(bytes: *const u8, length: usize) -> bool;
    safe fn fail(text: *const u8, length: usize);
}

struct Download;

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let full = || io::Error::other("it is too large for a page; take fewer seconds or columns");
        append(bytes.as_ptr(), bytes.len()).then_some(bytes.len()).ok_or_else(full)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn report(job: impl FnOnce() -> Result) {
    if let Err(problem) = job().map_err(|error| error.to_string()) {
        fail(problem.as_ptr(), problem.len());
    }
}

fn part(name: &str) -> Result<Vec<u8>> {
    let path = if name.starts_with(MATH) { name.into() } else { format!("carom:part:{name}") };
    file(path.as_ref(), false).map_err(|_| Error::new(format_args!("the page needs {name}")))
}

/// The scene's page. Its name is on offer.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn page() {
    let title = offered_text();
    report(|| {
        let (source, mut options) = read::source()?;
        options.title = title;
        let scene = read::scene_in(&source, &options, drop)?;
        let html = Page::of_scene(&scene, &source, &options, part)?.html(part)?;
        Download.write_all(html.as_bytes()).map_err(Error::new)
    });
}

/// The scene's trace. The formulas of its columns are on offer, a line each.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn trace(seconds: f64) {
    let columns = offered_text();
    report(|| {
        let mut scene = read::scene(drop)?.once();
        let value = |text: &str| Ok((text.to_owned(), scene.formula("Columns", text)?));
        let values = columns.lines().map(value).collect::<Result<_>>()?;
        let trace = Trace { seconds: Some(seconds), values, ..Trace::default() };
        let tracer = Tracer::new(scene, &Start::default(), trace)?;
        tracer.write_header(&mut Download)?;
        tracer.write_rows(&mut Download).map(|notes| notes.tell(1))
    });
}

fn main() {}
