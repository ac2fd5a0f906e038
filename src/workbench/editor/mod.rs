//! A pack that is open for editing. Its files are the one truth: each edit is written at once, and then read back.

mod dropping;
mod examples;

use rayon::prelude::*;

use super::drawing::SIDE_PIXELS;
use super::edit::{Command, Doubt, Draft, Excerpt, Refusal, Saved, TileFiles};
use super::history::{Change, History, Store};
use super::jobs::with_advice;
use super::key::Key;
use super::palette::{self, Palette};
use super::protocol::{Answer, Request, State, TextFile};
use super::scene::Scene;
use super::snapshot::{Snapshot, Viewed};
use super::table::{Play, Sitting};
use super::themes::THEME_IS_GONE;
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::paint::{self, Theme};
use crate::syntax::kind;
use crate::text::{file_stem, hyphenated};
use crate::world::Location;

/// A larger file is left to a text editor.
const LARGEST_TEXT: usize = 2 << 20;
const CHANGED_MEANWHILE: &str = "the pack has changed meanwhile: look at it, and try again";

pub(crate) struct Editor {
    viewed: Viewed,
    snapshot: Snapshot,
    history: History,
    state: State,
    /// Tells whether the files are still those that were read.
    fingerprint: Key,
}

/// What is told along with the new state: the tile to show, and a notice.
type News = (Option<String>, Option<String>);

fn refusal(error: Error) -> Refusal {
    with_advice(&error).into()
}

impl Editor {
    pub fn open(pack: Location) -> Self {
        let viewed = Viewed { pack, theme: None };
        let (snapshot, history, state) = Default::default();
        let mut editor = Self { viewed, snapshot, history, state, fingerprint: Key::default() };
        editor.read();
        editor
    }

    pub fn pack(&self) -> &Location {
        &self.viewed.pack
    }

    /// Empty if the pack has none that can be read.
    pub fn id(&self) -> &str {
        self.snapshot.pack.as_ref().map_or("", |pack| &pack.about.id)
    }

    fn folder(&self) -> Location {
        self.viewed.pack.folder()
    }

    /// A change to a text is noticed by itself. The host calls this when another file changes, such as a painting.
    pub fn read(&mut self) {
        self.snapshot = Snapshot::read(&self.viewed, &self.snapshot);
        let widths = self.snapshot.themes.widths();
        self.snapshot.not_laid_out().par_iter().for_each(|drawing| drawing.lay_out(widths));
        let files = self.text_files();
        self.fingerprint = self.look(&files);
        let view = serde_json::to_value(self.snapshot.view()).unwrap_or_default();
        let palette = self.snapshot.pack.as_deref().map(Palette::of).unwrap_or_default();
        let (can_undo, can_redo) = (self.history.can_undo(), self.history.can_redo());
        let version = Key::of((self.fingerprint, &view, can_undo, can_redo));
        let doubts = files.iter().flat_map(|file| Doubt::all_in(&file.text)).collect();
        self.state = State { version, view, palette, files, doubts, can_undo, can_redo };
    }

    /// The main file, and then the other TOML and Markdown in its folder.
    fn text_files(&self) -> Vec<TextFile> {
        let (folder, main) = (self.folder(), &self.viewed.pack);
        let is_ours = |file: &Location| {
            let is_known = self.snapshot.files.contains(&file.identity());
            let is_beside_a_pack_of_its_own =
                main.path().file_name().is_some_and(|name| name.eq_ignore_ascii_case("pack.toml"));
            let is_text = file.has_extension("toml") || file.has_extension("md");
            is_text
                && file.identity() != main.identity()
                && (is_known || is_beside_a_pack_of_its_own && file.folder() == folder)
        };
        let read = |file: Location| {
            let bytes = file.read().ok().filter(|bytes| bytes.len() <= LARGEST_TEXT && file.is_inside(&folder))?;
            let text = Saved::read(&bytes)?.text();
            Some(TextFile { path: file.path_from(&folder), name: file.name(), version: Key::of(&*text), text })
        };
        [main.clone()].into_iter().chain(folder.files_below(3).into_iter().filter(is_ours)).filter_map(read).collect()
    }

    /// Changes when a text does, or when a file comes or goes.
    fn look(&self, files: &[TextFile]) -> Key {
        let names = Vec::from_iter(self.folder().files_below(3).iter().map(Location::name));
        Key::of((names, Vec::from_iter(files.iter().map(|file| file.version))))
    }

    pub fn files(&self) -> &[Location] {
        &self.snapshot.files
    }

