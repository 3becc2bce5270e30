//! The default theme is embedded by a macro, which can't tell Cargo about new and removed files.

#[expect(
    clippy::disallowed_macros,
    reason = "a build script speaks to Cargo on its standard output"
)]
fn main() {
    println!("cargo::rerun-if-changed=../../templates");
}
