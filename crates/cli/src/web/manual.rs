//! The manual as pages of the site, from its Markdown. The README is the first.

use std::collections::BTreeMap;
use std::path::Path;

use html_escape::encode_text;
use include_dir::{Dir, include_dir};
use miette::Result;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};

use super::playground::link;
use super::site::{framed, make_folder};
use super::write;

static DOCS: Dir = include_dir!("$MANUAL");
const README: &str = include_str!(concat!(env!("MANUAL"), "/../README.md"));

pub fn export(folder: &Path) -> Result<()> {
    make_folder(&folder.join("pictures"))?;
    for picture in DOCS.dirs().flat_map(Dir::files) {
        write(&folder.join(picture.path()), picture.contents())?;
    }
    let pages = DOCS.files().filter(|file| file.path().extension().is_some_and(|it| it == "md"));
    let pages = pages.filter_map(|file| Some((file.path(), file.contents_utf8()?)));
    for (path, markdown) in pages.chain([(Path::new("index.md"), README)]) {
        let name = path.with_extension("html");
        let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
        let (contents, article) = (contents(&name), article(markdown));
        let body = format!(
            r#"<div class="manual"><article>{article}</article><nav aria-label="Manual">{contents}</nav></div>"#
        );
        let title = if markdown == README { "Manual".into() } else { encode_text(title) };
        write(&folder.join(name), framed(&title, "../", &body).as_bytes())?;
    }
    Ok(())
}

/// A link to each page in the README's table.
fn contents(current: &Path) -> String {
    let entry = |row: &str| {
        let (title, rest) = row.strip_prefix("| [")?.split_once("](")?;
        let address = on_site(rest.split(')').next()?)?;
        let mark = if current == &address { r#" aria-current="page""# } else { "" };
        Some(format!(r#"<a href="{address}"{mark}>{}</a>"#, encode_text(title)))
    };
    README.lines().filter_map(entry).collect()
}

/// Where a link leads on the site. One to the project's source leads nowhere.
fn on_site(address: &str) -> Option<String> {
    if address.starts_with("https:") || address.starts_with('#') {
        return Some(address.into());
    }
    let address = address.trim_start_matches("docs/");
    DOCS.contains(address.split('#').next()?).then(|| address.replace(".md", ".html"))
}

fn article(markdown: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let (mut anchors, mut is_link_kept, mut scene) = (BTreeMap::new(), true, None);
    let raw = |html: &str| Event::InlineHtml(html.to_owned().into());
    for n in 0..events.len() {
        let (before, after) = events.split_at_mut(n + 1);
        match &mut before[n] {
            Event::Start(Tag::Heading { id, .. }) => {
                *id = Some(anchor(&text_of(after), &mut anchors).into());
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let address = on_site(dest_url);
                is_link_kept = address.is_some();
                match address {
                    Some(address) => *dest_url = address.into(),
                    None => before[n] = raw(""),
                }
            }
            end @ Event::End(TagEnd::Link) if !is_link_kept => *end = raw(""),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                scene = (**language == *"toml").then(|| link(&text_of(after)));
            }
            end @ Event::End(TagEnd::CodeBlock) => {
                if let Some(scene) = scene.take() {
                    *end = raw(&format!(
                        r#"</code></pre><p class="try"><a href="../playground.html#{scene}">Open in the playground</a></p>"#
                    ));
                }
            }
            _ => {}
        }
    }
    let mut article = String::new();
    html::push_html(&mut article, events.into_iter());
    article
}

/// The text of the heading or the code that these events begin within.
fn text_of(events: &[Event]) -> String {
    let ends = |event: &Event| matches!(event, Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock));
    let texts = events.iter().take_while(|event| !ends(event)).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}

/// What GitHub calls a heading, since the links were written for that. `used` counts the page's earlier ones.
fn anchor(heading: &str, used: &mut BTreeMap<String, u32>) -> String {
    let mut name = heading.to_lowercase().replace(' ', "-");
    name.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    match *used.entry(name.clone()).and_modify(|count| *count += 1).or_default() {
        0 => name,
        repeat => format!("{name}-{repeat}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_to_pages_and_headings_and_not_to_source() {
        let page = article("## `[[body]]`\n## Body\n[a](scenes.md#body) [b](../api) [c](#body-1)");
        assert_eq!(
            page,
            "<h2 id=\"body\"><code>[[body]]</code></h2>\n<h2 id=\"body-1\">Body</h2>\n\
             <p><a href=\"scenes.html#body\">a</a> b <a href=\"#body-1\">c</a></p>\n"
        );
    }
}
