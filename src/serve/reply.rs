//! An answer over HTTP, with the headers that every one has.

use std::borrow::Cow;
use std::io::{self, Write};

use tiny_http::{Method, Request};

/// The page may run its own script and show its own pictures. A picture may embed others, and do nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) struct Reply {
    status: Status,
    media_type: &'static str,
    caching: &'static str,
    download_name: Option<String>,
    body: Cow<'static, [u8]>,
}

#[derive(Clone, Copy)]
pub(super) enum Status {
    Ok,
    BadRequest,
    TooLarge,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    /// The pack, as it stands, does not allow it.
    Conflict,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::TooLarge => "413 Content Too Large",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::MethodNotAllowed => "405 Method Not Allowed",
            Self::Conflict => "409 Conflict",
        }
    }
}

impl Reply {
    pub fn new(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { status: Status::Ok, media_type, caching: "no-store", download_name: None, body: body.into() }
    }

    pub fn refusal(status: Status, reason: &str) -> Self {
        Self { status, ..Self::new("text/plain; charset=utf-8", format!("{reason}\n").into_bytes()) }
    }

    /// For an address that holds a key, and so never stands for anything else.
    pub fn unchanging(self) -> Self {
        Self { caching: "private, max-age=86400, immutable", ..self }
    }

    pub fn saved_as(self, name: &str) -> Self {
        let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"-.".contains(letter), "_");
        Self { download_name: Some(name), ..self }
    }

    /// Written by hand, because tiny_http will not say `Connection: close`. It can leave a new connection waiting
    /// until another one ends, and a browser would keep those open for minutes.
    pub fn send(self, request: Request) -> io::Result<()> {
        let Self { status, media_type, caching, download_name, body } = self;
        let download = download_name.map(|name| format!("Content-Disposition: attachment; filename=\"{name}\"\r\n"));
        let allowed = if matches!(status, Status::MethodNotAllowed) { "Allow: GET, HEAD\r\n" } else { "" };
        let head = format!(
            "HTTP/1.1 {}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: {caching}\r\n{}\
             Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\nReferrer-Policy: no-referrer\r\n\
             {allowed}Connection: close\r\n\r\n",
            status.line(),
            body.len(),
            download.unwrap_or_default(),
        );
        let body = if *request.method() == Method::Head { &[] } else { &*body };
        let mut writer = request.into_writer();
        writer.write_all(&[head.as_bytes(), body].concat())?;
        writer.flush()
    }
}