    /// Answers a request that changes nothing. Any other is given back.
    pub fn show(&self, request: Request) -> Result<Answer, Box<Request>> {
        let theme = |key: Key| self.snapshot.themes.with_key(key).ok_or(THEME_IS_GONE);
        let answer = match &request {
            Request::Scene { tile, theme: key } => theme(*key).map_err(Refusal::from).map(|theme| {
                let design =
                    self.snapshot.pack.iter().flat_map(|pack| &pack.designs).find(|it| it.tile.id.value == *tile);
                Answer::Scene { scene: design.map(|design| Scene::of(design, theme.widths())) }
            }),
            Request::Picture { name, theme: key } => theme(*key)
                .map_err(Refusal::from)
                .and_then(|theme| Ok(Answer::Picture { svg: self.picture(name, theme)? })),
            Request::Play { play, theme: key } => theme(*key).map_err(Refusal::from).and_then(|theme| {
                Ok(Answer::Table { table: Box::new(self.sitting(play)?.view(play, theme.widths())) })
            }),
            _ => return Err(Box::new(request)),
        };
        Ok(answer.unwrap_or_else(Answer::refused))
    }

    fn sitting(&self, play: &Play) -> Result<Sitting, Refusal> {
        Ok(Sitting::new(self.snapshot.printable.as_ref().ok_or("mend the pack's errors first")?, play)?)
    }

    fn picture(&self, name: &str, theme: &Theme) -> Result<String, Refusal> {
        let (snapshot, key) = (&self.snapshot, Key::parse(name));
        let of_any_pack = |key| {
            let tile = palette::all_designs(snapshot.pack.as_ref()?).find(|tile| Key::of_tile(tile) == key)?;
            let art = paint::paint(tile.design(), paint::Options::plain(theme, &tile.pack));
            Some(art.and_then(|art| art.to_svg(SIDE_PIXELS, "").text()))
        };
        let svg = match key {
            Some(key) => (snapshot.drawing(key).map(|drawing| drawing.svg(theme, false)))
                .or_else(|| snapshot.example(key).map(|example| example.svg(theme, false)))
                .or_else(|| of_any_pack(key)),
            None => snapshot.pack.as_ref().and_then(|pack| palette::swatch(name, pack, theme)),
        };
        Ok(svg.ok_or("there is no such picture")?.map_err(|failure| failure.message.clone())?)
    }

    /// Answers any request.
    pub fn answer(&mut self, request: Request, store: &dyn Store) -> Answer {
        let request = match self.show(request) {
            Ok(answer) => return answer,
            Err(request) => *request,
        };
        let is_idle = matches!(request, Request::State { .. });
        if self.look(&self.text_files()) != self.fingerprint || is_idle && self.snapshot.is_behind() {
            self.read();
        }
        let is_an_edit = matches!(request, Request::Edit { .. } | Request::Undo | Request::Redo);
        let outcome = match request {
            Request::State { seen } if seen == Some(self.state.version) => return Answer::Unchanged,
            Request::State { .. } => return self.told((None, None)),
            Request::Edit { version, .. } if version != self.state.version => Err(CHANGED_MEANWHILE.into()),
            Request::Edit { command, .. } => self.carry_out(&command, store),
            Request::Type { file, version, text } => self.take_text(&file, version, &text, store),
            Request::Fix { fix } => {
                let file = self.state.files.iter().find(|file| file.name == fix.file && file.version == fix.version);
                let mended = file
                    .and_then(|file| Some((file.path.clone(), fix.apply(&file.text)?)))
                    .ok_or(CHANGED_MEANWHILE.into());
                mended.and_then(|(path, text)| self.make(vec![self.rewriting(&path, &text)?], None, store))
            }
            Request::Undo => self.history.undo(store).map(|tile| (tile, None)).map_err(refusal),
            Request::Redo => self.history.redo(store).map(|tile| (tile, None)).map_err(refusal),
            Request::Drop { onto, name, bytes } => self.take_picture(onto, &name, &bytes, store),
            Request::SaveBoard { play, name } => self.save_board(&play, &name, store),
            Request::DeleteBoard { file } => self.delete_board(&file, store),
            _ => Err("that is for the host to answer".into()),
        };
        outcome.map_or_else(Answer::refused, |news| {
            if is_an_edit {
                self.snapshot.expect_an_edit();
            }
            self.read();
            self.told(news)
        })
    }

    pub fn told(&self, (tile, notice): News) -> Answer {
        Answer::State { state: Box::new(self.state.clone()), tile, notice }
    }

