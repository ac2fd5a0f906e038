//! HTTP on loopback, and who may ask.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use tiny_http::{Method, Request, Response, Server};

use super::editing::{Editing, LARGEST_REQUEST};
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

/// Serves the preview from now on.
pub(crate) fn start(listener: TcpListener, viewed: &Viewed, quit: fn(&Error) -> !) -> Result<Arc<Live>, Error> {
    let live = Arc::new(Live::new(Snapshot::read(viewed, &Snapshot::default())));
    let served = Arc::clone(&live);
    serve(listener, quit, move |request| match request.method() {
        Method::Get | Method::Head => routes::answer(request.url(), &served),
        _ => Reply::refusal(Status::MethodNotAllowed, "This preview can only be read."),
    })?;
    Ok(live)
}

/// Serves the editor from now on.
pub(crate) fn start_editing(listener: TcpListener, editing: &Arc<Editing>, quit: fn(&Error) -> !) -> Result<(), Error> {
    let editing = Arc::clone(editing);
    serve(listener, quit, move |request| editing.reply(request))
}

/// Answers each request on a thread of its own, since one may wait for a save.
///
/// The server never recovers from a failure to accept. One that nobody can reach should not linger, so it then calls
/// `quit`.
fn serve(
    listener: TcpListener,
    quit: fn(&Error) -> !,
    answer: impl Fn(&mut Request) -> Reply + Send + Sync + 'static,
) -> Result<(), Error> {
    let server = Server::from_listener(listener, None)
        .map_err(|error| Error::new(format!("cannot start the server: {error}")).help("try another --port"))?;
    let answer = Arc::new(answer);
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let answer = Arc::clone(&answer);
            std::thread::spawn(move || handle(request, &*answer));
        }
        quit(&Error::new("the server cannot accept connections any more").help("start it again"))
    });
    Ok(())
}

fn handle(mut request: Request, answer: &impl Fn(&mut Request) -> Reply) {
    if request.body_length().is_some_and(|length| length > LARGEST_REQUEST) {
        // tiny_http would make room for all that was announced, and wait for it, before it let go of the connection.
        // It gives such an answer no length, for want of which the client would wait too, so one rides in this header.
        return std::mem::forget(request.upgrade("none\r\nContent-Length: 0", Response::empty(413)));
    }
    let hosts: Vec<&str> =
        request.headers().iter().filter(|header| header.field.equiv("Host")).map(|host| host.value.as_str()).collect();
    // A web site can point a name of its own at this computer, but its requests still bear that name.
    let reply = if matches!(hosts[..], [host] if is_loopback(host)) {
        answer(&mut request)
    } else {
        Reply::refusal(Status::Forbidden, "This program answers only as 127.0.0.1 or localhost.")
    };
    // A page that has closed cannot be answered, and need not be.
    reply.send(request).ok();
}

/// Any port will do, since an editor or ssh may forward the page from another.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| known.eq_ignore_ascii_case(name))
}
