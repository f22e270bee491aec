//! The committed headers.

mod common;

use std::fs;

use common::{c, in_repo, stdout_of};

/// Only one module of `src/ffi` is parsed: cbindgen would turn the engine's constants into macros.
fn generate(module: &str, guard: &str) -> String {
    let folder = in_repo("src/ffi").join(module);
    let mut config = cbindgen::Config::from_file(in_repo("src/ffi/cbindgen.toml")).unwrap();
    config.header =
        Some(fs::read_to_string(folder.join("banner.h")).unwrap().trim_end().to_owned());
    config.include_guard = Some(guard.to_owned());
    config.after_includes = fs::read_to_string(folder.join("macros.h")).ok();
    let mut header = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("mod.rs"));
    builder.generate().unwrap().write(&mut header);
    // cbindgen has no setting for a prefix on globals.
    String::from_utf8(header).unwrap().replace("\nextern struct ", "\nextern GOFISH_DATA struct ")
}

#[test]
fn the_committed_headers_are_current() {
    // GOFISH_H is the guard of a student's own gofish.h.
    let (template, api) = (generate("template", "LIBGOFISH_H"), generate("api", "LIBGOFISH_API_H"));
    // gofish.h repeats gofish_api.h under the same guard, so that either works alone or beside the other.
    let whole = format!("{template}\n{api}");
    for (name, generated) in [("include/gofish.h", whole), ("include/gofish_api.h", api)] {
        let path = in_repo(name);
        if std::env::var_os("UPDATE_HEADER").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        let is_current = fs::read_to_string(path).unwrap() == generated;
        assert!(is_current, "{name} is stale; run: UPDATE_HEADER=1 cargo test --test header");
    }
}

#[test]
fn the_handle_api_comes_alone_or_with_the_template_in_either_order() {
    let uses = "int main(void) { return *gofish_strerror(GOFISH_OK) + (int)sizeof user; }";
    for before in [
        "#include <gofish_api.h>\nstruct card { int own; } user;\nstatic inline void search(void) {}",
        "#include <gofish_api.h>\n#include <gofish.h>",
        "#include <deck.h>\n#include <gofish_api.h>",
        "#include <card.h>",
    ] {
        let source = format!("{before}\n{uses}\n");
        stdout_of(
            c::compiler().args(["-Iinclude", "-fsyntax-only", "-xc", "-"]),
            source.as_bytes(),
        );
    }
}

#[test]
fn each_header_stands_alone_beside_a_students_own_guard() {
    for header in ["gofish.h", "card.h", "deck.h", "player.h"] {
        let source = format!(
            "#define GOFISH_H\n#include \"{header}\"\n#include \"{header}\"\n\
             int main(void) {{ free(user.card_list); return shuffle(); }}\n"
        );
        stdout_of(
            c::compiler().args(["-Iinclude", "-fsyntax-only", "-xc", "-"]),
            source.as_bytes(),
        );
    }
}
