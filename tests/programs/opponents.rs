//! `gofish --opponent`.

use std::process::Command;

use crate::common::{every_rank, refusal_of, stdout_of};

#[test]
fn the_classic_game_takes_an_opponent() {
    let gofish = || Command::new(env!("CARGO_BIN_EXE_gofish"));
    let against = |extra: &[&str]| {
        stdout_of(gofish().args(["--seed", "3"]).args(extra), &every_rank("y", 40))
    };
    let default = against(&[]);
    assert_eq!(against(&["--opponent", "Random"]), default);
    for name in ["forgetful", "memory", "expert"] {
        let games = against(&["--opponent", name]);
        assert!(games != default && games.matches("Wins!").count() > 1);
    }
    assert!(
        refusal_of(gofish().args(["--opponent", "shark"]), 2)
            .contains("random, forgetful, memory, expert")
    );
}
