//! The committed headers.

mod common;

use std::fs;

use common::{c, feed, in_repo, stdout_of};

#[test]
fn the_committed_headers_are_those_that_the_build_script_generates() {
    for (name, generated) in [
        ("include/gofish.h", include_str!(concat!(env!("OUT_DIR"), "/gofish.h"))),
        ("include/gofish_api.h", include_str!(concat!(env!("OUT_DIR"), "/gofish_api.h"))),
    ] {
        let path = in_repo(name);
        if std::env::var_os("UPDATE_HEADER").is_some() {
            fs::write(&path, generated).unwrap();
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

fn compiles(source: &str, flags: &[&str]) -> bool {
    let mut compiler = c::compiler();
    compiler.args(flags).args(["-Iinclude", "-c", "-o", "/dev/null", "-xc", "-"]);
    feed(&mut compiler, source.as_bytes()).status.success()
}

#[test]
fn the_headers_are_c89() {
    assert!(compiles("#include <deck.h>\nint main(void) { return shuffle(); }\n", &["-ansi"]));
}

#[test]
fn an_ignored_status_is_a_warning_only_for_a_program_that_asks() {
    let source =
        "#include <gofish_api.h>\nint main(void) { gofish_rules_check(NULL); return 0; }\n";
    assert!(compiles(source, &[]) && !compiles(source, &["-DGOFISH_CHECK_STATUS"]));
    let header = fs::read_to_string(in_repo("include/gofish_api.h")).unwrap();
    let marked = header.replace("GOFISH_MUST_USE\n", "GOFISH_MUST_USE ");
    assert!(!marked.contains("\nenum gofish_status gofish_"), "a function lacks #[must_use]");
}
