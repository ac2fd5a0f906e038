//! Just enough of an HTTP client to send any request to a server that a test has started.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::Value;

use super::PATIENCE;

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(':'));
        headers.find(|(field, _)| field.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|error| panic!("{error}: {}", self.text()))
    }
}

pub fn send(port: u16, method: &str, path: &str, body: &str) -> Response {
    let length = body.len();
    send_raw(port, &format!("{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {length}"), body)
}

/// `head` is the request's first line and its headers.
pub fn send_raw(port: u16, head: &str, body: &str) -> Response {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
    let status = head.split(' ').nth(1).and_then(|status| status.parse().ok());
    let mut response =
        Response { status: status.unwrap_or_else(|| panic!("no status in `{head}`")), head, body: vec![] };
    let length = response.header("Content-Length").map_or(u64::MAX, |length| length.parse().unwrap());
    reader.take(length).read_to_end(&mut response.body).unwrap();
    response
}
