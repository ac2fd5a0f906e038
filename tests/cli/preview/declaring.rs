//! The editor's forms for a terrain and a mark.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{desk, text};
use crate::harness::Folder;

const FOREST: &str = r#"[pack]
id = "wood"

# What is new

# Dark.
[marks.Mushroom]
on = "forest"
icon = "cap.svg"

[terrains.forest]
like = "city"   # As ever.

[[rules.score]]
feature = "forest"
when = "completed"
per = { space = 2, mushroom = 3 }   # Too many?

[[rules.score]]
feature = "forest"
with = "mushroom"
per = { space = 1 }

[[tile]]
id = "glade"
edges = "forest F F F"
segments = [{ kind = "forest", joins = ["N"] }]
"#;

fn wood(text: &str) -> Folder {
    let icon = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z"/></svg>"#;
    Folder::with("pack.toml", text).and("cap.svg", icon)
}

fn inventions(editor: &Editor) -> Value {
    editor.state()["palette"]["inventions"].take()
}

fn carry_out(editor: &Editor, verb: &str, invention: &Value) -> Value {
    editor.edit(&json!({ "do": verb, "invention": invention }))
}

#[test]
fn the_form_gives_back_what_was_declared_and_deleting_that_leaves_no_trace() {
    let original = desk("").replace("[\"base\"]", "[\"cathars\"]");
    let folder = Folder::with("pack.toml", &original);
    let editor = Editor::of(&folder);
    let declared = json!([
        { "id": "canal", "sort": { "is": "terrain", "like": "river", "texture": "waves" }, "color": "#4f9c9a",
          "points": { "completed": 3, "at_the_end": 0 } },
        { "id": "ox", "sort": { "is": "mark", "on": "farm", "look": "cow" }, "color": null,
          "points": { "completed": 0, "at_the_end": 2 } },
    ]);
    for (verb, left) in [("declare", &declared), ("redeclare", &declared), ("undeclare", &json!([]))] {
        for invention in declared.as_array().unwrap() {
            assert_eq!(carry_out(&editor, verb, invention)["is"], "state", "{verb}");
        }
        assert_eq!(inventions(&editor), *left, "{verb}");
        folder.ok(&["check"]);
    }
    assert_eq!(folder.text("pack.toml"), original);
}

#[test]
fn a_change_touches_only_the_values_that_differ() {
    let folder = wood(FOREST);
    let editor = Editor::of(&folder);
    let [mut forest, mut mushroom] = [0, 1].map(|index| inventions(&editor)[index].take());
    assert_eq!(forest["points"], json!({ "completed": 2, "at_the_end": 0 }));
    mushroom["points"]["completed"] = 0.into();
    carry_out(&editor, "redeclare", &mushroom);
    let expected = FOREST.replace("mushroom = 3", "mushroom = 0");
    assert_eq!(folder.text("pack.toml"), expected);

    mushroom["sort"]["look"] = "gem".into();
    carry_out(&editor, "redeclare", &mushroom);
    forest["points"] = json!({ "completed": 4, "at_the_end": 1 });
    carry_out(&editor, "redeclare", &forest);
    let rule = "[[rules.score]]\nfeature = \"forest\"\nwhen = \"incomplete\"\nper = { space = 1 }\n\n[[tile]]";
    let expected = expected.replace("icon = \"cap.svg\"", "look = \"gem\"").replace("space = 2", "space = 4");
    assert_eq!(folder.text("pack.toml"), expected.replace("[[tile]]", rule));
}

#[test]
fn points_that_the_form_cannot_say_are_left_to_the_text() {
    let folder = wood(&FOREST.replace("when = \"completed\"\n", ""));
    assert_eq!(inventions(&Editor::of(&folder))[0]["points"], Value::Null);

    let shared = FOREST.replace("\"forest\"\nwhen", "[\"forest\", \"city\"]\nwhen").replace(", mushroom = 3", "");
    let folder = wood(&shared);
    let editor = Editor::of(&folder);
    let mut forest = inventions(&editor)[0].take();
    forest["points"]["completed"] = 5.into();
    assert!(text(&carry_out(&editor, "redeclare", &forest)["refusal"]["reason"]).starts_with("its rule is shared"));
    assert_eq!(folder.text("pack.toml"), shared);
}

#[test]
fn what_is_in_use_is_not_deleted_and_a_heading_outlives_the_rest() {
    let original = FOREST.replace("with = \"mushroom\"\n", "when = \"incomplete\"\n");
    let folder = wood(&original);
    let editor = Editor::of(&folder);
    let [forest, mushroom] = [0, 1].map(|index| inventions(&editor)[index].take());
    let reason = || text(&carry_out(&editor, "undeclare", &forest)["refusal"]["reason"]).to_owned();
    assert_eq!(reason(), "it is on the tile `glade`: take it off first");
    editor.edit(&json!({ "do": "delete", "tile": "glade" }));
    assert_eq!(reason(), "the mark `mushroom` goes on it: delete that first");

    carry_out(&editor, "undeclare", &mushroom);
    assert!(folder.text("pack.toml").contains("per = { space = 2 }   # Too many?"));
    carry_out(&editor, "undeclare", &forest);
    assert_eq!(folder.text("pack.toml"), "[pack]\nid = \"wood\"\n\n# What is new\n");
}
