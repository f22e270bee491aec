//! What graded code can reach: only files, listeners and processes that these tests make themselves.

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::{fs::MetadataExt, net::UnixListener},
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    common::{in_repo, stdout_of},
    failures, grade, grader,
};

const EVERYTHING: &str = "reached: read write tcp udp unix signal detach";

/// What `tests/fixtures/reaching` manages from its Makefile, and the protections that the report names.
fn reach(option: &str) -> (String, Value) {
    let (outside, class) = (tempdir().unwrap(), tempdir().unwrap());
    let at = |name: &str| outside.path().join(name);
    fs::write(at("secret"), "secret").unwrap();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(at("socket")).unwrap();
    let mut bystander = Command::new("sleep").arg("120").spawn().unwrap();

    fs::copy(in_repo("grader/tests/fixtures/reaching/reach.c"), class.path().join("reach.c"))
        .unwrap();
    let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let arguments =
        format!("'{}' {} {} {}", outside.path().display(), ports[0], ports[1], bystander.id());
    fs::write(
        class.path().join("Makefile"),
        format!("gofish:\n\t@cc -o reach reach.c\n\t@./reach {arguments}\n"),
    )
    .unwrap();
    let marks = grade(grader().args([option, "--only", "compilation"]), &[class.path().to_owned()])
        .remove(0);
    bystander.kill().unwrap();
    bystander.wait().unwrap();

    let message = marks["findings"][0]["message"].as_str().unwrap();
    let reached = message.split_once("error: ").unwrap_or_else(|| panic!("{marks}")).1.to_owned();
    assert_eq!(at("written").exists(), reached.contains("write"));
    let is_its_child = |process: fs::DirEntry| {
        let line = fs::read(process.path().join("cmdline")).unwrap_or_default();
        String::from_utf8_lossy(&line).contains(outside.path().to_str().unwrap())
    };
    let is_gone = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !fs::read_dir("/proc").unwrap().flatten().any(is_its_child)
    });
    assert!(is_gone);
    (reached, marks["isolation"].clone())
}

#[test]
fn graded_code_reaches_nothing_outside_its_folder() {
    let all = json!(["files", "sockets", "signals", "processes"]);
    assert_eq!(reach("--require-isolation"), ("reached:".to_owned(), all));
}

#[test]
fn without_isolation_it_reaches_everything_and_the_report_says_so() {
    assert_eq!(reach("--no-isolation"), (EVERYTHING.to_owned(), json!([])));
}

#[test]
fn a_makefile_cannot_change_what_the_grader_builds() {
    let class = tempdir().unwrap();
    let folder = crate::solution(class.path(), "");
    let victim = class.path().join("victim");
    fs::write(&victim, "kept").unwrap();
    let makefile = format!(
        "gofish:\n\t-ln -s '{}' ../work/adapter.c\n\t-rm -rf ../work ../log\n\tcc -o gofish *.c\n",
        victim.display()
    );
    fs::write(folder.join("Makefile"), makefile).unwrap();
    assert_eq!(grade(grader().args(["--only", "search"]), &[folder])[0]["total"], 3);
    assert_eq!(fs::read_to_string(victim).unwrap(), "kept");
}

/// A hand-in with this Makefile and a `main` that does nothing.
pub fn hand_in(class: &Path, name: &str, makefile: &str) -> PathBuf {
    let folder = class.join(name);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("gofish.c"), "int main(void) { return 0; }\n").unwrap();
    fs::write(folder.join("Makefile"), makefile).unwrap();
    folder
}

/// A hand-in whose Makefile runs these lines, and fails with `error: done` if they all succeed.
pub fn running(class: &Path, name: &str, lines: &[&str]) -> PathBuf {
    let recipe: String = lines.iter().map(|line| format!("\t@{line}\n")).collect();
    hand_in(class, name, &format!("gofish:\n{recipe}\t@echo error: done; false\n"))
}

pub fn grade_the_builds(command: &mut Command, paths: &[PathBuf]) -> Vec<Value> {
    grade(command.args(["--no-sanitizer", "--only", "compilation"]), paths)
}

