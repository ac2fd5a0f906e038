//! The little of CSS that is needed to find declarations. usvg's own reader stops at the first that it does not know.

use std::borrow::Cow;

use roxmltree::Node;

/// What a `<style>` element or a `style` attribute holds.
pub(super) fn of<'a>(element: Node<'a, '_>) -> Option<Cow<'a, str>> {
    let css = if element.has_tag_name("style") { element.text() } else { element.attribute("style") }?;
    if !css.contains("/*") {
        return Some(css.into());
    }
    let mut parts = css.split("/*");
    let first = parts.next().unwrap_or_default();
    let after_comments = parts.map(|part| part.split_once("*/").map_or("", |(_, rest)| rest));
    Some([first].into_iter().chain(after_comments).collect::<String>().into())
}

/// Selectors and declarations, each with the sign that ends it.
pub(super) fn pieces(css: &str) -> impl Iterator<Item = &str> {
    css.split_inclusive([';', '{', '}'])
}

/// A piece's property and value, unless it is a selector.
pub(super) fn declaration(piece: &str) -> Option<(&str, &str)> {
    let (name, value) = piece.trim_end_matches([';', '}']).split_once(':').filter(|_| !piece.ends_with('{'))?;
    Some((name.trim(), value.trim().trim_end_matches("!important").trim_end()))
}

/// Replaces each call of a function, such as `var(`, by what `replace` makes of its arguments, if anything.
pub(super) fn replace_calls<'a>(
    text: &'a str,
    opening: &str,
    replace: impl Fn(&str) -> Option<String>,
) -> Cow<'a, str> {
    if !text.contains(opening) {
        return text.into();
    }
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(opening)
        && let Some(end) = closing_bracket(after)
    {
        replaced.push_str(before);
        replaced.push_str(&replace(&after[..end]).unwrap_or_else(|| format!("{opening}{}", &after[..=end])));
        rest = &after[end + 1..];
    }
    (replaced + rest).into()
}

fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => depth += 1,
            ')' if depth == 0 => return Some(at),
            ')' => depth -= 1,
            _ => {}
        }
    }
    None
}
