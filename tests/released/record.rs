//! Writes down the answers of a new release.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::compare::placeholder;
use crate::release::Release;

/// Keys that hold wording, advice, geometry or an arbitrary choice, such as the space `at` which a feature is listed.
const LOOSE_KEYS: [&str; 13] = [
    "message",
    "help",
    "labels",
    "fix",
    "column",
    "end_line",
    "end_column",
    "reason",
    "outline",
    "spans",
    "point",
    "wagon-move",
    "at",
];

pub fn record(release: &Release) {
    let mut answers = BTreeMap::new();
    for (case, outcome) in release.run() {
        let mut answer = outcome.unwrap_or_else(|fault| panic!("`{}`: {fault}", case.run));
        let Some(name) = case.answer else { continue };
        loosen(&mut answer, &case.loose);
        answers.entry(name).or_insert(answer);
    }
    // This fails if the folder exists.
    fs::create_dir(release.answers()).unwrap();
    for (name, answer) in answers {
        fs::write(release.answers().join(format!("{name}.json")), lines(&answer)).unwrap();
    }
}

fn loosen(value: &mut Value, further_keys: &[String]) {
    for item in value.as_array_mut().into_iter().flatten() {
        loosen(item, further_keys);
    }
    for (key, inner) in value.as_object_mut().into_iter().flatten() {
        // A theme's `outline` is a colour or a width, and no geometry.
        let is_theme_value = key == "outline" && !inner.is_array();
        if (LOOSE_KEYS.contains(&key.as_str()) && !is_theme_value) || further_keys.contains(key) {
            *inner = placeholder(inner);
        } else {
            loosen(inner, further_keys);
        }
    }
}

/// One line for each tile, turn or finding: a third of the size of indented JSON.
fn lines(answer: &Value) -> String {
    let mut entries = Vec::new();
    for (key, value) in answer.as_object().unwrap() {
        let key = Value::from(key.as_str());
        if let Some(items) = value.as_array().filter(|items| items.iter().any(Value::is_object)) {
            let items: Vec<String> = items.iter().map(Value::to_string).collect();
            entries.push(format!("{key}: [\n    {}\n  ]", items.join(",\n    ")));
        } else {
            entries.push(format!("{key}: {value}"));
        }
    }
    format!("{{\n  {}\n}}\n", entries.join(",\n  "))
}
