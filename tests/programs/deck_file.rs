//! `gofish --deck`.

use std::process::Command;

use gofish::{Deck, classic::read_deck_file, seeded_rng};

use crate::common::{every_rank, games::cards, refusal_of, stdout_of};

fn read(bytes: &[u8]) -> Result<Deck, String> {
    read_deck_file(bytes, &mut seeded_rng(0)).map_err(|error| error.to_string())
}

#[test]
fn a_deck_reads_as_people_save_it() {
    let utf16: Vec<u8> = "\u{feff}5S\r\n10H jc".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "5S 10H JC",
        "5s,th, jc,\n",
        "\u{feff}5S\r\n\r\n10h\rJC",
        "\"5S\";\"10H\"\tJC",
        "5♠ 10♥\u{fe0f}\u{a0}J♣",
    ];
    for bytes in texts.iter().map(|text| text.as_bytes()).chain([&utf16[..]]) {
        assert_eq!(read(bytes).unwrap().cards()[..3], cards("5S 10H JC"));
    }
}

#[test]
fn a_file_that_names_no_card_is_refused() {
    for bytes in [&b""[..], b" \r\n", b"\xEF\xBB\xBF", b"\xFF\xFE", b",,;\"\"\n"] {
        assert!(read(bytes).unwrap_err().starts_with("it has no cards in it"), "{bytes:?}");
    }
}

#[test]
fn an_error_names_the_card_and_its_line() {
    let error = |text: &str| read(text.as_bytes()).unwrap_err();
    assert_eq!(error("5S\r\n10H\r\n\r\nth"), "line 4: duplicate card 10H, first listed on line 2");
    assert!(error("5S\n2C 11H").starts_with("line 2: unknown card \"11H\": a card is "));
    assert!(error("\x1b[2J").starts_with("line 1: unknown card \"\\u{1b}[2J\""));
    assert_eq!(error(&" ".repeat(65537)), "a deck file may have at most 64 KiB");
}

#[test]
fn only_the_first_game_is_stacked() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "5s 3h jc 9d 9h as 10c").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gofish"));
    let games =
        stdout_of(command.args(["--seed", "1", "--deck"]).arg(file.path()), &every_rank("y", 100));
    let opening = "Shuffling deck...\n\nPlayer 1's Hand - 5S 3H JC 9D 9H AS 10C\n";
    assert!(games.starts_with(opening) && games.matches("Shuffling").count() > 1);
    assert_eq!(games.matches(opening).count(), 1);
}

#[test]
fn a_bad_file_stops_the_program_before_it_deals() {
    for (path, cause) in
        [("no-such-deck", "No such file"), ("/dev/zero", "at most 64 KiB"), ("/", "directory")]
    {
        let message =
            refusal_of(Command::new(env!("CARGO_BIN_EXE_gofish")).args(["--deck", path]), 1);
        assert!(message.contains(path) && message.contains(cause), "{message}");
    }
}
