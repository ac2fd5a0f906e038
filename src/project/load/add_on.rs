//! A JCloisterZone add-on, from its archive to its tiles and their pictures.

use super::{Loader, settle};
use crate::diag::{Code, Diagnostic, Error, Span};
use crate::interop::jcloisterzone::{AddOn, JsonFile, Manifest};
use crate::model::Text;
use crate::picture::Album;
use crate::world::{Location, path_error};

impl Loader {
    /// What it finds in the XML is in the catalogue, to be noted.
    pub fn read_add_on(&mut self, file: &Location) -> Result<AddOn, Error> {
        self.files.insert(file.identity());
        let top = file.unpacked()?;
        let manifests = top.files_below(2).into_iter().filter(|file| file.path().ends_with(Manifest::FILE));
        let Some(manifest_file) = manifests.min_by_key(|file| file.path().components().count()) else {
            return Err(Error::new(format!(
                "`{}` is a zip archive, but no add-on: it has no {}",
                file.name(),
                Manifest::FILE
            ))
            .help("unpack it, and give the folder that comes out"));
        };
        let (folder, mut add_on) = (manifest_file.folder(), AddOn::default());
        let Some((json, place)) = self.read_json(&manifest_file)? else { return Ok(add_on) };
        if folder == top || top.child_names().len() > 1 {
            let message = "the game takes an add-on only if it holds one folder, and nothing beside that";
            add_on.unplayable.push(
                Diagnostic::new(Code::BadValue, place, message).help("put the files in a folder, and zip that folder"),
            );
        }
        let manifest = Manifest::read(&json, &mut add_on, &mut self.other);
        let xml = Vec::from_iter(manifest.expansions.iter().filter_map(|path| self.find(&folder, path)));
        add_on.catalogue = self.read_xml(&xml)?;
        for name in &manifest.artworks {
            let path = Text::new(format!("{}/artwork.json", name.value), name.span);
            if let Some(artwork) = self.find(&folder, &path) {
                self.read_artwork(&artwork, &mut add_on)?;
            }
        }
        let has_errors = self.other.has_errors();
        let unpictured = add_on.unpictured().filter(|_| !has_errors).map(|id| {
            let warning =
                Diagnostic::new(Code::UncheckedReference, id.span, "the add-on has no picture file for this tile");
            warning
                .help("unless it is put together from parts, or another add-on has it, the game shows a blank")
                .on_tile(Some(id))
        });
        self.other.extend(unpictured.filter_map(|found| settle(&[&self.levels], found)));
        Ok(add_on)
    }

    fn read_artwork(&mut self, file: &Location, add_on: &mut AddOn) -> Result<(), Error> {
        let Some((artwork, _)) = self.read_json(file)? else { return Ok(()) };
        let mut tiles = Vec::new();
        for path in artwork.texts("tilesInclude", &mut self.other) {
            if let Some(included) = self.find(&file.folder(), &path) {
                tiles.extend(self.read_json(&included)?.map(|(json, _)| json));
            }
        }
        add_on.add_artwork(&artwork, &tiles, &Album::new(file.folder()), &mut self.other);
        Ok(())
    }

    fn find(&mut self, folder: &Location, path: &Text) -> Option<Location> {
        self.other.keep(folder.file_inside(path).map_err(|fault| path_error(folder, path, fault, Code::MissingInclude)))
    }

    /// With the place of its top.
    fn read_json(&mut self, file: &Location) -> Result<Option<(JsonFile, Span)>, Error> {
        let text = self.add_text(file, &file.read_or_fail()?);
        Ok(self.other.keep(text.and_then(|(id, text)| Ok((JsonFile::parse((id, text))?, Span::top_of(id))))))
    }
}
