//! Reading what a compiler or linker printed.

const UNDEFINED: &str = "undefined reference to ";

/// The first line that tells what went wrong. Quoted source and warnings may hold any words, so a
/// sign counts only where a tool would put it.
pub fn first_error(output: &str) -> &str {
    let is_source = |line: &str| line.starts_with([' ', '\t']);
    let is_aside = |line: &str| [": warning: ", ": note: "].iter().any(|sign| line.contains(sign));
    let lines = || {
        output
            .lines()
            .filter(|line| !is_source(line) && !is_aside(line) && !line.starts_with("collect2"))
    };
    let first_with =
        |signs: &[&str]| lines().find(|line| signs.iter().any(|sign| line.contains(sign)));
    let line = first_with(&["error: ", UNDEFINED, "multiple definition of ", "ld: cannot find "])
        .or_else(|| first_with(&[": not found", ": No such file or directory", "*** "]))
        .or_else(|| lines().next_back())
        .unwrap_or("no message");
    // The linker starts with its own path, and with objects whose names differ on every run.
    line.split_once("ld: ").map_or(line, |(_, what)| what).trim()
}

/// The symbols that a linker could not find.
pub fn undefined_names(output: &str) -> impl Iterator<Item = &str> {
    let names = output.lines().filter_map(|line| line.split_once(UNDEFINED));
    names.map(|(_, quoted)| quoted.trim_matches(['`', '\'']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_quoted_and_not_what_comes_before_it() {
        let output = "echo card not found\n\
            deck.c:15:16: warning: format [-Werror: no]\n   \
            15 |  printf(\"error: card %d not found\", 1L);\n\
            player.c:172:12: error: expected expression\n\
            make: *** [player.o] Error 1\n";
        assert_eq!(first_error(output), "player.c:172:12: error: expected expression");
    }

    #[test]
    fn a_linker_names_what_is_missing() {
        let output = "/usr/bin/ld: /tmp/ccX1.o: in function `main':\n\
            gofish.c:(.text+0x5): undefined reference to `deal'\n\
            collect2: error: ld returned 1 exit status\n";
        assert_eq!(first_error(output), "gofish.c:(.text+0x5): undefined reference to `deal'");
        assert!(undefined_names(output).eq(["deal"]));
    }
}
