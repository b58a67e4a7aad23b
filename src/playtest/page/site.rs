//! Where a page comes from, and what it may load.

use crate::{
    Error,
    text::{self, FileError},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use http::Uri;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// Modules do not load from `file:`. No server is behind this name: we answer each request.
const OWN_HOST: &str = "game.localhost";
const SEARCH_DEPTH: usize = 4;
const MOST_LISTED: usize = 50;

pub(crate) struct Site {
    pub url: String,
    /// With any port.
    host: String,
    /// For a page on disk, the folder that it may load from.
    root: Option<PathBuf>,
    allows_network: bool,
    pub blocked: BTreeSet<String>,
    pub missing: BTreeSet<String>,
}

impl Site {
    pub fn new(target: &Path, allows_network: bool) -> Result<Site, Error> {
        let given = target.to_string_lossy();
        let (url, root) = if given.starts_with("http://") || given.starts_with("https://") {
            (given.into_owned(), None)
        } else {
            let (root, page) = locate(target)?;
            let parts = page
                .iter()
                .map(|it| utf8_percent_encode(&it.to_string_lossy(), NON_ALPHANUMERIC).to_string());
            (format!("http://{OWN_HOST}/{}", Vec::from_iter(parts).join("/")), Some(root))
        };
        let host = url
            .parse::<Uri>()
            .ok()
            .and_then(|uri| uri.authority().map(|it| it.as_str().to_lowercase()));
        let host = host.ok_or_else(|| Error::Settings(format!("`{url}` is no valid URL")))?;
        Ok(Site {
            url,
            host,
            root,
            allows_network,
            blocked: BTreeSet::new(),
            missing: BTreeSet::new(),
        })
    }

    /// Workers and sockets do not ask us, so other hosts get no address at all.
    pub(super) fn flags(&self) -> Vec<String> {
        if self.allows_network {
            return Vec::new();
        }
        let server = self.url.parse::<Uri>().ok().filter(|_| self.root.is_none());
        let own = server
            .and_then(|it| Some(format!(", EXCLUDE {}", it.host()?.trim_matches(['[', ']']))));
        vec![
            format!("--host-resolver-rules=MAP * ~NOTFOUND{}", own.unwrap_or_default()),
            "--no-proxy-server".into(),
            "--webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
        ]
    }

    /// The command that answers a request, and its parameters.
    pub(super) fn answer(&mut self, url: &str) -> (&'static str, Value) {
        let uri = url.parse::<Uri>().unwrap_or_default();
        let is_own = uri.authority().is_some_and(|it| it.as_str() == self.host);
        let Some(root) = self.root.as_ref().filter(|_| is_own) else {
            if is_own || self.allows_network {
                return ("Fetch.continueRequest", json!({}));
            }
            note(&mut self.blocked, url.split('?').next().unwrap_or(url));
            return ("Fetch.failRequest", json!({ "errorReason": "BlockedByClient" }));
        };
        let name = percent_decode_str(uri.path().trim_start_matches('/')).decode_utf8_lossy();
        let path =
            root.join(&*name).canonicalize().ok().filter(|it| it.starts_with(root) && it.is_file());
        let Some(bytes) = path.and_then(|path| text::read(&path, text::MAX_MIB).ok()) else {
            if name != "favicon.ico" {
                note(&mut self.missing, &name);
            }
            return ("Fetch.fulfillRequest", json!({ "responseCode": 404 }));
        };
        let kind = mime_guess::from_path(&*name).first_or_octet_stream();
        let headers = [json!({ "name": "Content-Type", "value": kind.as_ref() })];
        let body = BASE64_STANDARD.encode(bytes);
        (
            "Fetch.fulfillRequest",
            json!({ "responseCode": 200, "responseHeaders": headers, "body": body }),
        )
    }
}

fn note(list: &mut BTreeSet<String>, name: &str) {
    if list.len() < MOST_LISTED {
        list.insert(format!("{name:.200}"));
    }
}

/// The folder that it may load from, and the page below that.
fn locate(target: &Path) -> Result<(PathBuf, PathBuf), FileError> {
    let path = target.canonicalize().map_err(|error| FileError::new(target, error))?;
    if let (true, Some(folder), Some(name)) = (is_page(&path), path.parent(), path.file_name()) {
        return Ok((folder.into(), name.into()));
    }
    if !path.is_dir() {
        let advice = "for a game in the terminal, use `playtest -- COMMAND`";
        return Err(FileError::new(
            target,
            format!("expected a page, a folder or a URL; {advice}"),
        ));
    }
    match &pages_in(&path)[..] {
        [page] => Ok((path, page.clone())),
        [] => Err(FileError::new(
            target,
            "it has no .html file; for a game in the terminal, use `playtest -- COMMAND`",
        )),
        pages => {
            let names = Vec::from_iter(pages.iter().map(|page| page.display().to_string()));
            Err(FileError::new(
                target,
                format!("it has several pages; name one: {}", text::some_of(&names)),
            ))
        }
    }
}

pub(crate) fn is_page(path: &Path) -> bool {
    path.is_file() && mime_guess::from_path(path).iter().any(|kind| kind == "text/html")
}

/// The likeliest, below the folder: those called `index`, and then those nearest the top.
pub(crate) fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).max_depth(SEARCH_DEPTH).sort_by_file_name().into_iter();
    let is_own = |it: &walkdir::DirEntry| {
        it.depth() == 0
            || !(it.file_name() == "node_modules"
                || it.file_name().to_string_lossy().starts_with('.'))
    };
    let pages = Vec::from_iter(walk.filter_entry(is_own).flatten().filter(|it| is_page(it.path())));
    let rank =
        |it: &walkdir::DirEntry| (it.path().file_stem() != Some("index".as_ref()), it.depth());
    let best = pages.iter().map(rank).min();
    let pages = pages.iter().filter(|it| Some(rank(it)) == best);
    pages.filter_map(|it| Some(it.path().strip_prefix(folder).ok()?.into())).collect()
}

#[test]
fn a_page_loads_from_its_own_folder_and_from_nowhere_else() {
    let folder = crate::sandbox::Scratch::new().unwrap();
    folder.write("secret.js", "").unwrap();
    folder.write("game/my code.js", "").unwrap();
    let mut site = Site::new(&folder.write("game/a#1.html", "").unwrap(), false).unwrap();
    let page = site.url.clone();
    let mut status = |url: &str| site.answer(url).1["responseCode"].as_u64();
    assert_eq!(status(&page), Some(200));
    assert_eq!(status("http://game.localhost/my%20code.js?v=2"), Some(200));
    assert_eq!(status("http://game.localhost/..%2Fsecret.js"), Some(404));
    assert_eq!(status("https://cdn.example/lib.js?key=1"), None);
    assert_eq!(Vec::from_iter(site.blocked), ["https://cdn.example/lib.js"]);
}
