//! The themes that the page offers.

use schemars::JsonSchema;
use serde::Serialize;

use super::finding::FindingView;
use super::key::Key;
use crate::design::CheckedPack;
use crate::layout::Widths;
use crate::paint::Theme;
use crate::project::Loader;
use crate::world::Location;

pub(super) const THEME_IS_GONE: &str = "that theme is gone";

#[derive(Clone, Default, Serialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Themes {
    /// The page begins with the first.
    choices: Vec<Choice>,
    /// The file that the pack's `[print]` table names.
    #[serde(skip)]
    own_file: Option<Location>,
}

#[derive(Clone, Serialize, JsonSchema)]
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
    pub fn read(
        &self,
        loader: &mut Loader,
        given: Option<&Location>,
        pack: Option<&CheckedPack>,
    ) -> (Self, Vec<FindingView>) {
        let printed = pack.and_then(|pack| pack.print.theme.as_deref()).and_then(Choice::bundled);
        let own_file = match pack {
            Some(pack) if pack.is_sound || pack.theme_file.is_some() || pack.print.theme.is_some() => {
                pack.theme_file.clone()
            }
            _ => self.own_file.clone(),
        };
        // The pack's check has already reported the mistakes in its own theme.
        let own = own_file.as_ref().and_then(|file| self.of_file(loader, file).0);
        let given = given.filter(|given| Some(given.identity()) != own_file.as_ref().map(Location::identity));
        let (first, findings) = match given {
            None => (printed.filter(|_| own_file.is_none()), Vec::new()),
            Some(file) => match Choice::bundled(&file.path().to_string_lossy()).filter(|_| !file.is_file()) {
                None => self.of_file(loader, file),
                bundled => (bundled, Vec::new()),
            },
        };
        let is_first = |choice: &Choice| first.as_ref().is_some_and(|first| first.name == choice.name);
        let bundled = Theme::NAMES.into_iter().filter_map(Choice::bundled).filter(|choice| !is_first(choice));
        (Self { choices: first.clone().into_iter().chain(own).chain(bundled).collect(), own_file }, findings)
    }

    fn of_file(&self, loader: &mut Loader, file: &Location) -> (Option<Choice>, Vec<FindingView>) {
        let read = loader.theme_file(file);
        let (theme, findings) = FindingView::of_reading(read, loader);
        let theme = theme.or_else(|| self.named(&file.name()).cloned());
        (theme.map(|theme| Choice::new(file.name(), theme)), findings)
    }

    pub fn named(&self, name: &str) -> Option<&Theme> {
        self.choices.iter().find(|choice| choice.name == name).map(|choice| &choice.theme)
    }

    /// The one that the page begins with.
    pub fn first(&self) -> Option<&Theme> {
        self.choices.first().map(|choice| &choice.theme)
    }

    pub fn with_key(&self, key: Key) -> Option<&Theme> {
        self.choices.iter().find(|choice| choice.key == key).map(|choice| &choice.theme)
    }

    /// Those of the first theme. Every tile is laid out with them, to find the ones that cannot be.
    pub fn widths(&self) -> Widths {
        self.choices.first().map_or_else(Widths::default, |choice| choice.theme.widths())
    }
}
