//! Peers that come as Python packages.

use std::path::Path;
use std::process::Command;

/// What runs one of this folder's scripts, with a package that is installed if it is missing.
pub fn script(name: &str, package: &str) -> Command {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let packages = folder.join("../target").join(package);
    if !packages.exists() {
        let mut pip = Command::new("python3");
        pip.args("-m pip install --quiet --only-binary :all:".split(' '));
        pip.args([package, "--target"]).arg(&packages);
        assert!(
            pip.status().expect("Python is installed").success(),
            "{package} can't be installed"
        );
    }
    let mut python = Command::new("python3");
    python.env("PYTHONPATH", packages).arg(folder.join(name));
    python
}

/// The two figures that it prints.
pub fn figures(script: &mut Command) -> (f64, f64) {
    let output = script.output().expect("Python is installed");
    let printed = String::from_utf8_lossy(&output.stdout);
    let mut figures = printed.split_whitespace().filter_map(|word| word.parse().ok());
    let both = figures.next().zip(figures.next());
    both.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}
