//! Comparing a picture with the one that the repository keeps.

use std::path::Path;

/// `kept` is a path from the top of the repository.
/// Set `UPDATE_REFERENCES=1` to replace the kept pictures, and look at them before committing.
pub fn assert_looks_like(drawn: &Path, kept: &str) {
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join(kept);
    if std::env::var_os("UPDATE_REFERENCES").is_some() {
        std::fs::copy(drawn, &reference).unwrap();
    }
    let [drawn, wanted] = [drawn, &reference].map(|path| image::open(path).expect(kept).into_rgba8());
    assert_eq!(drawn.dimensions(), wanted.dimensions(), "{kept}");
    let differing = drawn.iter().zip(wanted.iter()).filter(|(a, b)| a.abs_diff(**b) > 24).count();
    assert!(differing < drawn.len() / 200, "{kept}: {differing} values differ");
}
