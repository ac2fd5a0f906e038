//! Every system draws a tile alike, to the last digit.

use std::path::Path;

use rayon::prelude::*;

use super::{known_designs, plain};
use crate::design::Design;
use crate::layout::{Layout, lay_out};
use crate::paint::{Theme, paint_laid_out};
use crate::testing;
use crate::text::checksum;

const KNOWN: [&str; 4] = ["cliff", "half", "house-by-the-river", "wagon-bridge"];

fn checksum_of_outlines(layout: &Layout) -> u64 {
    let regions = (layout.segments.iter().map(|segment| &segment.region))
        .chain(layout.sites.iter().map(|site| &site.region))
        .chain(layout.separators.iter().map(|separator| &separator.region))
        .chain(layout.farms.iter().map(|farm| &farm.region));
    // Regions are snapped to a grid, so it is the lines that show the solver's last digit.
    let lines = layout.segments.iter().flat_map(|segment| segment.lines.iter().chain(&segment.spans));
    let points = (regions.flat_map(|region| region.rings().flatten()))
        .chain(lines.flatten().copied())
        .chain(layout.segments.iter().map(|segment| segment.follower))
        .chain(layout.farms.iter().map(|farm| farm.follower));
    // Adding zero turns -0 into 0.
    let bytes = points.flat_map(|point| [point.x, point.y]).flat_map(|number| (number + 0.0).to_le_bytes());
    checksum(&bytes.collect::<Vec<_>>())
}

fn line_for(design: &Design) -> String {
    let theme = Theme::default();
    let layout = lay_out(design, theme.widths()).unwrap();
    let svg = paint_laid_out(design, Some(&layout), plain(&theme)).to_svg(1.0, "").text().unwrap();
    let (outlines, svg) = (checksum_of_outlines(&layout), checksum(svg.as_bytes()));
    format!("outlines {outlines:016x}  svg {svg:016x}  {}\n", design.tile.id.value)
}

/// After a change to the art, set `UPDATE_REFERENCES=1`. A failure on one system alone is a fault: see `clippy.toml`.
#[test]
fn tiles_are_drawn_exactly_as_on_other_systems() {
    let mut designs = known_designs();
    designs.retain(|design| KNOWN.contains(&design.tile.id.as_str()));
    designs.extend(testing::generated_designs(7, 40));
    let drawn: String = designs.par_iter().map(line_for).collect();
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/references/checksums.txt");
    if std::env::var_os("UPDATE_REFERENCES").is_some() {
        std::fs::write(&reference, &drawn).unwrap();
    }
    let kept = std::fs::read_to_string(reference).unwrap();
    let differing: Vec<_> = drawn.lines().zip(kept.lines()).filter(|(drawn, kept)| drawn != kept).collect();
    assert!(drawn == kept, "drawn and kept: {differing:#?}");
}
