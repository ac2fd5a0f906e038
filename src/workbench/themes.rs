//! The themes that the page offers.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::finding::Finding;
use super::key::Key;
use crate::design::CheckedPack;
use crate::layout::Widths;
use crate::paint::Theme;
use crate::project::Loader;
use crate::world::Location;

#[derive(Clone, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Themes {
    /// The page begins with the first.
    choices: Vec<Choice>,
    /// The file that the pack's `[print]` table names.
    #[serde(skip)]
    own_file: Option<PathBuf>,
}

#[derive(Clone, Serialize)]
struct Choice {
    /// A bundled name, or a file's path.
    name: String,
    key: Key,
    #[serde(skip)]
    theme: Theme,
}

impl Choice {
    fn new(name: String, theme: Theme) -> Self {
        Self { name, key: Key::of(theme.to_toml()), theme }
    }

    fn bundled(name: &str) -> Option<Self> {
        Some(Self::new(name.to_lowercase(), Theme::bundled(name)?))
    }
}

impl Themes {
    /// The themes after a save, and the mistakes in the one that is `given` by flag. A broken file keeps its last look.
    pub fn read(&self, loader: &mut Loader, given: Option<&Path>, pack: Option<&CheckedPack>) -> (Self, Vec<Finding>) {
        let named = pack.and_then(|pack| pack.print.theme.as_deref());
        let own_file = match named {
            None if !pack.is_some_and(|pack| pack.is_sound) => self.own_file.clone(),
            _ => named.filter(|name| Theme::bundled(name).is_none()).map(PathBuf::from),
        };
        // The pack's check has already reported the mistakes in its own theme.
        let own = own_file.as_deref().and_then(|path| self.of_file(loader, path).0);
        let identity = |path: &Path| Location::Disk(path.to_owned()).identity();
        let (first, findings) = match given.filter(|&path| Some(identity(path)) != own_file.as_deref().map(identity)) {
            None => (None, Vec::new()),
            Some(path) => match Choice::bundled(&path.to_string_lossy()).filter(|_| !path.is_file()) {
                None => self.of_file(loader, path),
                bundled => (bundled, Vec::new()),
            },
        };
        let is_first = |choice: &Choice| first.as_ref().is_some_and(|first| first.name == choice.name);
        let bundled = Theme::NAMES.into_iter().filter_map(Choice::bundled).filter(|choice| !is_first(choice));
        (Self { choices: first.clone().into_iter().chain(own).chain(bundled).collect(), own_file }, findings)
    }

    fn of_file(&self, loader: &mut Loader, path: &Path) -> (Option<Choice>, Vec<Finding>) {
        let file = Location::Disk(path.to_owned());
        let read = loader.theme(&file);
        let mut findings = Finding::all_of(&loader.report());
        let theme = read.map_err(|error| findings.push(Finding::unreadable(&error))).ok().flatten();
        let theme = theme.or_else(|| self.named(&file.name()).cloned());
        (theme.map(|theme| Choice::new(file.name(), theme)), findings)
    }

    pub fn named(&self, name: &str) -> Option<&Theme> {
        self.choices.iter().find(|choice| choice.name == name).map(|choice| &choice.theme)
    }

    pub fn with_key(&self, key: Key) -> Option<&Theme> {
        self.choices.iter().find(|choice| choice.key == key).map(|choice| &choice.theme)
    }

    /// Those of the first theme. Every tile is laid out with them, to find the ones that cannot be.
    pub fn widths(&self) -> Widths {
        self.choices.first().map_or_else(Widths::default, |choice| choice.theme.widths())
    }
}