/// What happened instead of a build.
pub fn outcome(marks: &Value) -> &str {
    let failure = failures(marks, &["compilation"]).into_iter().next();
    failure.and_then(|text| text.split_once(": ")).unwrap_or_else(|| panic!("{marks}")).1
}

/// Builds one of `tests/fixtures/reaching` as `folder/bin/NAME`.
fn tool(name: &str, folder: &Path) -> PathBuf {
    let program = folder.join("bin").join(name);
    fs::create_dir_all(folder.join("bin")).unwrap();
    let source = in_repo(&format!("grader/tests/fixtures/reaching/{name}.c"));
    let mut cc = Command::new("cc");
    cc.args(["-Wall", "-Wextra", "-Werror", "-pthread", "-o"]).arg(&program).arg(source);
    stdout_of(&mut cc, b"");
    program
}

/// The grader with a `make` from `folder/bin`, so that graded code may read and run what is there.
fn grader_with_tools_in(folder: &Path) -> Command {
    let path = std::env::var_os("PATH").unwrap();
    let mut makes = std::env::split_paths(&path).map(|folder| folder.join("make"));
    fs::copy(makes.find(|make| make.is_file()).unwrap(), folder.join("bin/make")).unwrap();
    let mut command = grader();
    command.env("PATH", format!("{}/bin:{}", folder.display(), path.display()));
    command
}

/// Whether a Makefile can change anything about a file outside, which it may read.
fn changes_a_file_outside(option: &str) -> bool {
    let (outside, class) = (tempdir().unwrap(), tempdir().unwrap());
    tool("change", outside.path());
    let file = outside.path().join("bin/marks.csv");
    fs::write(&file, "").unwrap();
    // Every change to a file's attributes moves this time.
    let last_change = || fs::metadata(&file).map(|file| (file.ctime(), file.ctime_nsec())).unwrap();
    let before = last_change();
    let path = running(class.path(), "careless", &[&format!("change '{}'", file.display())]);
    let class = grade_the_builds(grader_with_tools_in(outside.path()).arg(option), &[path]);
    assert_eq!(outcome(&class[0]), "error: all were tried");
    last_change() != before
}

#[test]
fn graded_code_changes_no_attribute_of_a_file_outside() {
    assert!(!changes_a_file_outside("--require-isolation"));
    assert!(changes_a_file_outside("--no-isolation"));
}

#[test]
fn a_makefile_sets_modes_and_times_in_its_own_folder() {
    let class = tempdir().unwrap();
    let lines = [
        "echo true > script && chmod +x script && ./script",
        "chmod 751 script && touch -d @1000000000 script && cp -p script copy",
        "test $$(stat -c %a.%Y copy) = 751.1000000000",
        "install -D -m 750 script bin/script && test $$(stat -c %a bin/script) = 750",
        "touch copy && test copy -nt script",
        "ln -s script link && touch -h -d @5 link",
        "test $$(stat -c %Y link).$$(stat -c %Y script) = 5.1000000000",
        "mkdir out && tar -cf all.tar script link bin && tar -xpf all.tar -C out",
        "cp -a out again && test $$(stat -c %a.%Y again/script) = 751.1000000000",
        "chmod 4755 script && test $$(stat -c %a script) = 755",
    ];
    let class = grade_the_builds(&mut grader(), &[running(class.path(), "honest", &lines)]);
    assert_eq!(outcome(&class[0]), "error: done");
}

/// Each case is a line of a Makefile, which may use `take`, and how its build ends.
#[track_caller]
fn assert_outcomes(cases: &[(&str, &str)]) {
    let (tools, class) = (tempdir().unwrap(), tempdir().unwrap());
    tool("take", tools.path());
    let paths = cases.iter().enumerate();
    let paths = paths.map(|(place, (line, _))| running(class.path(), &place.to_string(), &[line]));
    let class = grade_the_builds(&mut grader_with_tools_in(tools.path()), &Vec::from_iter(paths));
    let seen = cases.iter().zip(&class).map(|(&(line, _), marks)| (line, outcome(marks)));
    assert_eq!(Vec::from_iter(seen), cases);
}

