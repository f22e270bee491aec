//! The page's committed declarations of these messages.

use std::{collections::BTreeMap, fs, path::Path};

use ts_rs::{Config, TS, TypeVisitor};

use super::{HeldPlace, Hello, PlaceNews, Reply, Request};
use crate::{catalogue::Catalogue, store::HighScore};

const BANNER: &str =
    "// Generated from the Rust types by: UPDATE_TYPES=1 cargo test -p gofish-web typescript\n";

/// Each type that can be reached, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration =
            format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_committed_types_are_current() {
    // Every number that is sent fits a JavaScript number.
    let mut found =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    found.visit::<Hello>();
    found.visit::<Request>();
    found.visit::<Reply<'static>>();
    found.visit::<HeldPlace>();
    found.visit::<PlaceNews>();
    found.visit::<Catalogue>();
    found.visit::<HighScore>();
    let declarations = format!("{BANNER}{}", String::from_iter(found.by_name.into_values()));
    let generated =
        String::from_iter(declarations.lines().map(|line| format!("{}\n", line.trim_end())));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("page/messages.d.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap() == generated;
    assert!(
        is_current,
        "messages.d.ts is stale; run: UPDATE_TYPES=1 cargo test -p gofish-web typescript"
    );
}
