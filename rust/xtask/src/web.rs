//! The sample as a web page, and a server for exported pages.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::engine::{Engine, Template};
use crate::libraries::{Library, Role, targets};
use crate::paths::{self, files_under};
use crate::project::Project;
use crate::{export, package};

/// Returns the folder of the page.
pub fn export_sample() -> Result<PathBuf> {
    let engine = Engine::find()?;
    // Before the builds, so that a missing template is reported at once.
    engine.template(Template::Web)?;
    let libraries = [Library::of_host(Role::Editor), Library::cross(targets::WEB, Role::Game)];
    let scratch = tempfile::tempdir()?;
    let zip = scratch.path().join("addon.zip");
    package::write(&package::build(&libraries, false)?, &zip)?;
    let folder = paths::root().join("dist/web");
    export::export(&Project::sample_game(&engine, &zip)?, Template::Web, &folder)?;
    Ok(folder)
}

/// Serves the files in `folder` on loopback until the process ends. Returns the page's address.
pub fn serve(folder: &Path) -> Result<(String, JoinHandle<()>)> {
    let files = files_under(folder)?;
    let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?;
    let address = format!("http://{}/index.html", server.server_addr());
    let answer = move |url: &str| {
        let wanted = if url == "/" { "index.html" } else { url.strip_prefix('/')? };
        let (name, path) = files.iter().find(|(name, _)| name == wanted)?;
        let kind = match name.rsplit('.').next()? {
            "html" => "text/html",
            "js" => "text/javascript",
            "wasm" => "application/wasm",
            "png" => "image/png",
            _ => "application/octet-stream",
        };
        let header = Header::from_bytes("Content-Type", kind).ok()?;
        Some(Response::from_data(fs::read(path).ok()?).with_header(header))
    };
    let thread = std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let response = answer(request.url())
                .unwrap_or_else(|| Response::from_string("Not found").with_status_code(404));
            // A browser may hang up at any time.
            let _ = request.respond(response);
        }
    });
    Ok((address, thread))
}
