//! The elements that belong to a set or an expansion. The game finds most of them at any depth.

use roxmltree::Node;

use super::parse;
use crate::diag::{Code, Diagnostic, FileId};
use crate::interop::xml::Element;

/// What the game looks for in all of a file.
const DEFINITIONS: [&str; 4] = ["tile", "tile-set", "expansion", "modifier"];
pub(super) const IN_A_SET: [&str; 3] = ["ref", "remove", "requires"];
pub(super) const IN_AN_EXPANSION: [&str; 10] =
    ["title", "ref", "implies", "enforces", "icon", "description", "link", "group", "maxSets", "minimumVersionForAI"];
/// What it finds only directly in an expansion.
const NEVER_WRAPPED: [&str; 3] = ["description", "link", "group"];

/// A set or an expansion with its members as its children, whatever wraps them. Definitions are left out.
pub(super) fn gather(file: FileId, owner: Node<'_, '_>, diagnostics: &mut Vec<Diagnostic>) -> Element {
    let mut element = parse::element(file, owner, 0);
    let known: &[&str] = if element.is("expansion") { &IN_AN_EXPANSION } else { &IN_A_SET };
    let is_read = |node: Node<'_, '_>| [known, &DEFINITIONS].iter().any(|list| list.contains(&node.tag_name().name()));
    let mut waiting: Vec<Node<'_, '_>> = owner.children().rev().collect();
    while let Some(node) = waiting.pop() {
        if !node.is_element() {
            continue;
        }
        let (name, is_wrapped) = (node.tag_name().name(), node.parent() != Some(owner));
        let misplaced = |message: String, help: String| {
            Diagnostic::new(Code::IgnoredKey, parse::element(file, node, 0).name.span, message).help(help)
        };
        let outer = &element.name.value;
        if name == outer || name == "expansion" {
            let message = format!("the game takes what this `<{name}>` holds for the `<{outer}>` around it as well");
            diagnostics.push(misplaced(message, format!("move it after `</{outer}>`")));
        } else if is_wrapped && known.contains(&name) && NEVER_WRAPPED.contains(&name) {
            let message = format!("the game does not read `<{name}>` inside another element");
            diagnostics.push(misplaced(message, format!("put it directly in the `<{outer}>`")));
        } else if !is_read(node)
            && node.first_element_child().is_some()
            && (is_wrapped || node.descendants().any(is_read))
        {
            waiting.extend(node.children().rev());
        } else if !DEFINITIONS.contains(&name) {
            element.children.push(parse::element(file, node, 0));
        }
    }
    element
}
