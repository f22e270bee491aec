//! Generates the C header into `OUT_DIR`. `tests/header.rs` holds `include/gofish.h` to it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The `cc` crate needs it to find the compiler from inside a test.
    println!("cargo::rustc-env=TARGET={}", std::env::var("TARGET")?);
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(any(feature = "capi", feature = "template"))]
    generate_header()?;
    Ok(())
}

#[cfg(any(feature = "capi", feature = "template"))]
fn generate_header() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    let header = std::path::Path::new(&std::env::var("OUT_DIR")?).join("gofish.h");
    // Only `ffi` is parsed: cbindgen would turn the engine's constants into macros.
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("src/ffi/cbindgen.toml")?)
        .with_src("src/ffi/mod.rs")
        .generate()?
        .write_to_file(header);
    Ok(())
}
