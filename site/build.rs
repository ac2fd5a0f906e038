//! How the modules are linked.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The usual stack is 1 MB, and the program is tested with more.
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg-bins=--compress-relocations");
    }
}
