//! The package's shape is fixed: a C library, with a generated header and C unit tests.

use std::{collections::BTreeSet, process::Command};

use serde_json::{Value, json};

use crate::common::{in_repo, stdout_of};

fn cargo(arguments: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    stdout_of(cargo.current_dir(in_repo("")).args(arguments.split(' ')).arg("--offline"), b"")
}

/// The crates that a build with these options compiles.
fn crates_of(options: &str) -> BTreeSet<String> {
    let tree = cargo(&format!("tree --prefix=none --edges=normal,build {options}"));
    tree.lines().filter_map(|line| Some(line.split_once(' ')?.0.to_owned())).collect()
}

#[test]
fn cargo_builds_both_c_libraries_with_a_build_script() {
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --no-deps --format-version=1")).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let root = packages.iter().find(|package| package["name"] == "gofish").unwrap();
    let kinds =
        Vec::from_iter(root["targets"].as_array().unwrap().iter().map(|target| &target["kind"]));
    for kind in [json!(["rlib", "cdylib", "staticlib"]), json!(["custom-build"])] {
        assert!(kinds.contains(&&kind), "{kind} in {kinds:?}");
    }
    assert_eq!(metadata["workspace_default_members"], json!([root["id"]]));
    for feature in ["capi", "template", "headers"] {
        assert!(root["features"]["default"].as_array().unwrap().contains(&json!(feature)));
    }
}

#[test]
fn the_default_build_has_cbindgen_and_the_bare_engine_does_not() {
    let (whole, bare) = (crates_of("--package=gofish"), crates_of("--no-default-features"));
    assert!(["cbindgen", "libc", "rand"].iter().all(|name| whole.contains(*name)), "{whole:?}");
    assert!(bare.contains("rand") && !bare.contains("cbindgen"), "{bare:?}");
}

#[test]
fn the_c_unit_tests_follow_cc_and_cflags() {
    let name = "linking::the_c_unit_tests_pass_on_both_libraries";
    for (variable, value) in [("CC", "no-such-compiler"), ("CFLAGS", "-fno-such-option")] {
        let mut test = Command::new(std::env::current_exe().unwrap());
        let output = test.args(["--exact", name]).env(variable, value).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(!output.status.success() && said.contains(value), "{variable}: {said}");
    }
}
