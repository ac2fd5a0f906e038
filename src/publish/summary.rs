//! What `show` prints: a pack as a table, or one tile in words.

use super::diagram::{diagram, farm_label};
use super::plain::table_lines;
use super::{DataTable, clarifications, number, prose, rules, text};
use crate::design::{CheckedPack, Design};
use crate::layout::{self, Widths};
use crate::model::Spot;
use crate::text::printable;
use crate::text::words::{self, counted};

pub(crate) fn of_pack(pack: &CheckedPack) -> String {
    let mut table = DataTable::new(&["Tile", "Count", "Shape", "Edges", "Farms", "Has"], []);
    let (mut sides, mut things) = (Vec::new(), Vec::new());
    for Design { tile, topology } in &pack.designs {
        let mut has: Vec<&str> = tile.sites.iter().map(|site| site.kind.name.as_str()).collect();
        has.extend(tile.all_marks().map(|mark| mark.name.as_str()));
        sides.extend(tile.edges.iter().map(|edge| (edge.to_string(), tile.count as usize)));
        things.extend(has.iter().map(|&name| (name.to_owned(), tile.count as usize)));
        if tile.start.is_some() {
            has.insert(0, "start");
        }
        table.rows.push(vec![
            text(&tile.id.value),
            number(tile.count),
            text(tile.shape.name()),
            text(tile.edge_letters()),
            number(topology.farms.len()),
            text(has.join(", ")),
        ]);
    }
    let mut lines = vec![format!("{} ({})", pack.about.name, pack.about.id), String::new()];
    lines.extend(table_lines(&table));
    lines.push(String::new());
    lines.push(format!(
        "Total: {} in {}",
        counted(pack.total() as usize, "tile"),
        counted(pack.designs.len(), "design")
    ));
    for (heading, counts) in [("Sides", sides), ("Sites and marks", things)] {
        let totals: Vec<String> = prose::tally(counts).iter().map(|(name, total)| format!("{total} {name}")).collect();
        if !totals.is_empty() {
            lines.push(format!("{heading}: {}", totals.join(", ")));
        }
    }
    if !pack.components.is_empty() {
        let pieces = Vec::from_iter(pack.components.iter().map(|piece| format!("{} {}", piece.count, piece.id)));
        lines.push(format!("Pieces: {}", pieces.join(", ")));
    }
    if !pack.required.is_empty() {
        lines.push(format!("Played with: {}", words::and(pack.required.iter().map(|required| &required.about.id))));
    }
    lines.extend(rules::deck(pack).into_iter().map(|clause| clause.sentence().to_string()));
    for_terminal(&lines)
}

pub(crate) fn of_tile(design: &Design) -> String {
    let Design { tile, topology } = design;
    let name = tile.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let copies = counted(tile.count as usize, "copy");
    let start = if tile.start.is_some() { ", one of them the start tile" } else { "" };
    let mut lines = vec![format!("{}{name}: {}, {copies}{start}", tile.id.value, tile.shape.name())];
    if let Some(note) = &tile.note {
        lines.extend(note.lines().map(String::from));
    }
    lines.push(String::new());
    match layout::lay_out(design, Widths::default()) {
        Ok(layout) => lines.extend(diagram(tile, &layout)),
        Err(failure) => lines.push(format!("(no diagram: {})", failure.message)),
    }
    lines.push(String::new());
    lines.extend(clarifications::for_designer(design));

    let segments = tile.segments.iter().enumerate().map(|(index, segment)| {
        vec![text(design.spot_name(Spot::Segment(index))), text(prose::segment_summary(tile, segment))]
    });
    let sites = (0..tile.sites.len()).map(|site| vec![text(tile.site_name(site))]);
    let farms = topology.farms.iter().enumerate().map(|(index, &farm)| {
        let name = format!("{} {}", farm_label(index), design.spot_name(Spot::Farm(index)));
        vec![text(name), text(prose::farm_summary(tile, farm))]
    });
    let links = prose::wagon_moves(tile).into_iter().map(|pair| vec![text(pair)]);
    let sections = [
        ("Segments", DataTable::new(&[], segments)),
        ("Sites", DataTable::new(&[], sites)),
        ("Farms", DataTable::new(&[], farms)),
        ("A wagon may move between", DataTable::new(&[], links)),
    ];
    for (heading, table) in sections {
        if !table.rows.is_empty() {
            lines.extend([String::new(), format!("{heading}:")]);
            lines.extend(table_lines(&table).iter().map(|row| format!("  {row}")));
        }
    }
    for_terminal(&lines)
}

fn for_terminal(lines: &[String]) -> String {
    lines.iter().map(|line| printable(line.trim_end()) + "\n").collect()
}
