//! The page is compiled in, so a change to it must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
