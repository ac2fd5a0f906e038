//! Choosing designs by name.

use std::sync::Arc;

use super::{CheckedPack, Design};
use crate::diag::Error;
use crate::text::fold;

/// The designs that are named, as `tile` or `pack/tile`, or with no names all of them. Each comes with its pack.
pub(crate) fn select<'a>(
    packs: &'a [Arc<CheckedPack>],
    names: &[String],
) -> Result<Vec<(&'a CheckedPack, &'a Design)>, Error> {
    let all = || packs.iter().flat_map(|pack| pack.designs.iter().map(move |design| (&**pack, design)));
    let is_named = |name: &str, (pack, design): (&CheckedPack, &Design)| {
        let (pack_id, tile_id) = name.split_once('/').unwrap_or((&pack.about.id, name));
        fold(tile_id) == fold(&design.tile.id) && fold(pack_id) == fold(&pack.about.id)
    };
    if let Some(unknown) = names.iter().find(|name| !all().any(|entry| is_named(name, entry))) {
        let spelt_alike = |(pack, design): (&CheckedPack, &Design)| {
            let id = &design.tile.id.value;
            if unknown.contains('/') { format!("{}/{id}", pack.about.id) } else { id.clone() }
        };
        let known: Vec<String> = all().map(spelt_alike).collect();
        return Err(Error::unknown("tile", unknown, &known, "as `tilewright show` lists them"));
    }
    Ok(all().filter(|&entry| names.is_empty() || names.iter().any(|name| is_named(name, entry))).collect())
}
