//! The calls that a worker takes.
//!
//! There are three ways in, and the linker keeps only what one of them reaches. So a module that edits has no PDF
//! writer, and only one has the typesetter.

use super::store::{Folder, decoded};
use super::zips;
use crate::diag::Error;
use crate::project::NewPack;
use crate::workbench::{Answer, Call, Editor, Errand, Reply, Request, StartPage, with_advice};
use crate::world::Location;

/// Holds one pack. Calls and replies are JSON.
#[derive(Default)]
pub struct BrowserHost {
    folder: Folder,
    editor: Option<Editor>,
    /// Whether files have come that the editor has not read.
    is_behind: bool,
}

impl BrowserHost {
    /// Does everything but jobs.
    pub fn edit(&mut self, call: &[u8]) -> Vec<u8> {
        self.reply(call, Self::run)
    }

    /// Does the jobs that need no typesetter.
    pub fn make(&mut self, call: &[u8]) -> Vec<u8> {
        self.reply(call, |host, errand| match errand {
            Errand::Answer { request: Request::Make { job } } => {
                Ok(Answer::made(job.run_without_typesetter(&host.folder.pack())))
            }
            _ => Err(Error::new("that is no job")),
        })
    }

    /// Does any job.
    pub fn typeset(&mut self, call: &[u8]) -> Vec<u8> {
        self.reply(call, |host, errand| match errand {
            Errand::Answer { request: Request::Make { job } } => Ok(Answer::made(job.run(&host.folder.pack()))),
            _ => Err(Error::new("that is no job")),
        })
    }

    fn reply(&mut self, call: &[u8], run: fn(&mut Self, Errand) -> Result<Answer, Error>) -> Vec<u8> {
        let call = serde_json::from_slice(call).map_err(|error| Error::new(error.to_string()));
        let answer = call.and_then(|Call { files, errand }| {
            self.is_behind |= !files.is_empty();
            self.folder.receive(files)?;
            run(self, errand)
        });
        let answer = answer.unwrap_or_else(|error| Answer::refused(with_advice(&error)));
        serde_json::to_vec(&Reply { answer, files: self.folder.untold.take() }).unwrap_or_default()
    }

    fn run(&mut self, errand: Errand) -> Result<Answer, Error> {
        let Self { folder, editor, is_behind } = self;
        if let (true, Some(editor)) = (std::mem::take(is_behind), &mut *editor) {
            editor.read();
        }
        let open = || Editor::open(folder.pack());
        Ok(match errand {
            Errand::Answer { request: Request::StartPage } => Answer::StartPage {
                page: StartPage { bundled: Location::bundled_names(), recent: Vec::new(), folder: String::new() },
            },
            Errand::Answer { request: Request::Create { name, from } } => {
                let files = NewPack::typed(&name)?.files(&from)?;
                folder.add(files.into_iter().map(|(path, text)| (path, text.into_bytes())))?;
                editor.insert(open()).told((None, None))
            }
            Errand::Unzip { name, bytes } => {
                let notice = zips::unzip(&name, &decoded(&bytes)?, folder)?;
                editor.insert(open()).told((None, notice))
            }
            Errand::Answer { request } => editor.get_or_insert_with(open).answer(request, folder),
            Errand::Share { tile: Some(tile) } => Answer::made(zips::of_tile(editor.get_or_insert_with(open), &tile)),
            Errand::Share { tile: None } => Answer::made(zips::for_link(folder)),
            Errand::Zip => Answer::made(zips::whole(folder, editor.get_or_insert_with(open).id())),
        })
    }
}
