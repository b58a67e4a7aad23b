//! A headless Chromium, and the DevTools protocol over a pair of pipes.

use super::site::Site;
use crate::{
    Error,
    sandbox::{Child, CpuTimer, Event, Launch, Limits, Log, Scratch},
};
use serde_json::{Value, json};
use std::{env, ffi::OsString, path::PathBuf, time::Duration};

const NAMES: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-gpu --disable-quic \
    --disable-background-networking --disable-component-update --disable-sync --disable-extensions \
    --disable-breakpad --disable-dev-shm-usage --disable-frame-rate-limit --mute-audio --hide-scrollbars --password-store=basic";
/// A page that computes or waits for longer than this has hung.
const FOR_A_REPLY: Limits = Limits { cpu: Duration::from_secs(5), idle: Duration::from_secs(20) };

pub(super) struct Browser {
    // It must be gone before its profile is removed, and fields drop in this order.
    child: Child,
    _profile: Scratch,
    last_id: u64,
    pub site: Site,
    /// The first exception that the page did not catch.
    pub exception: Option<String>,
}

impl Browser {
    pub fn start(site: Site) -> Result<Browser, Error> {
        let profile = Scratch::new()?;
        let mut words = vec![find()?.into_os_string()];
        words.extend(FLAGS.split_whitespace().map(OsString::from));
        words.push(format!("--user-data-dir={}", profile.path().join("profile").display()).into());
        words.extend(site.flags().into_iter().map(OsString::from));
        // Chromium does not start as root with its own sandbox on.
        if rustix::process::geteuid().is_root() {
            words.push("--no-sandbox".into());
        }
        let mut launch = Launch::on_fds_3_and_4(words);
        launch.environment.push(("TMPDIR", profile.path().into()));
        let child =
            Child::spawn(&launch, Log::new(1000)).map_err(Error::io("start the browser"))?;
        Ok(Browser {
            child: child.with_line_end(0),
            _profile: profile,
            last_id: 0,
            site,
            exception: None,
        })
    }

    /// Does not wait for the result. A command with no session is for the browser itself.
    pub fn send(&mut self, session: &Value, method: &str, parameters: Value) -> u64 {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": parameters });
        if !session.is_null() {
            message["sessionId"] = session.clone();
        }
        self.child.send(&format!("{message}\0"));
        self.last_id
    }

    /// The result, which is null if the command was refused; or `None` if the page has hung.
    pub fn call(
        &mut self,
        session: &Value,
        method: &str,
        parameters: Value,
    ) -> Result<Option<Value>, Error> {
        let id = self.send(session, method, parameters);
        let mut timer = CpuTimer::new(FOR_A_REPLY);
        loop {
            let line = match self.child.next(&mut timer)? {
                Event::Line(line) => line,
                Event::TimedOut | Event::OverQuota => return Ok(None),
                Event::Ended(status) => {
                    let said = self.child.log.take(4);
                    return Err(Error::Machine(format!("the browser ended ({status})\n{said}")));
                }
            };
            let mut message: Value =
                serde_json::from_slice(&line[..line.len() - 1]).unwrap_or_default();
            if message["id"] == id {
                return Ok(Some(message["result"].take()));
            }
            self.hear(&message);
        }
    }

    fn hear(&mut self, event: &Value) {
        let (session, about) = (&event["sessionId"], &event["params"]);
        match event["method"].as_str().unwrap_or_default() {
            "Fetch.requestPaused" => {
                let (method, mut reply) =
                    self.site.answer(about["request"]["url"].as_str().unwrap_or_default());
                reply["requestId"] = about["requestId"].clone();
                self.send(session, method, reply);
            }
            // These are not paused. They fail for want of an address.
            "Network.webSocketCreated" => {
                drop(self.site.answer(about["url"].as_str().unwrap_or_default()))
            }
            "Page.javascriptDialogOpening" => {
                // A question gets its default, and an offer to play again is declined.
                let reply = json!({ "accept": about["type"] == "beforeunload" || about["defaultPrompt"] != "", "promptText": about["defaultPrompt"] });
                self.send(session, "Page.handleJavaScriptDialog", reply);
            }
            "Runtime.exceptionThrown" if self.exception.is_none() => {
                let text = about["exceptionDetails"]["exception"]["description"].as_str();
                self.exception =
                    text.and_then(|it| it.lines().next()).map(|it| format!("{it:.200}"));
            }
            _ => {}
        }
    }
}

fn find() -> Result<PathBuf, Error> {
    if let Some(name) = env::var_os("CHROME").filter(|name| !name.is_empty()) {
        let cause = format!("CHROME names `{}`, which is no program", name.display());
        return which::which(&name).map_err(|_| Error::Machine(cause));
    }
    NAMES.iter().find_map(|name| which::which(name).ok()).ok_or_else(|| {
        let advice = "install one (on Debian: apt install chromium), or set CHROME to its path";
        Error::Machine(format!(
            "a page needs Chromium or Chrome, and neither is on the path; {advice}"
        ))
    })
}
