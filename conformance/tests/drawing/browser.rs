use std::process::Command;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use carom_canvas::Image;
use serde_json::{Value, json};

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--dump-dom",
];

/// A job that shows an SVG document.
pub fn showing(svg: String, [width, height]: [u32; 2]) -> Value {
    json!({ "svg": svg, "width": width, "height": height })
}

/// What Chromium makes of each job.
pub fn draw(jobs: &[Value]) -> Vec<Image> {
    let folder = tempfile::tempdir().unwrap();
    let (page, script) = (folder.path().join("page.html"), include_str!("page.js"));
    let data = json!(jobs).to_string().replace('<', "\\u003c");
    let data = format!(r#"<script id="jobs" type="application/json">{data}</script>"#);
    let html =
        format!(r#"<!doctype html><meta charset="utf-8"><body>{data}<script>{script}</script>"#);
    fs::write(&page, html).unwrap();

    let mut chromium = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(FLAGS).arg(format!("--user-data-dir={}", folder.path().display()));
    // As root, it won't start with its sandbox on.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        chromium.arg("--no-sandbox");
    }
    let output = chromium.arg(page).output().expect("`chromium` starts, or CHROMIUM names it");
    let dom = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = dom.lines().filter_map(|line| line.strip_prefix("pixels:")).collect();
    assert_eq!(lines.len(), jobs.len(), "{}", String::from_utf8_lossy(&output.stderr));
    let image = |(job, line): (&Value, &str)| {
        let [width, height] = ["width", "height"].map(|side| job[side].as_u64().unwrap() as u32);
        Image::from_rgba(width, height, BASE64_STANDARD.decode(line).unwrap()).unwrap()
    };
    jobs.iter().zip(lines).map(image).collect()
}
