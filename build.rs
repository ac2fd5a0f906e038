//! The bundled packs and the props are embedded, so a change to them must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=tiles");
    println!("cargo::rerun-if-changed=art");
}
