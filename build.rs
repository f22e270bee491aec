//! Generates the C headers into `OUT_DIR`. `tests/header.rs` holds those in `include` to them.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The `cc` crate needs it to find the compiler from inside a test.
    println!("cargo::rustc-env=TARGET={}", std::env::var("TARGET")?);
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(any(feature = "capi", feature = "template"))]
    generate_headers()?;
    Ok(())
}

/// `gofish.h` repeats `gofish_api.h` under the same guard, so that either works alone or beside the other.
#[cfg(any(feature = "capi", feature = "template"))]
fn generate_headers() -> Result<(), Box<dyn std::error::Error>> {
    use std::{fs, path::PathBuf};

    println!("cargo::rerun-if-changed=src/ffi");
    // Only `ffi` is parsed: cbindgen would turn the engine's constants into macros.
    let generate = |module: &str, guard: &str| -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let mut config = cbindgen::Config::from_file("src/ffi/cbindgen.toml")?;
        config.header =
            Some(fs::read_to_string(format!("src/ffi/{module}/banner.h"))?.trim_end().to_owned());
        config.include_guard = Some(guard.to_owned());
        let mut header = Vec::new();
        cbindgen::Builder::new()
            .with_config(config)
            .with_src(format!("src/ffi/{module}/mod.rs"))
            .generate()?
            .write(&mut header);
        Ok(header)
    };
    // GOFISH_H is the guard of a student's own gofish.h.
    let (template, api) =
        (generate("template", "LIBGOFISH_H")?, generate("api", "LIBGOFISH_API_H")?);
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    fs::write(folder.join("gofish.h"), [&template[..], b"\n", &api].concat())?;
    Ok(fs::write(folder.join("gofish_api.h"), api)?)
}
