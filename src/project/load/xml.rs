//! JCloisterZone's files, which are read together.

use std::sync::Arc;

use super::{Loader, settle};
use crate::diag::{Code, Diagnostic, Error, FileId, Span};
use crate::interop::jcloisterzone::Catalogue;
use crate::syntax::Foreign;
use crate::world::Location;

/// More than a hundred times all that the game ships.
const MAX_XML_BYTES: usize = 16 * 1024 * 1024;

impl Loader {
    /// Checks files, each once however often it is named. What it finds is in the catalogue, to be noted.
    pub fn read_xml(&mut self, files: &[Location]) -> Result<Catalogue, Error> {
        let mut texts = Vec::new();
        for file in files {
            if self.has_read(file) {
                continue;
            }
            let bytes = file.read_or_fail()?;
            let text = self.add_xml_text(file, &bytes);
            texts.push(self.other.keep(text));
        }
        let mut catalogue = Catalogue::read(&texts);
        let found = std::mem::take(&mut catalogue.diagnostics);
        catalogue.diagnostics.extend(found.into_iter().filter_map(|found| settle(&[&self.levels], found)));
        Ok(catalogue)
    }

    fn add_xml_text(&mut self, file: &Location, bytes: &[u8]) -> Result<(FileId, Arc<str>), Diagnostic> {
        if bytes.len() <= MAX_XML_BYTES || Foreign::of(&file.name(), bytes).is_some() {
            return self.add_text(file, bytes);
        }
        let (id, _) = self.add_text(file, &[])?;
        Err(Diagnostic::new(Code::TooComplex, Span::top_of(id), "this file is larger than 16 MB")
            .help("split it into several files"))
    }
}
