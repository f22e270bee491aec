//! Writes the C headers into `OUT_DIR`. `tests/header.rs` holds those in `include` to them.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // The tests compile C with `cc`, which must be told the system that it builds for.
    for name in ["HOST", "TARGET"] {
        println!("cargo::rustc-env=BUILD_{name}={}", std::env::var(name)?);
    }
    #[cfg(feature = "headers")]
    headers::write()?;
    Ok(())
}

#[cfg(feature = "headers")]
mod headers {
    use std::{env, error::Error, fs, path::Path};

    pub fn write() -> Result<(), Box<dyn Error>> {
        println!("cargo::rerun-if-changed=src/ffi");
        // GOFISH_H is the guard of a student's own gofish.h.
        let template = generate("template", "LIBGOFISH_H")?;
        let api = generate("api", "LIBGOFISH_API_H")?;
        let folder = env::var("OUT_DIR")?;
        // gofish.h repeats gofish_api.h under the same guard, so that either works alone or beside the other.
        fs::write(Path::new(&folder).join("gofish.h"), format!("{template}\n{api}"))?;
        Ok(fs::write(Path::new(&folder).join("gofish_api.h"), api)?)
    }

    /// Only one module of `src/ffi` is parsed: cbindgen would turn the engine's constants into macros.
    fn generate(module: &str, guard: &str) -> Result<String, Box<dyn Error>> {
        let folder = Path::new("src/ffi").join(module);
        let mut config = cbindgen::Config::from_file("src/ffi/cbindgen.toml")?;
        config.header = Some(fs::read_to_string(folder.join("banner.h"))?.trim_end().to_owned());
        config.include_guard = Some(guard.to_owned());
        config.after_includes = Some(fs::read_to_string(folder.join("macros.h"))?);
        let mut header = Vec::new();
        let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("mod.rs"));
        builder.generate()?.write(&mut header);
        let mut header = String::from_utf8(header)?;
        // cbindgen has no settings for a prefix on globals, nor for C89's comments and enums.
        header = header
            .replace("\nextern struct ", "\nextern GOFISH_DATA struct ")
            .replace(",\n};", "\n};");
        for comment in ["__cplusplus", "extern \"C\"", guard] {
            header = header.replace(&format!("// {comment}"), &format!("/* {comment} */"));
        }
        for name in ["VERSION", "VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH"] {
            header = header.replace(&format!("@{name}@"), &env::var(format!("CARGO_PKG_{name}"))?);
        }
        Ok(header)
    }
}
