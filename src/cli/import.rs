//! `import`.

use std::path::PathBuf;

use clap::Args;

use super::{Session, Stop, paths};
use crate::diag::{Error, Span, Spanned};
use crate::interop::jcloisterzone::{ImportedPack, Selection};
use crate::project;
use crate::text::words::counted;
use crate::world::{Location, PACK_FILE};

/// Turn JCloisterZone's XML files into a pack
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright import my-expansion.xml -o my-pack
  tilewright import expansions --set basic,tower --edition 2 -o towers")]
pub(super) struct Import {
    /// XML files, or folders to search for them
    #[arg(value_name = "FILE.xml", required = true)]
    files: Vec<PathBuf>,
    /// The folder for the pack
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The pack's id [default: that of the expansion, or the file's name]
    #[arg(long)]
    id: Option<String>,
    /// Take the counts from these sets only [default: all, as if played together]
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    set: Vec<String>,
    /// The edition whose sets give the counts; the second has gardens
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    edition: u8,
    /// Replace the folder's pack.toml. If you have changed it, it is first set aside
    #[arg(long)]
    force: bool,
}

impl Import {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let destination = self.destination()?;
        let id = self.id.as_ref().map(|id| crate::resolve::id(&Spanned::new(id.clone(), Span::default()), "--id"));
        let id =
            id.transpose().map_err(|mistake| Error::new(&mistake.message).help("use letters, digits and `- _ . +`"))?;
        let files = project::xml_files(&Vec::from_iter(self.files.iter().map(Location::on_disk)))?;
        let mut catalogue = session.loader.read_xml(&files)?;
        catalogue.excuse_partial_tiles();
        session.loader.note(std::mem::take(&mut catalogue.diagnostics));
        session.show_findings()?;

        let stem = match &files[..] {
            [only] => only.path().file_stem().map(|stem| stem.to_string_lossy()),
            _ => None,
        };
        let selection = Selection { edition: self.edition, sets: &self.set };
        let id = id.as_ref().map(|id| id.as_str());
        let imported = ImportedPack::new(&catalogue, &selection, id, stem.as_deref().unwrap_or("imported"))?;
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

        // The game's files repeat designs and keep dead attributes. That is not the designer's to hear at each check.
        session.loader.load_bytes(imported.text(&[]).as_bytes());
        let (errors, warnings): (Vec<_>, Vec<_>) =
            session.loader.report().diagnostics.into_iter().partition(|found| found.is_error());
        session.loader.note(errors);
        session.show_findings()?;
        let batch = session.batch();
        batch.add_source(&destination, imported.text(&warnings).as_bytes())?;
        batch.commit()?;
        let (designs, tiles) = (counted(imported.design_count(), "design"), counted(imported.total as usize, "tile"));
        session.say(&format!("Wrote {}: {designs}, {tiles}", paths::shown(&destination)));
        Ok(())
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