#[test]
fn processes_are_limited_at_once_and_not_in_a_row() {
    let too_many = "it starts more than 128 processes at once";
    assert_outcomes(&[
        ("take processes 200", too_many),
        ("take threads 200", too_many),
        ("test $(MAKELEVEL) -lt 100 && $(MAKE) -s && :", too_many),
        ("take processes 120", "error: done"),
        ("take zombies 200", "error: done"),
        ("take shells 1000", "error: done"),
        // Each first command ends while the shell starts the next.
        ("for i in $$(seq 200); do : | : | : | : || exit; done", "error: done"),
    ]);
}

#[test]
fn a_makefile_may_compile_all_its_files_at_once() {
    let class = tempdir().unwrap();
    let makefile = "MAKEFLAGS += -j\n\
        gofish: $(addsuffix .o,$(shell seq 40))\n\tcc -o gofish *.c $^\n\
        %.o:\n\tsleep 0.3; echo 'int part$*;' | cc -c -x c -o $@ -\n";
    let folder = crate::solution(class.path(), "");
    fs::write(folder.join("Makefile"), makefile).unwrap();
    let class = grade_the_builds(&mut grader(), &[folder]);
    assert_eq!(class[0]["total"], 20, "{}", class[0]);
}

#[test]
fn the_disk_is_limited_however_it_is_taken() {
    let too_much = "it writes more than 64 MiB of files";
    assert_outcomes(&[
        ("take bytes 70", too_much),
        ("head -c 70M /dev/zero >> gofish.c", too_much),
        ("take deleted 70", too_much),
        ("take mapped 70", too_much),
        ("take files 2500", "it makes more than 2000 files"),
        ("take reserved 70", "error: take: Operation not supported"),
        ("take bytes 60", "error: done"),
        ("take files 1500", "error: done"),
    ]);
}

#[test]
fn a_game_that_passes_a_limit_is_told_so() {
    let class = tempdir().unwrap();
    let folder = hand_in(class.path(), "forks", "gofish:\n\tcc -o gofish gofish.c\n");
    let game = "#include <unistd.h>\n\
        int main(void) { for (int i = 0; i < 200; i++) if (fork() == 0) return pause(); }\n";
    fs::write(folder.join("gofish.c"), game).unwrap();
    let class = grade_the_builds(&mut grader(), &[folder]);
    assert!(outcome(&class[0]).contains("more than 128 processes"), "{}", class[0]);
}

#[test]
fn a_kernel_without_user_notification_grades_and_claims_less() {
    let class = tempdir().unwrap();
    let mut command = Command::new(tool("unsupervised", class.path()));
    let path = crate::solution(class.path(), "");
    let marks = grade_the_builds(command.arg(grader().get_program()), &[path]).remove(0);
    assert_eq!(
        (&marks["total"], &marks["isolation"]),
        (&json!(20), &json!(["sockets", "signals"]))
    );
}

#[test]
fn a_class_is_refused_where_nothing_guards_the_markers_files_and_ones_own_check_is_not() {
    let work = tempdir().unwrap();
    fs::create_dir(work.path().join("class")).unwrap();
    hand_in(&work.path().join("class"), "ann", "gofish:\n\tcc -o gofish gofish.c\n");
    let run = |kernel: &str, options: &str| {
        let mut command = Command::new(tool(kernel, work.path()));
        command.current_dir(&work).arg(grader().get_program()).args([
            "--no-cache",
            "--only",
            "compilation",
        ]);
        let output = crate::common::feed(command.args(options.split(' ')), b"");
        (!output.stdout.is_empty(), String::from_utf8(output.stderr).unwrap())
    };
    assert!(
        matches!(run("unconfined", "--class class"), (false, said) if said.contains("--no-isolation"))
    );
    assert!(
        run("unconfined", "--class class --no-isolation").0 && run("unconfined", "class/ann").0
    );
    assert!(
        matches!(run("unsupervised", "--class class"), (true, said) if said.contains("less than full isolation"))
    );
}
