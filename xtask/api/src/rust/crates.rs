//! rustdoc's JSON for `carom` and the crates that it re-exports from. Each file numbers items in its own
//! way, so they are matched across files by the paths of their definitions.

use std::env;
use std::process::Command;

use rustdoc_types::{Crate, FORMAT_VERSION, Id, Item, ItemSummary};
use serde_json::Value;

use crate::{Result, output, read};

/// Is set when cargo runs this program in place of rustdoc.
const AS_RUSTDOC: &str = "CAROM_AS_RUSTDOC";

/// If cargo means to run rustdoc, runs it with `RUSTC_BOOTSTRAP`, without which a stable rustdoc writes no JSON.
/// Setting that for cargo itself would rebuild most dependencies, since their build scripts watch it.
pub fn stand_in_for_rustdoc() -> Option<Result> {
    env::var_os(AS_RUSTDOC)?;
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.args(env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1");
    Some(output(&mut rustdoc).map(|said| print!("{said}")))
}

/// An item, with the crate whose ids it uses.
pub type Found<'a> = (&'a Crate, &'a Item);

/// `carom` and `carom_scene`, and then each of our crates that the first uses.
pub struct Crates(pub Vec<Crate>);

impl Crates {
    pub fn document() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args("doc --locked --quiet --workspace --no-deps --all-features".split(' '));
        cargo.env("RUSTDOC", env::current_exe()?).env(AS_RUSTDOC, "1");
        output(cargo.env("RUSTDOCFLAGS", "-Z unstable-options --output-format json"))?;

        let carom = load("carom")?;
        let names = carom.external_crates.values().map(|used| &used.name);
        let ours = names.filter(|name| name.starts_with("carom_")).map(|name| load(name));
        let mut crates = ours.collect::<Result<Vec<_>>>()?;
        crates.splice(0..0, [carom, load("carom_scene")?]);
        Ok(Self(crates))
    }

    /// The definition of what `from` calls `id`, if it is in one of these crates.
    pub fn find<'a>(&'a self, from: &'a Crate, id: Id) -> Option<Found<'a>> {
        if let Some(item) = from.index.get(&id).filter(|item| item.crate_id == 0) {
            return Some((from, item));
        }
        let wanted = from.paths.get(&id)?;
        let home = self.0.iter().find(|it| it.paths[&it.root].path[0] == wanted.path[0])?;
        let is_wanted = |own: &ItemSummary| own.path == wanted.path && own.kind == wanted.kind;
        let (id, _) = home.paths.iter().find(|(_, own)| is_wanted(own))?;
        Some((home, home.index.get(id)?))
    }
}

fn load(name: &str) -> Result<Crate> {
    let json: Value = serde_json::from_str(&read(format!("target/doc/{name}.json"))?)?;
    let version = json["format_version"].clone();
    serde_json::from_value(json).map_err(|cause| {
        let remedy = "use the version of rustdoc-types that matches";
        format!("{name}.json has format {version}, not {FORMAT_VERSION} ({cause}); {remedy}").into()
    })
}
