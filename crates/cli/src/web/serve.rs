//! Serves a game to this machine alone, and builds it again when its files change.

use std::net::Ipv4Addr;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, miette};
use tiny_http::{Header, Request, Response, Server};

use super::project::Project;
use super::{html, newest};
use crate::note;

/// How often the files are looked at, and a page asks whether it is out of date.
const EVERY: Duration = Duration::from_millis(300);

pub fn serve(project: &Project, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        miette!(help = "choose another with --port", "can't use port {port}: {cause}")
    })?;
    loop {
        let changed = newest(&project.folder);
        let page = project.page().and_then(|page| html(&page)).unwrap_or_else(|error| {
            note(format_args!("{error:?}"));
            let message = html_escape::encode_text(&error.to_string()).into_owned();
            format!(r#"<!doctype html><meta charset="utf-8"><p role="alert">Carom: {message}.</p>"#)
        });
        let version = format!("{changed:?}");
        let page = page + &reloader(&version);
        note(format_args!("Serving at http://{}/ until Ctrl-C", server.server_addr()));
        while newest(&project.folder) == changed {
            if let Some(request) = server.recv_timeout(EVERY).into_diagnostic()? {
                answer(request, &page, &version);
            }
        }
    }
}

fn reloader(version: &str) -> String {
    let (version, every) = (serde_json::json!(version), EVERY.as_millis());
    format!(
        r#"<script>(async () => {{
  while (await fetch("/version").then((reply) => reply.text(), () => {version}) === {version}) await new Promise((go) => setTimeout(go, {every}));
  location.reload();
}})()</script>"#
    )
}

fn answer(request: Request, page: &str, version: &str) {
    // Another site could point its own name at this address, and so read the game.
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let name = host.and_then(|host| host.value.as_str().split(':').next());
    let (status, body) = match (name, request.url().split('?').next()) {
        (Some("localhost" | "127.0.0.1"), Some("/")) => (200, page),
        (Some("localhost" | "127.0.0.1"), Some("/version")) => (200, version),
        _ => (404, "There is nothing here."),
    };
    let headers = ["Content-Type: text/html; charset=utf-8", "Cache-Control: no-store"];
    let headers = headers.into_iter().filter_map(|line| line.parse::<Header>().ok());
    // A page that has gone away needs no answer.
    _ = request.respond(
        headers.fold(Response::from_data(body), Response::with_header).with_status_code(status),
    );
}
