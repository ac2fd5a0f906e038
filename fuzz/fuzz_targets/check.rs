//! From the bytes of a pack, board, XML file or SVG to printed diagnostics, nothing may panic or hang.
//!
//! Run `fuzz/seed.sh`, and then `cargo fuzz run -s none -O -a check -- -max_len=4096 -timeout=10`.

#![no_main]

#[path = "../../tests/support/exercise.rs"]
mod exercise;

use exercise::{Kind, exercise};

// The first byte says what the rest is.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        [b'p', rest @ ..] => exercise(Kind::Pack, rest),
        [b'b', rest @ ..] => exercise(Kind::Board, rest),
        [b'x', rest @ ..] => exercise(Kind::Xml, rest),
        [b's', rest @ ..] => exercise(Kind::Svg, rest),
        _ => None,
    };
});
