//! HTTP on loopback, and who may ask.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use tiny_http::{Method, Request, Server};

use super::live::Live;
use super::reply::{Reply, Status};
use super::routes;
use crate::diag::Error;
use crate::workbench::{Snapshot, Viewed};

pub(crate) const USUAL_PORT: u16 = 4545;
/// The ports after the usual one are tried before any other, so that a second preview also keeps its address.
const NEARBY_PORTS: u16 = 10;

/// Takes the port that is asked for, or else the usual one or another.
pub(crate) fn listen(port: Option<u16>) -> Result<(TcpListener, u16), Error> {
    let bind = |port: u16| {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.local_addr().map(|address| (listener, address.port()))
    };
    if port.is_none()
        && let Some(usual) = (USUAL_PORT..USUAL_PORT + NEARBY_PORTS).find_map(|port| bind(port).ok())
    {
        return Ok(usual);
    }
    let asked = port.unwrap_or(0);
    bind(asked).map_err(|error| {
        Error::new(format!("cannot listen on port {asked}: {error}"))
            .help("another program may be using it; give another --port, or --port 0 for any that is free")
    })
}

/// Answers requests from now on, each on a thread of its own, since one may wait for a save.
///
/// The server never recovers from a failure to accept. A preview that nobody can reach should not linger, so it then
/// calls `quit`.
pub(crate) fn start(listener: TcpListener, viewed: &Viewed, quit: fn(&Error) -> !) -> Result<Arc<Live>, Error> {
    let live = Arc::new(Live::new(Snapshot::read(viewed, &Snapshot::default())));
    let server = Server::from_listener(listener, None)
        .map_err(|error| Error::new(format!("cannot start the preview: {error}")).help("try another --port"))?;
    let served = Arc::clone(&live);
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let live = Arc::clone(&served);
            // A page that has closed cannot be answered, and need not be.
            std::thread::spawn(move || answer(&request, &live).send(request).ok());
        }
        quit(&Error::new("the preview cannot accept connections any more").help("start it again"))
    });
    Ok(live)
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
