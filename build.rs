//! The stock themes are embedded by a macro, which Cargo does not watch.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
