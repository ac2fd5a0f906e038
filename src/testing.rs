//! Packs and designs for the unit tests.

use std::sync::Arc;

use crate::design::{CheckedPack, Design};
use crate::diag::Severity;
use crate::project::Loader;

#[path = "../tests/support/generate/mod.rs"]
pub mod generate;

/// The keys of a tile so crowded that its first segment, a river from `N`, must narrow.
pub const NARROWED_RIVER: &str = r#"
shape = "half"
edges = "III"
segments = [{ kind = "river", joins = ["N", "W"] }, { kind = "river", joins = ["D", "lake"] }]
separators = [{ kind = "touch", joins = ["river:W", "SW"] }]
"#;

/// Checks a pack. Tiles with errors are left out of its designs.
pub fn load(text: &str) -> Arc<CheckedPack> {
    Loader::default().load_bytes(text.as_bytes())
}

/// Exactly `count` varied designs, with the ids `t0`, `t1`, ...
pub fn generated_designs(seed: u64, count: usize) -> Vec<Design> {
    let designs = load(&generate::valid_pack(seed, count, tiles_with_errors)).designs.clone();
    assert_eq!(designs.len(), count);
    designs
}

fn tiles_with_errors(text: &str) -> Vec<String> {
    let report = crate::check_bytes(text.as_bytes());
    let errors = report.findings().filter(|finding| finding.severity == Severity::Error);
    errors.filter_map(|finding| finding.tile.map(str::to_owned)).collect()
}

/// The same with mixed sides and blocks.
pub fn mixed_designs(seed: u64, count: usize) -> Vec<Design> {
    let tiles = generate::valid_tiles_by(generate::Tile::mixed, seed, count, tiles_with_errors);
    let designs = load(&generate::pack_of(&tiles)).designs.clone();
    assert_eq!(designs.len(), count);
    designs
}

/// A pack that requires `opening`, the other model packs, and all the manual's examples of rules that have no opening.
pub fn expansions(opening: &str) -> Arc<CheckedPack> {
    const EXAMPLES: &str =
        "shrines fish-huts castles minsters king-and-robber abbot mayor robbers-son old-rules sheds plague";
    static RULES: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/docs/examples/rules");
    let mut files = crate::world::Memory::default();
    for file in RULES.dirs().flat_map(include_dir::Dir::files) {
        files.insert(file.path(), file.contents());
    }
    let names = [opening, "family-feud", "watchtowers", "traders-and-builders"].into_iter().chain(EXAMPLES.split(' '));
    let text =
        format!("[pack]\nid = 'all'\nrequires = {:?}\n[rules.figures]\nfollower = 12\nbig = 1", Vec::from_iter(names));
    let pack = Loader::default().load_among(text.as_bytes(), files);
    assert!(pack.is_sound);
    pack
}
