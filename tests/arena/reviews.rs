//! `--keep`, and `gofish review`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use gofish::{RecordedGame, arena::keeping::seat_in, sim::AskKind};
use serde_json::Value;

use crate::{
    common::{refusal_of, stdout_of, terminal::Terminal},
    report, shell_bot, sim,
};

pub fn review(file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gofish"));
    command.arg("review").arg(file);
    command
}

/// The report, and the files that it kept.
fn keep(folder: &Path, players: &str, options: &str) -> (Value, Vec<PathBuf>) {
    let kept = folder.join("kept");
    let _ = fs::remove_dir_all(&kept);
    let results =
        report(folder, players, &format!("--seed 1 --move-time 60000 --keep kept {options}"));
    let mut files = Vec::from_iter(fs::read_dir(kept).unwrap().map(|file| file.unwrap().path()));
    files.sort();
    (results, files)
}

#[test]
fn the_first_games_that_a_player_lost_are_kept_on_any_number_of_threads() {
    let folder = shell_bot("echo $1");
    for players in ["random,memory", "sh bot.sh,memory"] {
        let (results, all) =
            keep(folder.path(), players, "--games 40 --keep-count 99 --keep-player Memory");
        assert_eq!(results["players"][0]["wins"], all.len());
        for file in all {
            let game = *RecordedGame::from_bytes(&fs::read(&file).unwrap()).unwrap().game();
            assert_ne!(game.winners().next(), seat_in(file.to_str().unwrap()));
        }
        let [one, three] = ["--threads 1", "--threads 3"]
            .map(|threads| keep(folder.path(), players, &format!("--games 60 {threads}")).1);
        assert_eq!((one.len(), &one), (10, &three));
    }
    let refusal = refusal_of(&mut sim(folder.path(), "", "--keep kept --keep-player nobody"), 1);
    assert!(refusal.contains("they are expert, random"), "{refusal}");
}

#[test]
fn a_review_judges_that_players_asks_as_text_and_on_the_screen() {
    let folder = shell_bot("exit");
    let (_, files) =
        keep(folder.path(), "random,expert", "--first-game 1 --games 1 --keep-which any");
    let text = stdout_of(&mut review(&files[0]), b"");
    assert!(text.contains(" book") && !text.contains("First book"), "{text}");
    for step in text.split("\n\n").filter(|step| step.starts_with("Ask ")) {
        assert_eq!(step.contains("\n  random ask"), step.contains("> The expert would"), "{step}");
        assert_eq!(step.contains("\n  random ask"), step.contains("playouts"), "{step}");
    }
    assert!(text.contains("> The expert would") && text.contains(" won, "), "{text}");

    let mut terminal = Terminal::start(review(&files[0]).args(["--ask", "3"]), 80, 24);
    terminal.wait_for("ask 3 of");
    terminal.press("\x1b[B");
    terminal.wait_for("The expert would");
    terminal.wait_for("playouts");
    terminal.press("q");
    assert!(terminal.finish().success());

    assert!(refusal_of(review(&files[0]).args(["--player", "3"]), 1).contains("has 2 players"));
    assert!(refusal_of(&mut review(&folder.path().join("bot.sh")), 1).contains("cannot review"));
    let (_, forfeited) = keep(folder.path(), "sh bot.sh,random", "--first-game 1 --games 1");
    assert!(
        stdout_of(&mut review(&forfeited[0]), b"")
            .ends_with("sh_bot_sh forfeited the game here, by a crash.\n")
    );
    let renamed = folder.path().join("renamed");
    fs::copy(&forfeited[0], &renamed).unwrap();
    assert!(stdout_of(&mut review(&renamed), b"").ends_with("saved with Player 2 to move.\n"));
}

#[test]
fn a_folder_of_games_is_summed_up_for_each_player_and_each_game_counts_once() {
    let folder = shell_bot("exit");
    let kept = folder.path().join("kept");
    let (_, files) = keep(folder.path(), "random,memory", "--games 6 --keep-which any");
    report(folder.path(), "memory,random", "--seed 1 --games 4 --keep kept --keep-which any");
    fs::write(kept.join("notes.txt"), "not a game").unwrap();
    let text = stdout_of(review(&kept).args(["--playouts", "64"]), b"");
    let (memory, random) = text.split_once("\nrandom: 6 games by classic rules").unwrap();
    assert!(memory.contains("memory: 4 games by classic rules, from memory-v-random-seed-1"));
    let asks_in = |table: &str, row: &str| -> u32 {
        table.split_once(row).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    assert_eq!(asks_in(memory, "passed up a sure hit"), 0);
    assert!(asks_in(random, "passed up a sure hit") > 10, "{text}");
    let by_kind = AskKind::ALL.iter().map(|kind| asks_in(random, kind.description()));
    assert_eq!(by_kind.sum::<u32>(), asks_in(random, "all of its asks"));
    let copy = folder.path().join(files[0].file_name().unwrap());
    fs::copy(&files[0], &copy).unwrap();
    assert_eq!(text, stdout_of(review(&kept).arg(&copy).args(["--playouts", "64"]), b""));
    let by_name = stdout_of(review(&kept).args(["--playouts", "1", "--player", "Memory"]), b"");
    assert!(by_name.contains("memory: 6 games") && !by_name.contains("random: "), "{by_name}");

    fs::remove_file(copy).unwrap();
    assert!(refusal_of(&mut review(folder.path()), 1).contains("no .gofish file"));
    fs::write(kept.join("cut.gofish"), "GO").unwrap();
    assert!(refusal_of(&mut review(&kept), 1).contains("cut.gofish"));
}

#[test]
fn a_rerun_sets_the_earlier_games_aside_and_another_part_of_the_run_does_not() {
    let folder = shell_bot("exit");
    let games_in = |name: &str| {
        let entries = fs::read_dir(folder.path().join(name)).unwrap();
        entries.filter(|entry| entry.as_ref().unwrap().path().is_file()).count()
    };
    for options in
        ["--games 8", "--games 8 --keep-count 3 --rules pairs", "--first-game 8 --games 2"]
    {
        report(
            folder.path(),
            "random,memory",
            &format!("--seed 1 --keep kept --keep-which any {options}"),
        );
    }
    assert_eq!([games_in("kept"), games_in("kept/earlier-1")], [5, 8]);
    let text = stdout_of(review(&folder.path().join("kept")).args(["--playouts", "1"]), b"");
    assert!(
        text.contains("3 games by pairs rules") && text.contains("2 games by classic"),
        "{text}"
    );
}
