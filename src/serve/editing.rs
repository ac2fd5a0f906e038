//! The editor's server: its page, and one address to which that sends its requests.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use tiny_http::{Method, Request as Http};

use super::reply::{Reply, Status};
use super::store::Folder;
use super::watch::Watch;
use crate::diag::Error;
use crate::project::Model;
use crate::workbench::{Answer, Editor, Request, StartPage, protocol_schema};
use crate::world::Location;

/// The largest picture, as Base64.
pub(super) const LARGEST_REQUEST: usize = 88 << 20;
const JSON: &str = "application/json";

const PAGE: [(&str, &str, &str); 4] = [
    ("/", "text/html; charset=utf-8", include_str!("../../editor/index.html")),
    ("/editor.js", "text/javascript; charset=utf-8", include_str!("../../editor/built/editor.js")),
    ("/editor.css", "text/css; charset=utf-8", include_str!("../../editor/built/editor.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../../web/icon.svg")),
];

/// The packs of the person at this computer.
pub(crate) trait Shelf: Send + Sync {
    fn start_page(&self) -> StartPage;
    /// Gives the new pack's file.
    fn create(&self, name: &str, from: &Model) -> Result<PathBuf, Error>;
    fn remember(&self, file: &Path);
}

pub(crate) struct Editing {
    /// Only the page that was opened with it may ask anything.
    pub token: String,
    shelf: Box<dyn Shelf>,
    open: RwLock<Option<(Editor, Folder)>>,
}

impl Editing {
    pub fn new(shelf: Box<dyn Shelf>) -> Result<Arc<Self>, Error> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| Error::new(format!("cannot make a token: {error}")))?;
        Ok(Arc::new(Self { token: format!("{:032x}", u128::from_le_bytes(secret)), shelf, open: RwLock::default() }))
    }

    pub fn open(&self, file: &Path) {
        self.shelf.remember(file);
        let opened = (Editor::open(Location::on_disk(file)), Folder(file.parent().unwrap_or(file).to_owned()));
        *self.open.write().unwrap_or_else(PoisonError::into_inner) = Some(opened);
    }

    /// Has the pack read again whenever one of its pictures changes, until the program is stopped.
    pub fn follow(&self) -> ! {
        let mut watch = Watch::new();
        loop {
            let open = self.open.read().unwrap_or_else(PoisonError::into_inner);
            let files = open.iter().flat_map(|(editor, _)| editor.files()).filter(|file| file.is_on_disk());
            let files = Vec::from_iter(files.map(|file| file.path().to_owned()));
            drop(open);
            watch.cover(files.into_iter().collect());
            // An edit has been read already, and the page should not wait while it is read a second time.
            std::thread::sleep(std::time::Duration::from_secs(1));
            if watch.take_news()
                && let Some((editor, _)) = &mut *self.open.write().unwrap_or_else(PoisonError::into_inner)
            {
                editor.read();
            }
        }
    }

    pub(super) fn reply(&self, http: &mut Http) -> Reply {
        let path = http.url().split('?').next().unwrap_or_default().to_owned();
        match (http.method(), path.as_str()) {
            (Method::Post, "/ask") => self.ask(http).unwrap_or_else(|refusal| refusal),
            (Method::Get | Method::Head, "/protocol.schema.json") => Reply::new(JSON, protocol_schema().into_bytes()),
            (Method::Get | Method::Head, _) => match PAGE.iter().find(|file| file.0 == path) {
                Some(&(_, kind, text)) => Reply::new(kind, text.as_bytes()),
                None => Reply::refusal(Status::NotFound, "There is no such page in this editor."),
            },
            _ => Reply::refusal(Status::MethodNotAllowed, "This address can only be read."),
        }
    }

    fn ask(&self, http: &mut Http) -> Result<Reply, Reply> {
        let header = |name: &'static str| {
            http.headers().iter().find(|header| header.field.equiv(name)).map(|it| it.value.as_str())
        };
        let is_ours = header("Origin")
            .and_then(|origin| origin.strip_prefix("http://"))
            .is_some_and(|host| Some(host) == header("Host"));
        let differences =
            |token: &str| token.bytes().zip(self.token.bytes()).fold(0, |sum, (one, other)| sum | (one ^ other));
        // Compared whole, so that the time taken says nothing of it.
        let has_token =
            header("X-Token").is_some_and(|token| token.len() == self.token.len() && differences(token) == 0);
        if !is_ours || !has_token {
            return Err(Reply::refusal(Status::Forbidden, "Open the address that this run of the editor has printed."));
        }
        let (mut body, unreadable) = (Vec::new(), |cause: String| Reply::refusal(Status::BadRequest, &cause));
        http.as_reader()
            .take(LARGEST_REQUEST as u64 + 1)
            .read_to_end(&mut body)
            .map_err(|error| unreadable(error.to_string()))?;
        if body.len() > LARGEST_REQUEST {
            return Err(Reply::refusal(Status::TooLarge, "This is too large."));
        }
        let request = serde_json::from_slice(&body).map_err(|error| unreadable(error.to_string()))?;
        Ok(Reply::new(JSON, serde_json::to_vec(&self.answer(request)).unwrap_or_default()))
    }

    fn answer(&self, request: Request) -> Answer {
        let file = match request {
            Request::StartPage => return self.start_page(),
            Request::Make { job } => {
                let pack =
                    self.open.read().unwrap_or_else(PoisonError::into_inner).as_ref().map(|it| it.0.pack().clone());
                return pack.map_or_else(|| self.start_page(), |pack| Answer::made(job.run(&pack)));
            }
            Request::Create { name, from } => self.shelf.create(&name, &from),
            Request::Open { path } if self.shelf.start_page().recent.contains(&path) => Ok(path.into()),
            Request::Open { .. } => Err(Error::new("that is not among the recent packs")),
            other => return self.pass_on(other),
        };
        match file {
            Ok(file) => self.open(&file),
            Err(error) => return Answer::refused(error.to_string()),
        }
        self.pass_on(Request::State { seen: None })
    }

    fn start_page(&self) -> Answer {
        Answer::StartPage { page: self.shelf.start_page() }
    }

    /// Pictures are made side by side, and edits one at a time.
    fn pass_on(&self, request: Request) -> Answer {
        let open = self.open.read().unwrap_or_else(PoisonError::into_inner);
        let shown = open.as_ref().map(|(editor, _)| editor.show(request));
        drop(open);
        let request = match shown {
            None => return self.start_page(),
            Some(Ok(answer)) => return answer,
            Some(Err(request)) => *request,
        };
        let mut open = self.open.write().unwrap_or_else(PoisonError::into_inner);
        open.as_mut().map_or(Answer::Unchanged, |(editor, folder)| editor.answer(request, folder))
    }
}
