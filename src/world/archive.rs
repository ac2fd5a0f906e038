//! A zip archive as a folder in memory. Nothing of it is ever written under its own name.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{Location, MAX_FILE_BYTES, Memory};
use crate::diag::Error;
use crate::text::printable;

const MOST_ENTRIES: usize = 10_000;
/// All the files together.
pub(crate) const MAX_UNPACKED_BYTES: usize = 256 << 20;

const TOO_LARGE: &str = "unpack it yourself if you trust it, and give the folder that comes out";

fn refusal(archive: &str, cause: &str, help: &str) -> Error {
    Error::new(format!("`{archive}` cannot be unpacked: {cause}")).help(help)
}

impl Location {
    /// The folder that this archive unpacks to.
    pub fn unpacked(&self) -> Result<Self, Error> {
        let bytes = self.read_or_fail()?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(refusal(&self.name(), "it is larger than 64 MB", TOO_LARGE));
        }
        Ok(Memory::unzipped(&self.name(), &bytes)?.into_folder())
    }
}

impl Memory {
    /// `label` is the archive's name.
    pub fn unzipped(label: &str, bytes: &[u8]) -> Result<Self, Error> {
        let damaged = |error: &dyn std::error::Error| {
            refusal(
                label,
                &error.to_string(),
                "download it again, or zip it again in the usual way, without a password",
            )
        };
        let too_large = |limit: &str| refusal(label, limit, TOO_LARGE);
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
        if archive.len() > MOST_ENTRIES {
            return Err(too_large("it holds more than 10,000 files"));
        }
        let (mut folder, mut room) = (Self::labelled(label), MAX_UNPACKED_BYTES as u64);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
            // Some of Windows' own tools write their slashes into an archive.
            let name = entry.name().map_err(|error| damaged(&error))?.replace('\\', "/");
            if entry.is_symlink()
                || name.starts_with('/')
                || name.split('/').any(|step| step == ".." || step.contains(':'))
            {
                let cause = format!("`{}` in it leads out of its folder", printable(&name));
                return Err(refusal(label, &cause, "no sound archive has such a name or link, so do not use it"));
            }
            if name.ends_with('/') {
                continue;
            }
            // The size that it states is asked first for speed, and then not trusted.
            let (most, stated, mut contents) = (room.min(MAX_FILE_BYTES as u64), entry.size(), Vec::new());
            if stated > most
                || entry.take(most + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))? as u64 > most
            {
                return Err(too_large("it holds more than 256 MB, or a file of more than 64 MB"));
            }
            room -= contents.len() as u64;
            folder.insert(name, contents);
        }
        Ok(folder)
    }
}
