//! Headless Chromium, driven through chromedriver.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Preview, Process, eventually, http, text};
use crate::harness::Folder;

/// They keep Chromium off the network.
const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub struct Browser {
    port: u16,
    session: String,
    _driver: Process,
    _profile: Folder,
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0")
}

impl Browser {
    /// Opens a preview's page, and waits until it shows the pack.
    pub fn showing(preview: &Preview) -> Self {
        let browser = Self::at(&format!("http://127.0.0.1:{}/", preview.port));
        browser.until("$$('.tile').length > 0");
        browser
    }

    pub fn at(address: &str) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut driver = Process(driver.expect("chromedriver is not installed"));
        let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        let port = |line: String| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok();
        let port = lines.find_map(port).expect("chromedriver did not start");

        let profile = Folder::empty();
        let mut flags = FLAGS.map(String::from).to_vec();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        // Chromium's sandbox refuses to run as root.
        flags.extend(is_root().then(|| "--no-sandbox".into()));
        let wishes = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let started = post(port, "/session", &json!({ "capabilities": { "alwaysMatch": wishes } }));
        let session = format!("/session/{}", text(&started["sessionId"]));
        let browser = Self { port, session, _driver: driver, _profile: profile };
        browser.resize(1200, 800);
        browser.post("url", json!({ "url": address }));
        browser
    }

    fn post(&self, command: &str, body: Value) -> Value {
        post(self.port, &format!("{}/{command}", self.session), &body)
    }

    /// Runs a command of the DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) {
        self.post("goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
    }

    pub fn resize(&self, width: u32, height: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// The value of an expression, in which `$` and `$$` find one element and all of them.
    pub fn value(&self, expression: &str) -> Value {
        let helpers = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];";
        self.post("execute/sync", json!({ "script": format!("{helpers} return ({expression});"), "args": [] }))
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        eventually(|| match self.value(condition) {
            Value::Bool(true) => Ok(()),
            _ => Err(format!("{condition}, on a page that says {}", self.value("document.body.innerText"))),
        });
    }

    /// Moves the mouse to a place in an element, given in shares of its width and height.
    pub fn point_at(&self, selector: &str, [x, y]: [f64; 2]) {
        let place = self.value(&format!(
            "((box) => [box.x + {x} * box.width, box.y + {y} * box.height].map(Math.round))\
             ($({selector:?}).getBoundingClientRect())"
        ));
        self.act("pointer", json!([{ "type": "pointerMove", "x": place[0], "y": place[1] }]));
    }

    pub fn click(&self, selector: &str) {
        self.point_at(selector, [0.5, 0.5]);
        self.act("pointer", json!([{ "type": "pointerDown", "button": 0 }, { "type": "pointerUp", "button": 0 }]));
    }

    pub fn press(&self, keys: &str) {
        let strokes =
            keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })));
        self.act("key", strokes.collect());
    }

    fn act(&self, device: &str, actions: Value) {
        self.post("actions", json!({ "actions": [{ "type": device, "id": device, "actions": actions }] }));
    }

    /// Fails if a script has thrown, or the page has tried something that its policy forbids.
    pub fn assert_no_complaints(&self) {
        let log = self.post("se/log", json!({ "type": "browser" }));
        let complaints: Vec<&Value> =
            log.as_array().unwrap().iter().filter(|line| line["source"] != "network").collect();
        assert!(complaints.is_empty(), "{complaints:#?}");
    }
}

fn post(port: u16, path: &str, body: &Value) -> Value {
    let response = http::send(port, "POST", path, &body.to_string());
    assert_eq!(response.status, 200, "{body}: {}", response.text());
    response.json()["value"].take()
}

impl Drop for Browser {
    /// Ending the driver alone would leave Chromium running.
    fn drop(&mut self) {
        let (port, session) = (self.port, self.session.clone());
        // On its own thread, since a second panic in a failing test would end all of the tests.
        let _ = std::thread::spawn(move || http::send(port, "DELETE", &session, "")).join();
    }
}
