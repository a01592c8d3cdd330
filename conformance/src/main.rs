//! `draw-calls CASES.json OUT_DIR` writes each case's pixels to `OUT_DIR/NAME.rgba`: rows from the top,
//! 8 bits a channel, not premultiplied.

use std::path::{Path, PathBuf};
use std::{env, fs};

use carom_base::{Error, Result, read_file, unwritten, warn};
use serde_json::Value;

fn main() -> Result {
    let args: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [cases, folder] = &args[..] else {
        return Err(Error::new("give a file of cases and a folder: draw-calls CASES.json OUT_DIR"));
    };
    let cases: Vec<Value> =
        read_file(cases, 256, |bytes| serde_json::from_slice(bytes).map_err(Error::new))?;
    fs::create_dir_all(folder).map_err(|cause| unwritten(folder, cause))?;
    let failures = cases.iter().filter_map(|case| {
        draw(case, folder).err().map(|cause| warn(format_args!("in {}, {cause}", case["name"])))
    });
    match failures.count() {
        0 => Ok(()),
        failed => Err(Error::new(format!("{failed} of {} cases weren't drawn", cases.len()))),
    }
}

fn draw(case: &Value, folder: &Path) -> Result {
    let name = case["name"].as_str().filter(|name| !name.contains(['/', '\\']));
    let name = name.ok_or_else(|| Error::new("the name isn't a file name"))?;
    let path = folder.join(format!("{name}.rgba"));
    fs::write(&path, conformance::raster(case)?.rgba()).map_err(|cause| unwritten(&path, cause))
}