    fn make(&mut self, changes: Vec<Change>, tile: Option<String>, store: &dyn Store) -> Result<News, Refusal> {
        self.history.make(changes, tile.clone(), store).map_err(refusal)?;
        Ok((tile, None))
    }

    /// A new text for one of the files, if that still has the text which was read.
    fn rewriting(&self, path: &str, text: &str) -> Result<Change, Refusal> {
        let before = self.folder().join(path).read_or_fail().map_err(refusal)?;
        let is_as_read =
            |saved: &Saved| self.state.files.iter().any(|file| file.path == path && file.text == saved.text());
        let after = Saved::read(&before).filter(is_as_read).ok_or(CHANGED_MEANWHILE)?.with_text(text);
        Ok(Change { path: path.to_owned(), before: Some(before.into()), after: Some(after.into()) })
    }

    /// A new file, with a number after its stem if its name is taken.
    fn creating(&self, stem: &str, ending: &str, bytes: &[u8]) -> Change {
        let mut paths =
            [format!("{stem}{ending}")].into_iter().chain((2..).map(|number| format!("{stem}-{number}{ending}")));
        let path = paths.find(|path| self.folder().follow(path).is_err()).unwrap_or_default();
        // A folder that is there keeps its spelling.
        let path = match path
            .split_once('/')
            .filter(|(within, _)| !within.is_empty())
            .and_then(|(within, name)| Some((self.folder().child(within)?, name)))
        {
            Some((within, name)) => within.join(name).path_from(&self.folder()),
            None => path,
        };
        Change { path, before: None, after: Some(bytes.into()) }
    }

    /// The pack, its main file, and those that it includes for their tiles or kinds.
    fn tile_files(&self) -> Result<(&CheckedPack, Vec<&TextFile>), Refusal> {
        let pack = self.snapshot.pack.as_deref().ok_or("the pack cannot be read")?;
        let main = self.state.files.first().filter(|file| file.name == self.viewed.pack.name());
        let main = main.ok_or("the pack's file is not UTF-8, or has more than 2 MB: change it in a text editor")?;
        let is_included = |file: &&TextFile| {
            self.snapshot.files.contains(&self.folder().join(&file.path).identity())
                && kind::has_table(file.text.as_bytes(), &["tile", "terrains", "sites", "marks"])
                && !kind::is_pack(file.text.as_bytes())
        };
        Ok((pack, Vec::from_iter([main].into_iter().chain(self.state.files[1..].iter().filter(is_included)))))
    }

    /// One tile as a pack of its own.
    pub fn excerpt(&self, tile: &str) -> Result<Excerpt, Refusal> {
        let texts = Vec::from_iter(self.tile_files()?.1.iter().map(|file| file.text.as_str()));
        Excerpt::of(&texts, tile)
    }

    /// Gives the change to one of the tiles' files, and the tile to show.
    fn draft(
        &self,
        draft: impl FnOnce(TileFiles<'_>) -> Result<Draft, Refusal>,
    ) -> Result<(Change, Option<String>), Refusal> {
        let (pack, files) = self.tile_files()?;
        let texts = Vec::from_iter(files.iter().map(|file| file.text.clone()));
        let Draft { file, text, tile } = draft(TileFiles { pack, texts: &texts })?;
        Ok((self.rewriting(&files[file].path, &text)?, tile))
    }

    fn carry_out(&mut self, command: &Command, store: &dyn Store) -> Result<News, Refusal> {
        let (change, tile) = self.draft(|files| files.draft(command))?;
        let mut changes = vec![change];
        if let (Command::Rename { tile: old, .. }, Some(new)) = (command, &tile) {
            changes.extend(self.following_a_name(old, new)?);
        }
        self.make(changes, tile, store)
    }

    /// If the file has changed elsewhere, it stays so, and the typed text is kept beside it.
    fn take_text(&mut self, path: &str, version: Key, text: &str, store: &dyn Store) -> Result<News, Refusal> {
        match self.state.files.iter().find(|file| file.path == path) {
            Some(file) if file.version == version || file.text == text => {
                self.make(vec![self.rewriting(path, text)?], None, store)
            }
            _ => {
                let copy = self.creating(&format!("{path}.typed"), ".bak", text.as_bytes());
                let notice =
                    format!("{path} was changed elsewhere while you typed. Your version is kept as {}.", copy.path);
                store.apply(&[copy]).map_err(refusal)?;
                Ok((None, Some(notice)))
            }
        }
    }
}

/// Some words as part of a file's name.
fn file_name(words: &str, otherwise: &str) -> String {
    let name = hyphenated(words, 48);
    file_stem(if name.is_empty() { otherwise } else { &name })
}
