//! Code that anyone can have, by its digest. The grader goes to students, so it must not hold the code itself.

/// The starter, and each version of the tests' solutions. A digest stays here when its code changes.
const PUBLISHED: &[(&str, &str)] = &[
    ("c5b8bdb9cb0b57b3d727f326613f1a8b7792940b79c29fb972c062c427fb3658", STARTER),
    ("f0c72aa683f00e0de0d5d47eda514d4b7b2c8ad426f1fd30e7ae7d1dba8c3ed3", SOLUTION),
    ("c8884d66b38447f826e770f904278230dce4436a2179ee6fba10be34f6231357", SOLUTION),
    ("c25e5cb041982ff45bb2a473d40b3451834d8429e8211d892425b7febe053acd", SOLUTION),
    ("e5cadd67de381b32c9641138e7077e3337a374b17899b0b81df772bd57ec34d3", SOLUTION),
    ("48d714dcc4bd72d218ca065236c6444ab7e3410081849fda139d482bf6d62e90", SOLUTION),
    ("1e9515590c97eafc4e1520402a4518177054bbdeccb3faf774884c2ae4196e0c", SOLUTION),
];
const STARTER: &str = "the starter, with nothing written";
const SOLUTION: &str = "a solution that is in gofish's public source code";

pub fn name_of(digest: &str) -> Option<&'static str> {
    PUBLISHED.iter().find(|(known, _)| *known == digest).map(|&(_, name)| name)
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;
    use crate::observe::submission::digest_of_code;

    #[test]
    fn todays_starter_and_solutions_are_known() {
        for (folder, name) in [
            ("src/handouts/starter/files", STARTER),
            ("tests/fixtures/solution", SOLUTION),
            ("tests/fixtures/altered", SOLUTION),
            ("tests/fixtures/plain", SOLUTION),
        ] {
            let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
            let sources = files
                .map(|file| file.unwrap().path())
                .filter(|file| file.extension().is_some_and(|end| end == "c"));
            let digest = digest_of_code(sources.map(|file| fs::read(file).unwrap())).unwrap();
            assert_eq!(name_of(&digest), Some(name), "add {digest} for {folder}");
        }
    }
}
