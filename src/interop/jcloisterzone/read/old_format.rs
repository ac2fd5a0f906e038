//! The format before JCloisterZone 5.7, which the game no longer reads.

use roxmltree::{Document, Node};

use super::parse;
use crate::diag::{Code, Diagnostic, FileId};

/// One error for a file in that format. A file that mixes the two has slips, which are reported one by one.
pub(super) fn check(file: FileId, document: &Document<'_>) -> Result<(), Diagnostic> {
    let is_in_pack = document.root_element().has_tag_name("pack");
    let features = || document.descendants().filter(|node| node.parent().is_some_and(|it| it.has_tag_name("tile")));
    let is_old = |node: &Node<'_, '_>| {
        ["farm", "cloister", "wagon-move"].contains(&node.tag_name().name())
            || (is_in_pack && node.has_attribute("pennant"))
    };
    let is_new = |node: Node<'_, '_>| ["field", "monastery"].contains(&node.tag_name().name());
    let Some(old) = features().find(is_old).filter(|_| !features().any(is_new)) else { return Ok(()) };
    let message = "this file is in the format before JCloisterZone 5.7, which neither the game nor Tilewright reads";
    Err(Diagnostic::new(Code::UnknownKey, parse::element(file, old, 0).name.span, message)
        .help("write `field` for `farm`, `monastery` for `cloister`, and pennants=\"1\" for pennant=\"yes\"")
        .help("remove each `<wagon-move>` element, and give the features that it links the same wagon-move=\"a\"")
        .help("put each tile's `count` in a `<tile-set>`, as <ref tile=\"...\" count=\"2\"/>"))
}
