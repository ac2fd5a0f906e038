//! The built-in languages agree with each other and with the source.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Spacing, TokenStream, TokenTree};

use super::pattern::variables;
use super::*;

fn language(code: &str) -> Language {
    Language::new(code.parse().unwrap(), &LanguageCode::default())
}

/// Notes each `phrase!` with the variables that it gives, and each other text.
fn scan(tokens: TokenStream, calls: &mut Vec<(String, BTreeSet<String>)>, texts: &mut BTreeSet<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let unquoted = |token: &TokenTree| token.to_string().trim_matches('"').to_owned();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            texts.insert(unquoted(token));
            continue;
        };
        if index >= 2 && tokens[index - 2].to_string() == "phrase" && tokens[index - 1].to_string() == "!" {
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            let name = |three: &[TokenTree]| match three {
                [comma, name, TokenTree::Punct(equals)] if comma.to_string() == "," => {
                    (equals.as_char() == '=' && equals.spacing() == Spacing::Alone).then(|| name.to_string())
                }
                _ => None,
            };
            calls.push((unquoted(&inner[0]), inner.windows(3).filter_map(name).collect()));
        }
        scan(group.stream(), calls, texts);
    }
}

#[test]
fn the_source_uses_each_english_phrase_with_its_variables_and_no_other() {
    let (mut calls, mut texts) = (Vec::new(), BTreeSet::new());
    for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            scan(std::fs::read_to_string(path).unwrap().parse().unwrap(), &mut calls, &mut texts);
        }
    }
    let english = &Translation::english().phrases;
    assert!(calls.len() > 100);
    for (id, given) in calls {
        assert_eq!(english.get(&id).map(|pattern| variables(pattern)), Some(Ok(given)), "{id}");
    }
    assert_eq!(Vec::from_iter(english.keys().filter(|id| !texts.contains(*id))), Vec::<&String>::new());
}

#[test]
fn each_built_in_language_has_every_phrase_and_word() {
    fn keys<T>(map: &BTreeMap<String, T>) -> Vec<&String> {
        map.keys().collect()
    }
    let english = Translation::english();
    for code in LanguageCode::built_in() {
        let translation = Translation::built_in(&code).unwrap();
        assert_eq!(keys(&translation.phrases), keys(&english.phrases), "{code}");
        assert_eq!(keys(&translation.words), keys(&english.words), "{code}");
        for (id, pattern) in &translation.phrases {
            assert_eq!(check_pattern(pattern, &english.phrases[id]), Ok(()), "{id} in {code}");
        }
        assert!(code.is_english() || translation.words.values().all(|word| word.plural.is_some()), "{code}");
    }
}

#[test]
fn plurals_follow_each_language() {
    let cities = |code| [0, 1, 2, 5, 22].map(|number| language(code).say(&Phrase::counted(number, "city"))).join(", ");
    assert_eq!(cities("en"), "0 cities, 1 city, 2 cities, 5 cities, 22 cities");
    assert_eq!(cities("de-AT"), "0 Städte, 1 Stadt, 2 Städte, 5 Städte, 22 Städte");
    assert_eq!(cities("cs"), "0 měst, 1 město, 2 města, 5 měst, 22 měst");
}

#[test]
fn a_pattern_is_refused_for_what_would_not_print() {
    let fault = |pattern: &str| check_pattern(pattern, "{ $n } tiles").unwrap_err();
    assert!(fault("{ $m }").contains("no variable `$m`"));
    assert!(fault("{ $n ->\n[one] { n }\n*[other] x\n}").contains("`n` is no variable"));
    assert!(fault("{ NUMBER($n) }").contains("only functions"));
    assert!(fault("{ $n").contains("not a Fluent pattern"));
    assert!(fault(&"{".repeat(100_000)).contains("not a Fluent pattern"));
    assert!(fault("x\n.y = z").contains("full stop"));
}
