//! A module's usual stack is 1 MB, and the program is tested with more.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 8 << 20);
    }
}
