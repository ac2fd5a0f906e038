//! Whether an answer still says all that the recorded one did.

use serde_json::{Value, json};

/// The export's lists of what a pack may use. They hold the built-in kinds, of which there may be more later.
const GROWING_LISTS: [&str; 3] = [".terrains", ".site_kinds", ".marks"];

pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// What a recording holds where any value of that type will do, such as `"<string>"`.
pub fn placeholder(value: &Value) -> Value {
    format!("<{}>", type_name(value)).into()
}

pub struct Comparison<'a> {
    /// The release's codes, as keys.
    codes: &'a Value,
    differences: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub fn differences(recorded: &Value, given: &Value, codes: &'a Value) -> Vec<String> {
        let mut comparison = Self { codes, differences: Vec::new() };
        comparison.values("", recorded, given);
        comparison.differences
    }

    fn values(&mut self, path: &str, recorded: &Value, given: &Value) {
        match (recorded, given) {
            (Value::Object(recorded), Value::Object(given)) => {
                for (key, value) in recorded {
                    match given.get(key) {
                        Some(given) => self.values(&format!("{path}.{key}"), value, given),
                        None => self.differences.push(format!("{path}.{key} is gone")),
                    }
                }
            }
            (Value::Array(recorded), Value::Array(given)) => self.lists(path, recorded, given),
            _ if recorded == given || *recorded == placeholder(given) => {}
            _ => self.differences.push(format!("{path} was {recorded}, and is {given}")),
        }
    }

    fn lists(&mut self, path: &str, recorded: &[Value], given: &[Value]) {
        let given: Vec<&Value> = given.iter().filter(|item| !self.is_addition(path, recorded, item)).collect();
        if given.len() != recorded.len() {
            self.differences.push(format!("{path} had {} items, and has {}", recorded.len(), given.len()));
        }
        for (index, (recorded, given)) in recorded.iter().zip(given).enumerate() {
            let known = self.differences.len();
            self.values(&format!("{path}[{index}]"), recorded, given);
            // After a lost item every later one would differ too.
            if self.differences.len() > known {
                return;
            }
        }
    }

    fn is_addition(&self, path: &str, recorded: &[Value], item: &Value) -> bool {
        if path == ".diagnostics" {
            // A new error in a clean input still fails its case, by the exit status.
            return item["code"].as_str().is_some_and(|code| self.codes.get(code).is_none());
        }
        GROWING_LISTS.contains(&path) && recorded.iter().all(|old| old["id"] != item["id"])
    }
}

#[test]
fn additions_pass_and_changes_fail() {
    let codes = json!({ "old": "warning" });
    let recorded = json!({ "points": [3], "reason": "<string>", "marks": [{ "id": "inn" }], "diagnostics": [] });
    let passes_with = |key: &str, value: Value| {
        let mut given = recorded.clone();
        given[key] = value;
        Comparison::differences(&recorded, &given, &codes).is_empty()
    };
    assert!(passes_with("new", json!(1)));
    assert!(passes_with("reason", json!("reworded")));
    assert!(passes_with("marks", json!([{ "id": "gate" }, { "id": "inn" }])));
    assert!(passes_with("diagnostics", json!([{ "code": "new" }])));

    assert!(!passes_with("points", json!([4])));
    assert!(!passes_with("points", json!([3, 3])));
    assert!(!passes_with("reason", json!(null)));
    assert!(!passes_with("marks", json!([{ "id": "gate" }])));
    assert!(!passes_with("diagnostics", json!([{ "code": "old" }])));
    assert!(!Comparison::differences(&recorded, &json!({}), &codes).is_empty());
}
