//! From bytes to printed diagnostics, nothing may panic or hang.
//!
//! Run `fuzz/seed.sh`, and then `cargo fuzz run -s none check -- -max_len=2048 -timeout=10`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let report = tilewright::check_bytes(bytes);
    assert_eq!(report.to_string().lines().count(), report.findings().len());
});
