//! `import`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Session, Stop, paths};
use crate::diag::{Code, Error, Span, Spanned};
use crate::interop::imported::ImportedPack;
use crate::interop::jcloisterzone::{self, AddOn, Selection};
use crate::interop::pictures::{self, MOST_IN_A_ROW};
use crate::model::MOST_BLEED_MM;
use crate::project::{self, Importable};
use crate::text::words::counted;
use crate::world::{Location, Memory, PACK_FILE};

/// The pictures are all in memory while the new pack is checked.
const MOST_PICTURE_BYTES: usize = 1 << 30;

/// Turn pictures of tiles, or JCloisterZone's XML files or add-on, into a pack
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright import scan.jpg -o my-pack
  tilewright import my-paintings -o my-pack
  tilewright import my-expansion.jca -o my-pack
  tilewright import expansions --set basic,tower --edition 2 -o towers")]
pub(super) struct Import {
    /// Pictures of one tile or of many, XML files, folders of either, or one .jca add-on
    #[arg(value_name = "PATH", required = true)]
    files: Vec<PathBuf>,
    /// The folder for the pack
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The pack's id [default: that of the expansion, or the file's name; for pictures, the folder's]
    #[arg(long)]
    id: Option<String>,
    /// Take the counts from these sets only [default: all, as if played together]
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    set: Vec<String>,
    /// The edition whose sets give the counts; the second has gardens
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    edition: u8,
    /// Cut each picture into so many columns and rows [default: find the tiles]
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = grid)]
    grid: Option<[usize; 2]>,
    /// The millimetres of bleed that the picture of each tile has
    #[arg(long, value_name = "MM", value_parser = bleed)]
    bleed: Option<f64>,
    /// Replace the folder's pack.toml. If you have changed it, it is first set aside
    #[arg(long)]
    force: bool,
}

fn grid(text: &str) -> Result<[usize; 2], String> {
    let number = |text: &str| text.trim().parse().ok().filter(|number| (1..=MOST_IN_A_ROW).contains(number));
    let numbers = text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| Some([number(columns)?, number(rows)?]));
    numbers.ok_or_else(|| format!("write the columns and the rows, each from 1 to {MOST_IN_A_ROW}, as in 4x6"))
}

fn bleed(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=MOST_BLEED_MM).contains(number));
    number.ok_or_else(|| format!("write millimetres from 0 to {MOST_BLEED_MM}, as in 3 or 1.5"))
}

impl Import {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let destination = self.destination()?;
        let id = self.id.as_ref().map(|id| crate::resolve::id(&Spanned::new(id.clone(), Span::default()), "--id"));
        let id =
            id.transpose().map_err(|mistake| Error::new(&mistake.message).help("use letters, digits and `- _ . +`"))?;
        let id = id.as_ref().map(|id| id.as_str());
        let imported = match project::importable(&Vec::from_iter(self.files.iter().map(Location::on_disk)))? {
            Importable::Pictures(files) => self.of_pictures(&files, id)?,
            Importable::Xml(files) => {
                let add_on = AddOn::without_pictures(session.loader.read_xml(&files)?);
                self.of_tiles(session, add_on, &files, id)?
            }
            Importable::AddOn(file) => {
                let add_on = session.loader.read_add_on(&file)?;
                self.of_tiles(session, add_on, &[file], id)?
            }
        };
        for remark in &imported.remarks {
            session.say(remark);
        }
        for warning in &imported.warnings {
            session.say(&format!("warning: {warning}"));
        }
        if imported.design_count() == 0 {
            let error = Error::new("these files hold no whole tile");
            return Err(error.help("give the files that define the tiles as well").into());
        }

        self.write(session, &imported, &destination)?;
        let (designs, tiles) = (counted(imported.design_count(), "design"), counted(imported.total() as usize, "tile"));
        session.say(&format!("Wrote {}: {designs}, {tiles}", paths::shown(&destination)));
        Ok(())
    }

    fn of_pictures(&self, files: &[Location], id: Option<&str>) -> Result<ImportedPack, Error> {
        if !self.set.is_empty() {
            return Err(Error::new("--set is for JCloisterZone's files, and these are pictures").help("leave it out"));
        }
        let (folder, bleed) = (&Location::on_disk(&self.output), self.bleed.unwrap_or_default());
        pictures::import(files, &pictures::Settings { id, folder, grid: self.grid, bleed })
    }

    fn of_tiles(
        &self,
        session: &mut Session,
        mut add_on: AddOn,
        files: &[Location],
        id: Option<&str>,
    ) -> Result<ImportedPack, Stop> {
        if self.grid.is_some() || self.bleed.is_some() {
            return Err(Error::new("--grid and --bleed are for pictures").help("leave them out").into());
        }
        add_on.catalogue.excuse_partial_tiles();
        session.loader.note(std::mem::take(&mut add_on.catalogue.diagnostics));
        session.show_findings()?;
        let stem = if let [only] = files { only.path().file_stem().map(|stem| stem.to_string_lossy()) } else { None };
        let selection = Selection { edition: self.edition, sets: &self.set };
        Ok(jcloisterzone::import(&add_on, &selection, id, stem.as_deref().unwrap_or("imported"))?)
    }

    /// Checks the pack as it will be, and writes it unless it has errors.
    fn write(&self, session: &mut Session, imported: &ImportedPack, destination: &Path) -> Result<(), Stop> {
        if paths::is_standard_output(destination) && !imported.pictures.is_empty() {
            return Err(Error::new("a pack with pictures is several files")
                .help("give -o the name of a folder")
                .into());
        }
        let (mut folder, mut bytes) = (Memory::default(), 0);
        for (path, source) in &imported.pictures {
            let contents = source.read_or_fail()?;
            bytes += contents.len();
            if bytes > MOST_PICTURE_BYTES {
                return Err(Error::new("the pictures have more than 1 GB").help("import them as several packs").into());
            }
            folder.insert(path, contents);
        }
        // Sources repeat designs and keep dead attributes. That is not the designer's to hear at each check.
        session.loader.load_among(imported.text(&[]).as_bytes(), folder);
        let (errors, warnings): (Vec<_>, Vec<_>) =
            session.loader.report().diagnostics.into_iter().partition(|found| found.is_error());
        session.loader.note(errors);
        session.show_findings()?;
        for code in [Code::LowResolution, Code::AlteredPicture] {
            if let Some(first) = warnings.iter().find(|warning| warning.code == code) {
                let count = counted(warnings.iter().filter(|warning| warning.code == code).count(), "warning");
                session.say(&format!("Allowed {count} of the kind `{}`, such as: {}", code.name(), first.message));
            }
        }

        let batch = session.batch();
        for (path, source) in &imported.pictures {
            let place = self.output.join(path);
            if Location::on_disk(&place).identity() != source.identity() {
                batch.add(&place, &source.read_or_fail()?)?;
            }
        }
        batch.add_source(destination, imported.text(&warnings).as_bytes())?;
        Ok(batch.commit()?)
    }

    fn destination(&self) -> Result<PathBuf, Error> {
        if paths::is_standard_output(&self.output) {
            return Ok(self.output.clone());
        }
        if self.output.is_file() {
            let error = Error::new(format!("`{}` is a file, and a pack is a folder", self.output.display()));
            return Err(error.help("give -o the name of a folder"));
        }
        match Location::on_disk(&self.output).pack_file() {
            Some(existing) if self.force => Ok(existing.path().to_owned()),
            Some(existing) => Err(Error::new(format!("`{}` exists already", existing.name()))
                .help("give -o another folder, or add --force to replace that file")),
            None => Ok(self.output.join(PACK_FILE)),
        }
    }
}
