//! A web game in a real browser.

mod browser;
pub(super) mod site;

use super::driver::{Driver, Key, Sight, Word};
use crate::{Direction, Error};
use browser::Browser;
use serde::Deserialize;
use serde_json::{Value, json};
use site::Site;

const SCRIPTS: &str =
    concat!(include_str!("clock.js"), include_str!("canvas.js"), include_str!("sight.js"));
const WINDOW: [u32; 2] = [1200, 1100];
/// In milliseconds of the page's own clock. A game that polls its keys sees one for a single frame.
const KEY_HELD: u32 = 17;
const AFTER_A_KEY: u32 = 700;
const PATIENCE: u32 = 3_000;
const BUTTONS_TRIED: usize = 3;

pub(super) struct Page {
    browser: Browser,
    /// The ids of the game's own storage, and of its tab.
    context: Value,
    session: Value,
    has_hung: bool,
    has_waited: bool,
}

impl Page {
    pub fn open(site: Site) -> Result<Page, Error> {
        let browser = Browser::start(site)?;
        Ok(Page {
            browser,
            context: Value::Null,
            session: Value::Null,
            has_hung: false,
            has_waited: false,
        })
    }

    pub fn site(&self) -> &Site {
        &self.browser.site
    }

    pub fn exception(&self) -> Option<String> {
        self.browser.exception.clone()
    }

    fn tell_browser(&mut self, method: &str, parameters: Value) -> Result<Value, Error> {
        let result = self.browser.call(&Value::Null, method, parameters)?;
        result.ok_or_else(|| Error::Machine("the browser does not answer".into()))
    }

    /// Null once the page has hung.
    fn call(&mut self, method: &str, parameters: Value) -> Result<Value, Error> {
        let result = if self.has_hung {
            None
        } else {
            self.browser.call(&self.session, method, parameters)?
        };
        self.has_hung = result.is_none();
        Ok(result.unwrap_or_default())
    }

    fn evaluate(&mut self, code: &str) -> Result<Value, Error> {
        let request = json!({ "expression": code, "awaitPromise": true, "returnByValue": true });
        Ok(self.call("Runtime.evaluate", request)?["result"]["value"].take())
    }

    fn look_after(&mut self, milliseconds: u32, is_patient: bool) -> Result<Sight, Error> {
        let code =
            format!("__tilecheck.advance({milliseconds}, {is_patient}).then(__tilecheck.look)");
        let words = Vec::<Word>::deserialize(self.evaluate(&code)?).unwrap_or_default();
        Ok(Sight { text: Word::as_text(&words), views: vec![words], has_ended: self.has_hung })
    }

    fn key(&mut self, key: &Key) -> Result<(), Error> {
        let (name, code, number, text) = match *key {
            Key::Arrow(direction) => {
                let (way, number) = match direction {
                    Direction::Left => ("Left", 37),
                    Direction::Up => ("Up", 38),
                    Direction::Right => ("Right", 39),
                    Direction::Down => ("Down", 40),
                };
                (format!("Arrow{way}"), format!("Arrow{way}"), number, String::new())
            }
            Key::Letter('\n') => ("Enter".into(), "Enter".into(), 13, "\r".into()),
            Key::Letter(' ') => (" ".into(), "Space".into(), 32, " ".into()),
            Key::Letter(letter) => {
                let capital = letter.to_ascii_uppercase();
                let row = if letter.is_ascii_digit() { "Digit" } else { "Key" };
                (letter.into(), format!("{row}{capital}"), capital as u32, letter.into())
            }
        };
        let event = |kind| json!({ "type": kind, "key": name, "code": code, "windowsVirtualKeyCode": number, "text": text });
        self.call("Input.dispatchKeyEvent", event("keyDown"))?;
        self.evaluate(&format!("__tilecheck.advance({KEY_HELD}, false)"))?;
        self.call("Input.dispatchKeyEvent", event("keyUp")).map(drop)
    }

    fn click(&mut self, number: usize) -> Result<(), Error> {
        let place = self.evaluate("__tilecheck.buttons()")?[number].clone();
        if place.is_null() {
            return Ok(());
        }
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event)?;
        }
        Ok(())
    }
}

impl Driver for Page {
    fn nudges(&self) -> Vec<&'static str> {
        let clicks = [
            "a click on its first button",
            "a click on its second button",
            "a click on its third button",
        ];
        [&clicks[..], &["Enter and the space bar"]].concat()
    }

    fn start(&mut self, seed: u64, nudge: Option<usize>) -> Result<Sight, Error> {
        // A game that saves itself must not find the last one.
        if !self.context.is_null() {
            self.tell_browser(
                "Target.disposeBrowserContext",
                json!({ "browserContextId": self.context }),
            )?;
        }
        self.context =
            self.tell_browser("Target.createBrowserContext", json!({}))?["browserContextId"].take();
        let tab = self.tell_browser(
            "Target.createTarget",
            json!({ "url": "about:blank", "browserContextId": self.context }),
        )?;
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        self.session = self.tell_browser("Target.attachToTarget", attach)?["sessionId"].take();
        self.has_hung = false;
        let seed = seed % (1 << 31);
        let source = format!(
            "globalThis.__tilecheck = (() => {{ {SCRIPTS}\nreturn {{ ...takeOverTime({seed}), ...makeSight(watchCanvases()) }}; }})();"
        );
        let [width, height] = WINDOW;
        for (method, parameters) in [
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Network.enable", json!({})),
            ("Fetch.enable", json!({})),
            ("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })),
            (
                "Emulation.setDeviceMetricsOverride",
                json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false }),
            ),
            ("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })),
        ] {
            self.call(method, parameters)?;
        }
        let url = self.browser.site.url.clone();
        if let Some(cause) =
            self.call("Page.navigate", json!({ "url": url }))?["errorText"].as_str()
        {
            return Err(Error::Settings(format!("cannot open {url}: {cause}")));
        }
        self.evaluate("new Promise((done) => (document.readyState === 'complete' ? done() : addEventListener('load', () => done())))")?;
        let sight = self.look_after(PATIENCE, true)?;
        match nudge {
            None => return Ok(sight),
            Some(number @ ..BUTTONS_TRIED) => self.click(number)?,
            Some(_) => drop(self.press(&[Key::Letter('\n'), Key::Letter(' ')])?),
        }
        self.look_after(PATIENCE, true)
    }

    fn press(&mut self, keys: &[Key]) -> Result<Sight, Error> {
        keys.iter().try_for_each(|key| self.key(key))?;
        self.has_waited = false;
        self.look_after(AFTER_A_KEY, false)
    }

    fn wait(&mut self) -> Result<Option<Sight>, Error> {
        if std::mem::replace(&mut self.has_waited, true) {
            return Ok(None);
        }
        self.look_after(PATIENCE, true).map(Some)
    }

    fn picture(&mut self) -> Result<Option<String>, Error> {
        let shot =
            self.call("Page.captureScreenshot", json!({ "format": "jpeg", "quality": 60 }))?;
        Ok(shot["data"].as_str().map(String::from))
    }
}
