//! A site of all the demos, a playground and the manual. It works from disk too.

use std::fs;
use std::path::Path;

use carom::Film;
use carom_base::unwritten;
use html_escape::encode_text;
use miette::{IntoDiagnostic, Result};

use super::{html, manual, page, player, playground, write};
use crate::demos::{Demo, GROUPS, Group};
use crate::load::GameSource;

/// The moment that a demo's picture shows, in seconds.
const POSE: f64 = 1.3;
/// The pixels across that picture.
const WIDTH: f64 = 480.0;

pub fn export(folder: &Path) -> Result<()> {
    // No folder is made unless the player can be had.
    let notices = player::file("site.notice").into_diagnostic()?;
    make_folder(folder)?;
    write(&folder.join("THIRD-PARTY-NOTICES.txt"), &notices)?;
    write(&folder.join("index.html"), framed("Demos", "", &export_demos(folder)?).as_bytes())?;
    playground::export(folder)?;
    manual::export(&folder.join("manual"))?;
    write(&folder.join("Inter.otf"), carom_text::INTER)?;
    write(&folder.join("Inter-OFL.txt"), carom_text::INTER_LICENCE.as_bytes())?;
    write(&folder.join("style.css"), include_bytes!("style.css"))
}

/// Writes every demo's files, and gives the index.
fn export_demos(folder: &Path) -> Result<String> {
    let (mut links, mut sections) = (String::new(), String::new());
    for Group { title, demos } in GROUPS {
        let id = title.to_lowercase().replace(' ', "-");
        let cards =
            demos.iter().map(|demo| export_demo(demo, folder)).collect::<Result<String>>()?;
        links += &format!(r##"<a href="#{id}">{title}</a>"##);
        sections += &format!(r#"<h2 id="{id}">{title}</h2><ul class="cards">{cards}</ul>"#);
    }
    let heading = "<h1>Things that move and bounce, exactly</h1>";
    Ok(format!(r#"{heading}<p class="groups">{links}</p>{sections}"#))
}

/// Writes a demo's files, and gives its card for the index.
fn export_demo(demo: &Demo, folder: &Path) -> Result<String> {
    let (name, source) = (demo.name, GameSource::of(demo, &[]));
    write(&folder.join(format!("{name}.play.html")), html(&page(&source)?)?.as_bytes())?;

    let game = source.game()?;
    let (size, source) = (game.settings().size, encode_text(demo.source));
    let tall = game.settings().tall.filter(|tall| tall.x < size.x).unwrap_or(size);
    let film = Film::new().start(POSE).scale(WIDTH / size.x);
    film.save(game, folder.join(format!("{name}.png"))).into_diagnostic()?;

    let [shape, tall] = [size, tall].map(|size| format!("{}/{}", size.x, size.y));
    let edit = match demo.game {
        None => format!(r#"<a href="playground.html#{name}">Edit it in the playground</a>"#),
        Some(_) => "It is written in Rust".to_owned(),
    };
    let body = format!(
        r#"<h1>{name}</h1><div class="pair"><div><div class="frame" style="--shape:{shape};--tall:{tall}"><iframe src="{name}.play.html" title="{name}" allow="gamepad *" allowfullscreen></iframe></div>
<p>{edit} · <a href="{name}.play.html">Play it by itself</a></p></div><pre>{source}</pre></div>"#
    );
    write(&folder.join(format!("{name}.html")), framed(name, "", &body).as_bytes())?;
    Ok(format!(r#"<li><a href="{name}.html"><img src="{name}.png" alt="">{name}</a></li>"#))
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| unwritten(folder, cause)).into_diagnostic()
}

/// A page of the site. `root` leads from its folder to the site's.
pub fn framed(title: &str, root: &str, body: &str) -> String {
    format!(include_str!("frame.html"), title = title, root = root, body = body)
}
