//! The committed header.

mod common;

use common::{c, in_repo, stdout_of};

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/gofish.h"));

#[test]
fn the_committed_header_is_current() {
    let path = in_repo("include/gofish.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, GENERATED).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == GENERATED,
        "include/gofish.h is stale; run: UPDATE_HEADER=1 cargo test --test header"
    );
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
