//! Themes, by name or from a file.

use std::sync::Arc;

use super::{Loader, check_format};
use crate::design::CheckedPack;
use crate::diag::{Error, Sink};
use crate::paint::{Theme, ThemeFile};
use crate::syntax::Document;
use crate::world::Location;

impl Loader {
    /// The theme in a file, unless that has errors. Where there is no such file, the bundled theme of that name.
    pub fn theme(&mut self, given: &Location) -> Result<Option<Theme>, Error> {
        if given.is_file() {
            return self.theme_file(given);
        }
        let name = given.path().to_string_lossy();
        let unknown = || Error::unknown("theme", &name, &Theme::NAMES, "or the path of a theme file");
        Theme::bundled(&name).ok_or_else(unknown).map(Some)
    }

    /// The theme that the first `[print]` table to name one does.
    pub fn print_theme(&mut self, packs: &[Arc<CheckedPack>]) -> Result<Option<Theme>, Error> {
        for pack in packs {
            if let Some(file) = &pack.theme_file {
                return self.theme_file(file);
            }
            if let Some(name) = &pack.print.theme {
                return Ok(Theme::bundled(name));
            }
        }
        Ok(Some(Theme::default()))
    }

    /// Reads a theme file, unless it has errors.
    pub fn theme_file(&mut self, file: &Location) -> Result<Option<Theme>, Error> {
        let mut errors = Sink::default();
        let theme = self.read_theme(file, &file.read_or_fail()?, &mut errors).filter(|_| errors.is_empty());
        self.other.extend(errors);
        Ok(theme)
    }

    fn read_theme(&mut self, file: &Location, bytes: &[u8], errors: &mut Sink) -> Option<Theme> {
        let (id, text) = errors.keep(self.add_text(file, bytes))?;
        let mut document = Document::parse(id, &text, "");
        errors.extend(document.errors.take());
        let written: ThemeFile = document.head(errors)?;
        check_format(written.format, errors);
        Some(Theme::from_file(&written, errors))
    }
}
