//! The files under `src/`, each with the names that it defines and the paths that it uses.

use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub struct Module {
    /// From the crate's root.
    pub path: Vec<String>,
    pub defines: Vec<String>,
    /// Those of our own begin with `crate`. A method is `.name`, and a macro `name!`.
    pub paths: Vec<Vec<String>>,
}

impl std::fmt::Display for Module {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.path.join("/"))
    }
}

/// Every file in a folder. Tests are left out, since they may use anything.
pub fn modules() -> Vec<Module> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = Vec::new();
    for entry in walkdir::WalkDir::new(&root).min_depth(2).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        let steps = file.strip_prefix(&root).unwrap().with_extension("");
        let path: Vec<String> =
            steps.iter().map(|step| step.to_str().unwrap().to_owned()).filter(|step| step != "mod").collect();
        if file.extension().is_some_and(|ending| ending == "rs") && !path.iter().any(|step| step == "tests") {
            let text = std::fs::read_to_string(&file).unwrap();
            modules.push(Module::new(path, text.split("#[cfg(test)]\nmod tests {").next().unwrap()));
        }
    }
    modules
}

impl Module {
    fn new(path: Vec<String>, text: &str) -> Self {
        let tokens: TokenStream = text.parse().unwrap();
        let top: Vec<String> = tokens.clone().into_iter().map(|token| token.to_string()).collect();
        let is_item = |word: &str| ["struct", "enum", "trait", "type", "fn", "const", "static"].contains(&word);
        let defines = top.windows(2).filter(|pair| is_item(&pair[0])).map(|pair| pair[1].clone()).collect();

        let mut paths = Vec::new();
        gather(tokens, &[], &mut paths);
        for used in &mut paths {
            let ups = used.iter().take_while(|step| *step == "super").count();
            if ups > 0 {
                *used = [&["crate".to_owned()], &path[..path.len() - ups], &used[ups..]].concat();
            }
        }
        // What is left of `pub(crate)`.
        paths.retain(|used| !used.is_empty() && used[..] != ["crate"]);
        Self { path, defines, paths }
    }
}

/// Finds each run of names with `::` between them. `prefix` stands before the braces that these tokens are in.
fn gather(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Vec<String>>) {
    let (mut path, mut marks) = (Vec::new(), String::new());
    for token in tokens {
        match token {
            TokenTree::Punct(mark) => {
                if let ('!', Some(name)) = (mark.as_char(), path.last()) {
                    paths.push(vec![format!("{name}!")]);
                }
                marks.push(mark.as_char());
                continue;
            }
            TokenTree::Ident(name) if marks == "::" => path.push(name.to_string()),
            TokenTree::Group(group) if marks == "::" && group.delimiter() == Delimiter::Brace => {
                gather(group.stream(), &std::mem::take(&mut path), paths);
            }
            other => {
                paths.push(std::mem::take(&mut path));
                match other {
                    TokenTree::Ident(name) if marks.ends_with('.') && !marks.ends_with("..") => {
                        path.push(format!(".{name}"))
                    }
                    TokenTree::Ident(name) => path = [prefix, &[name.to_string()]].concat(),
                    TokenTree::Group(group) => gather(group.stream(), &[], paths),
                    _ => {}
                }
            }
        }
        marks.clear();
    }
    paths.push(path);
}
