//! `show`.

use std::path::PathBuf;

use clap::Args;

use super::{Session, Stop, output};
use crate::design::{CheckedPack, Design};
use crate::layout::{self, Widths};
use crate::model::Spot;
use crate::publish::{diagram, prose};
use crate::text::printable;
use crate::text::words::{self, counted};

/// Show a pack's tiles as a table, or one tile in words
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright show base\n  tilewright show fishermen wagon-bridge")]
pub(super) struct Show {
    /// A pack's file or folder, or a bundled name
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// A tile's id
    tile: Option<String>,
}

impl Show {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let packs = session.packs(&[&self.pack])?;
        let lines = match self.tile {
            None => distribution(&packs[0]),
            Some(id) => crate::design::select(&packs, &[id])?
                .into_iter()
                .flat_map(|(_, design)| tile_in_words(design))
                .collect(),
        };
        Ok(output::print(&lines.iter().map(|line| printable(line.trim_end()) + "\n").collect::<String>())?)
    }
}

fn table<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().map(|row| row.iter().zip(widths).map(|(cell, width)| format!("{cell:<width$}  ")).collect()).collect()
}

/// Adds to a tally that keeps the order in which things first come.
fn add<'a>(tally: &mut Vec<(&'a str, u64)>, name: &'a str, count: u32) {
    match tally.iter_mut().find(|(known, _)| *known == name) {
        Some((_, total)) => *total += u64::from(count),
        None => tally.push((name, count.into())),
    }
}

fn distribution(pack: &CheckedPack) -> Vec<String> {
    let mut rows = vec![["Tile", "Count", "Shape", "Edges", "Farms", "Has"].map(String::from)];
    let (mut sides, mut things) = (Vec::new(), Vec::new());
    for Design { tile, topology } in &pack.designs {
        let has: Vec<&str> = tile
            .sites
            .iter()
            .map(|site| site.kind.name.as_str())
            .chain(tile.all_marks().map(|mark| mark.name.as_str()))
            .collect();
        tile.edges.iter().for_each(|edge| add(&mut sides, &edge.name, tile.count));
        has.iter().for_each(|name| add(&mut things, name, tile.count));
        let has: Vec<&str> = tile.start.map(|_| "start").into_iter().chain(has).collect();
        let (count, farms) = (format!("{:>5}", tile.count), format!("{:>5}", topology.farms.len()));
        rows.push([tile.id.value.clone(), count, tile.shape.name().into(), tile.edge_letters(), farms, has.join(", ")]);
    }
    let mut lines = vec![format!("{} ({})", pack.about.name, pack.about.id), String::new()];
    lines.extend(table(&rows));
    lines.extend([
        String::new(),
        format!("Total: {} in {}", counted(pack.total() as usize, "tile"), counted(pack.designs.len(), "design")),
    ]);
    for (heading, tally) in
        [("Sides", sides), ("Sites and marks", things)].into_iter().filter(|(_, tally)| !tally.is_empty())
    {
        lines.push(format!(
            "{heading}: {}",
            tally.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
        ));
    }
    if !pack.required.is_empty() {
        lines.push(format!("Played with: {}", words::and(pack.required.iter().map(|required| &required.about.id))));
    }
    lines
}

fn tile_in_words(design: &Design) -> Vec<String> {
    let Design { tile, topology } = design;
    let name = tile.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let start = if tile.start.is_some() { ", one of them the start tile" } else { "" };
    let mut lines = vec![format!(
        "{}{name}: {}, {}{start}",
        tile.id.value,
        tile.shape.name(),
        counted(tile.count as usize, "copy")
    )];
    lines.extend(tile.note.iter().flat_map(|note| note.lines()).map(String::from));
    lines.push(String::new());
    match layout::lay_out(design, Widths::default()) {
        Ok(layout) => lines.extend(diagram::diagram(tile, &layout)),
        Err(failure) => lines.push(format!("(no diagram: {})", failure.message)),
    }
    lines.push(String::new());
    lines.extend(prose::clarifications(design));

    let segments = tile
        .segments
        .iter()
        .enumerate()
        .map(|(index, segment)| [design.spot_name(Spot::Segment(index)), prose::segment_summary(tile, segment)]);
    let sites = (0..tile.sites.len()).map(|site| [tile.site_name(site), String::new()]);
    let farms = topology.farms.iter().enumerate().map(|(index, &farm)| {
        [
            format!("{} {}", diagram::farm_label(index), design.spot_name(Spot::Farm(index))),
            prose::farm_summary(tile, farm),
        ]
    });
    let links = prose::wagon_moves(tile).into_iter().map(|pair| [pair, String::new()]);
    let sections: [(&str, Vec<[String; 2]>); 4] = [
        ("Segments", segments.collect()),
        ("Sites", sites.collect()),
        ("Farms", farms.collect()),
        ("A wagon may move between", links.collect()),
    ];
    for (heading, rows) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        lines.extend([String::new(), format!("{heading}:")]);
        lines.extend(table(&rows).into_iter().map(|row| format!("  {row}")));
    }
    lines
}
