//! A running `edit`, and the requests that its page makes. The page itself is tested in `editor/test`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{Process, http, text};
use crate::harness::Folder;

pub struct Editor {
    _process: Process,
    _home: Folder,
    pub port: u16,
    pub token: String,
}

impl Editor {
    pub fn of(folder: &Folder) -> Self {
        let (home, mut command) = (Folder::empty(), Command::new(env!("CARGO_BIN_EXE_tilewright")));
        command.current_dir(folder.path()).args(["edit", "--port", "0"]).env("XDG_CACHE_HOME", home.path());
        let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (port, token) = line.trim().strip_prefix("http://127.0.0.1:").unwrap().split_once("/#").unwrap();
        Self { _process: process, _home: home, port: port.parse().unwrap(), token: token.into() }
    }

    pub fn post(&self, origin: &str, token: &str, length: usize, body: &str) -> http::Response {
        let port = self.port;
        let head = format!(
            "POST /ask HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: {origin}\r\nX-Token: {token}\r\nContent-Length: {length}"
        );
        http::send_raw(port, &head, body)
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn ask(&self, request: Value) -> Value {
        let body = request.to_string();
        let response = self.post(&self.origin(), &self.token, body.len(), &body);
        assert_eq!(response.status, 200, "{request}: {}", response.text());
        response.json()
    }

    pub fn state(&self) -> Value {
        self.ask(json!({ "ask": "state" }))["state"].take()
    }

    pub fn drop_file(&self, onto: Value, name: &str, bytes: &[u8]) -> Value {
        self.ask(json!({ "ask": "drop", "onto": onto, "name": name, "bytes": STANDARD.encode(bytes) }))
    }

    pub fn edit(&self, command: &Value) -> Value {
        self.ask(json!({ "ask": "edit", "version": self.state()["version"], "command": command }))
    }
}

pub fn edges(answer: &Value) -> Vec<&str> {
    let tiles = answer["state"]["view"]["tiles"].as_array().unwrap_or_else(|| panic!("{answer}"));
    tiles.iter().map(|tile| text(&tile["caption"]["edges"])).collect()
}
