//! Putting things into English sentences.

use std::fmt::Display;

fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// "a, b and c".
pub(crate) fn and<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "and")
}

/// "a, b or c".
pub(crate) fn or<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "or")
}

/// "`a`, `b` or `c`", cut short where a pack declares very many.
pub(crate) fn choices<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 24;
    let mut shown: Vec<String> = items.into_iter().take(MOST + 1).map(|item| format!("`{item}`")).collect();
    if let Some(last) = shown.get_mut(MOST) {
        *last = "another".into();
    }
    or(shown)
}

/// The plural of an English noun, or of the last word of a name such as `pig-herd`.
pub(crate) fn plural(noun: &str) -> String {
    #[rustfmt::skip]
    const IRREGULAR: [(&str, &str); 14] = [
        ("child", "children"), ("deer", "deer"), ("dwarf", "dwarves"), ("elf", "elves"), ("fish", "fish"),
        ("goose", "geese"), ("half", "halves"), ("leaf", "leaves"), ("man", "men"), ("mouse", "mice"),
        ("ox", "oxen"), ("sheep", "sheep"), ("thief", "thieves"), ("wolf", "wolves"),
    ];
    /// Where the Latin letters end.
    const LAST_LATIN: char = '\u{24f}';
    let word = noun.rsplit([' ', '-', '_']).next().unwrap_or(noun);
    if let Some((_, several)) = IRREGULAR.iter().find(|(one, _)| *one == word) {
        return format!("{}{several}", &noun[..noun.len() - word.len()]);
    }
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["ss", "us", "x", "z", "sh", "ch"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        // `bushes` is a plural already, and a word in another script takes no English ending.
        _ if noun.ends_with(|last| last == 's' || last > LAST_LATIN) => noun.to_owned(),
        _ => format!("{noun}s"),
    }
}

/// A number with so many decimals, and with `plus` before it if it is positive. What rounds to zero has no sign.
pub(crate) fn decimal(number: f64, decimals: usize, plus: &str) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    if digits.trim_matches(['0', '.']).is_empty() {
        return digits;
    }
    format!("{}{digits}", if number < 0.0 { "-" } else { plus })
}

/// "1 farm", "2 farms".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// Text with its first letter as a capital.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| format!("{}{}", first.to_uppercase(), letters.as_str())).unwrap_or_default()
}

/// "a road", "an inn".
pub(crate) fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Indented lines of at most `width` columns. Ids hold hyphens, so lines break only at spaces.
pub(crate) fn wrap(text: &str, width: usize, indent: &str) -> String {
    let options = textwrap::Options::new(width)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::fill(text, options) + "\n"
}

/// What the badge of a kind says.
pub(crate) fn initials(name: &str) -> String {
    let firsts = name.split(['-', '_', '.', '+']).filter_map(|word| word.chars().next());
    firsts.take(3).flat_map(char::to_uppercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_follow_english_spelling() {
        let nouns = ["fox", "city", "abbey", "marsh", "fortress", "bushes", "black-sheep", "grey wolf", "inn", "宝"];
        let plurals = "foxes, cities, abbeys, marshes, fortresses, bushes, black-sheep, grey wolves, inns, 宝";
        assert_eq!(nouns.map(plural).join(", "), plurals);
    }

    #[test]
    fn zero_has_no_sign() {
        let numbers = [-0.004, -0.0, 0.004, -0.006, 10.0];
        assert_eq!(numbers.map(|number| decimal(number, 2, "+")), ["0.00", "0.00", "0.00", "-0.01", "+10.00"]);
    }
}
