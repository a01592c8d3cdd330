//! The command line, from its help.

use std::process::Command;

use crate::{COMMAND, Lines, Result, between, output};

/// Each command's arguments and flags, with their defaults.
pub fn lines() -> Result<Lines> {
    let (help, mut lines) = (output(Command::new(COMMAND).arg("-h"))?, Lines::new());
    let listed = between(&help, "Commands:\n", "\n\n").flat_map(str::lines);
    for name in
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help")
    {
        let help = output(Command::new(COMMAND).args([name, "-h"]))?;
        for line in help.lines().map(str::trim).filter(|line| line.starts_with(['-', '<', '['])) {
            let default: String = between(line, "[default: ", "]")
                .filter(|it| it.parse::<f64>().is_ok())
                .map(|it| format!(" = {it}"))
                .collect();
            lines.insert(format!("{name} {}{default}", line.split("  ").next().unwrap_or(line)));
        }
    }
    Ok(lines)
}
