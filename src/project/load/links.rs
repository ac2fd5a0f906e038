//! Following a pack's `requires` and `include`.

use std::collections::HashSet;
use std::sync::Arc;

use super::Loader;
use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, FileId, Sink};
use crate::model::Text;
use crate::resolve;
use crate::syntax::WrittenPack;
use crate::text::words;
use crate::world::{Location, PathFault, path_error};

/// `requires` recurses, so its depth needs a bound.
const MAX_REQUIRES_DEPTH: usize = 32;

impl Loader {
    pub(super) fn require(
        &mut self,
        pack: &mut CheckedPack,
        written: &WrittenPack,
        folder: &Location,
        diagnostics: &mut Sink,
    ) {
        for name in &written.requires {
            let Some(required) = diagnostics.keep(self.required(name, folder)) else { continue };
            resolve::inherit(&mut pack.kinds, &required.kinds, name.span, diagnostics);
            for other in required.required.iter().chain([&required]) {
                if !pack.required.iter().any(|known| Arc::ptr_eq(known, other)) {
                    pack.required.push(Arc::clone(other));
                }
            }
        }
    }

    pub(super) fn required(&mut self, name: &Text, folder: &Location) -> Result<Arc<CheckedPack>, Diagnostic> {
        let unknown = |message: String| Diagnostic::new(Code::UnknownName, name.span, message);
        // A reserved name always means the bundled pack, whatever lies beside this one; `./base` is a path.
        let file = match Location::reserved(name.trim()).map_or_else(|| folder.follow(name), Ok) {
            Err(PathFault::Escape) => {
                return Err(path_error(folder, name, PathFault::Escape, Code::UnknownName));
            }
            found => found.ok().filter(|_| !name.trim().is_empty()).and_then(Location::pack_file),
        };
        let file = file.or_else(|| Location::bundled(name.trim())).ok_or_else(|| {
            let bundled = Location::bundled_names();
            unknown(format!("there is no pack `{}`", name.trim())).suggest(name, &bundled, || {
                format!(
                    "write {}, or the path to a pack from this one's folder, such as \"../other\"",
                    words::choices(&bundled)
                )
            })
        })?;
        if self.open.contains(&file.identity()) {
            let message = format!("requiring `{}` leads back to this pack", name.trim());
            return Err(Diagnostic::new(Code::RequiresCycle, name.span, message)
                .help("remove one link of the circle; what both packs need can go into a third that both require"));
        }
        if self.open.len() >= MAX_REQUIRES_DEPTH {
            let message = format!("packs require each other more than {MAX_REQUIRES_DEPTH} deep");
            return Err(Diagnostic::new(Code::TooComplex, name.span, message).help("merge some of them"));
        }
        let index = self
            .read(&file)
            .map_err(|error| unknown(format!("this pack cannot be read: {error}")).help("check its permissions"))?;
        Ok(Arc::clone(&self.loaded[index].pack))
    }

    pub(super) fn include(
        &mut self,
        written: &WrittenPack,
        main: &Location,
        diagnostics: &mut Sink,
    ) -> Vec<(FileId, Arc<str>)> {
        let folder = main.folder();
        let mut seen = HashSet::from([main.identity()]);
        let mut texts = Vec::new();
        for pattern in &written.include {
            let files = folder.files_matching(pattern);
            let files = files.map_err(|fault| path_error(&folder, pattern, fault, Code::MissingInclude));
            for file in diagnostics.keep(files).unwrap_or_default() {
                if seen.insert(file.identity()) {
                    texts.extend(diagnostics.keep(self.included_text(&file, pattern)));
                }
            }
        }
        texts
    }

    fn included_text(&mut self, file: &Location, pattern: &Text) -> Result<(FileId, Arc<str>), Diagnostic> {
        let bytes = file.read().map_err(|error| {
            let message = format!("`{}` cannot be read: {error}", file.name());
            Diagnostic::new(Code::MissingInclude, pattern.span, message).help("check its permissions")
        })?;
        self.add_text(file, &bytes)
    }
}
