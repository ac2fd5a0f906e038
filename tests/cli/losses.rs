//! What every export to an engine says of the packs that are required.

use crate::harness::*;

#[test]
fn only_the_bundled_base_game_goes_unmentioned() {
    let required = |id: &str| {
        let keys = "[[rules.score]]\nfeature = \"river\"\nper = { space = 1 }";
        pack_with(keys, "start = true\nedges = \"FFFF\"").replace("\"test\"", &format!("\"{id}\""))
    };
    let requiring = |names: &str| pack_with(&format!("requires = [{names}]"), "edges = \"FFFF\"");
    for engine in ["jcloisterzone", "tts", "tiled"] {
        let said = |folder: Folder| folder.ok(&["export", "pack.toml", "--to", engine, "--size", "16"]).err;
        for id in ["river", "base"] {
            let said = said(Folder::with("pack.toml", requiring("\"./other.toml\"")).and("other.toml", required(id)));
            for lost in [format!("the tiles of `{id}`"), format!("the `[rules]` of `{id}`")] {
                assert!(said.contains(&lost), "{engine}: {said}");
            }
        }
        assert!(!said(Folder::with("pack.toml", requiring("\"base\""))).contains("warning"), "{engine}");
    }
}
