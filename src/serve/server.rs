//! HTTP on loopback: who may ask, and the headers that every answer has.

use std::borrow::Cow;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use tiny_http::{Method, Request, Server};

use super::live::Live;
use super::routes;
use crate::diag::Error;

pub(crate) const USUAL_PORT: u16 = 4545;
/// The ports after the usual one are tried before any other, so that a second preview also keeps its address.
const NEARBY_PORTS: u16 = 10;

/// The page may run its own script and show its own pictures. A picture may embed others, and do nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) struct Reply {
    status: Status,
    media_type: &'static str,
    caching: &'static str,
    download_name: Option<String>,
    body: Cow<'static, [u8]>,
}

#[derive(Clone, Copy)]
pub(crate) enum Status {
    Ok,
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
    fn send(self, request: Request) -> io::Result<()> {
        let Self { status, media_type, caching, download_name, body } = self;
        let download = download_name.map(|name| format!("Content-Disposition: attachment; filename=\"{name}\"\r\n"));
        let head = format!(
            "HTTP/1.1 {}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: {caching}\r\n{}\
             Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\nReferrer-Policy: no-referrer\r\n\
             Allow: GET, HEAD\r\nConnection: close\r\n\r\n",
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

/// Takes the port that is asked for, or else the usual one or another.
pub(crate) fn listen(port: Option<u16>) -> Result<(TcpListener, u16), Error> {
    let bind = |port: u16| {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.local_addr().map(|address| (listener, address.port()))
    };
    let usual = || (USUAL_PORT..USUAL_PORT + NEARBY_PORTS).find_map(|port| bind(port).ok());
    let asked = port.unwrap_or(0);
    port.is_none().then(usual).flatten().map_or_else(|| bind(asked), Ok).map_err(|error| {
        Error::new(format!("cannot listen on port {asked}: {error}"))
            .help("another program may be using it; give another --port, or --port 0 for any that is free")
    })
}

/// Answers requests from now on, each on a thread of its own, since one may wait for a save.
pub(crate) fn start(listener: TcpListener, live: Arc<Live>) -> Result<(), Error> {
    let server = Server::from_listener(listener, None)
        .map_err(|error| Error::new(format!("cannot start the preview: {error}")).help("try another --port"))?;
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let live = Arc::clone(&live);
            // A page that has closed cannot be answered, and need not be.
            std::thread::spawn(move || answer(&request, &live).send(request).ok());
        }
        // The server never recovers from a failure to accept, and a preview that nobody can reach should not linger.
        eprint!("error: the preview cannot accept connections any more\n  help: start it again\n");
        std::process::exit(2);
    });
    Ok(())
}

fn answer(request: &Request, live: &Live) -> Reply {
    let hosts: Vec<&str> =
        request.headers().iter().filter(|header| header.field.equiv("Host")).map(|host| host.value.as_str()).collect();
    // A web site can point a name of its own at this computer, but its requests still bear that name.
    if !matches!(hosts[..], [host] if is_loopback(host)) {
        return Reply::refusal(Status::Forbidden, "This preview answers only as 127.0.0.1 or localhost.");
    }
    match request.method() {
        Method::Get | Method::Head => routes::answer(request.url(), live),
        _ => Reply::refusal(Status::MethodNotAllowed, "This preview can only be read."),
    }
}

/// Any port will do, since an editor or ssh may forward the page from another.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| known.eq_ignore_ascii_case(name))
}
