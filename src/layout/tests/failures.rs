//! What is said of a tile that has no picture.

use super::{STRAIGHT, design};
use crate::diag::{Code, Diagnostic};
use crate::layout::{Widths, lay_out};
use crate::testing::generate;

fn labelled<'a>(text: &'a str, diagnostic: &Diagnostic) -> Vec<&'a str> {
    let mut labelled: Vec<&str> = diagnostic.labels.iter().map(|label| &text[label.span.range()]).collect();
    labelled.sort();
    labelled
}

#[test]
fn a_hint_that_fails_names_what_is_in_its_way_and_no_bystander() {
    let cases = [
        (r#"{ id = "house", at = [0.5, 0.0] }"#, ["the house", "the rim"]),
        (r#"{ id = "house", at = [0.3, 0.25] }, { id = "garden", at = [0.35, 0.25] }"#, ["the house", "the garden"]),
    ];
    for (sites, culprits) in cases {
        let text = generate::pack_with(&format!("{STRAIGHT}sites = [{{ id = \"tower\", in = \"SL\" }}, {sites}]"));
        let report = crate::check_bytes(text.as_bytes());
        let [failure] = &report.diagnostics[..] else { panic!("{report}") };
        assert_eq!(failure.code, Code::ImpossibleHint);
        assert!(culprits.iter().all(|culprit| failure.message.contains(culprit)), "{report}");
        assert!(!failure.message.contains("tower") && !failure.message.contains("road"), "{report}");
        assert!(labelled(&text, failure).iter().any(|text| text.contains("house")), "{report}");
    }
}

#[test]
fn sixteen_inner_cities_are_given_up_after_a_few_attempts_and_named() {
    let cities: Vec<String> =
        (0..16).map(|city| format!("{{ kind = \"city\", id = \"k{city}\", joins = [] }}")).collect();
    let keys = format!("edges = \"FFFF\"\nsegments = [{}]", cities.join(", "));
    let design = design(&keys);
    let impasse = crate::layout::attempts::best_attempt(&design, Widths::default()).unwrap_err();
    assert!(impasse.flaws.len() < 8, "{:?}", impasse.flaws);

    let failure = impasse.diagnostic(&design.tile);
    assert_eq!((failure.code, failure.span), (Code::NoLayout, design.tile.id.span));
    assert!(failure.message.ends_with("more are in each other's way"), "{}", failure.message);
    let text = generate::pack_with(&keys);
    let labelled = labelled(&text, &failure);
    assert!(labelled.len() == 4 && labelled.iter().all(|text| text.contains("city")), "{labelled:?}");
}

#[test]
fn a_remembered_failure_points_at_the_tile_that_asks() {
    let keys = format!("{STRAIGHT}sites = [{{ id = \"lake\" }}]");
    for above in ["", "name = \"Further down\"\n"] {
        let mut design = design(&format!("{above}{keys}"));
        let span = design.tile.sites[0].span;
        design.tile.sites[0].size = Some(crate::diag::Spanned::new(3.0, span));
        assert_eq!(lay_out(&design, Widths::default()).unwrap_err().span, span);
    }
}
