use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};

use super::{worths::Item, *};
use crate::rubric::{Check, Function, Part};

fn parse(text: &str) -> Result<Course, String> {
    Course::parse(text.as_bytes(), "c").map_err(|error| error.to_string().replacen("c, ", "", 1))
}

#[test]
fn the_blank_file_has_the_defaults_with_or_without_its_comment_signs() {
    let blank = Course::blank_file();
    let default = Course { is_stated: true, ..Course::default() };
    assert_eq!(parse(&blank), Ok(default.clone()));
    let is_a_setting = |line: &&str| line.contains(" = ") || line.starts_with("[s");
    let lines =
        blank.lines().map(|line| line.strip_prefix("# ").filter(is_a_setting).unwrap_or(line));
    let filled = parse(&Vec::from_iter(lines).join("\n")).unwrap();
    assert_eq!(filled.students.len(), 3);
    assert_eq!((filled.sections.len(), filled.staff_sheets.len()), (1, 1));
    assert_eq!(filled.without_its_students(), default.without_its_students());
}

#[test]
fn a_file_reads_as_people_save_it() {
    let plain = parse("[checks]\nsearch.one_card = 2.5\n[students.\"a.b@c\"]\nexcused = true\n");
    assert_eq!(plain.as_ref().unwrap().worths.total().to_string(), "101.5");
    for text in [
        "\u{feff}[checks]\r\n\"search.one_card\" = 2.50\r\n[students.' a.b@c ']\r\nexcused = true",
        "[Checks]\n  Search.One_Card=2.5 # more\n[Students.a.\"b@c\"]\nExcused = true\nreason = 'ill'\n",
    ] {
        assert_eq!(parse(text), plain, "{text}");
    }
}

#[test]
fn an_error_names_its_line_and_its_cause() {
    for (text, error) in [
        ("\n[function]\nsearch = 1", "line 2: unknown field `function`, expected one of `parts`,"),
        ("[prats]", "line 1: unknown field `prats`"),
        ("percent = 10", "line 1: unknown field `percent`"),
        ("late = 10", "line 1: invalid type: integer `10`, expected a heading [late]"),
        (
            "[parts]\ndeck = 1\nplayr = 3",
            "line 3: [parts] has no \"playr\"; it has compilation, gameplay,",
        ),
        (
            "[checks]\nsearch.one_card = 1\nsearch.many = 1",
            "line 3: [checks] has no \"search.many\"; it has search.one_card,",
        ),
        ("[checks]\nsearch = 1", "line 2: [checks] has no \"search\"; --print-course"),
        ("[parts]\ndeck = 1\nDeck = 2", "line 2: deck is set twice"),
        ("[parts]\ndeck = -1", "line 2: this must be a number such as"),
        ("[parts]\ndeck = nan", "line 2: this must be a number"),
        ("[parts]\ndeck = \"7\"", "line 2: this must be a number"),
        ("[parts]\ndeck = 7,5", "line 2: "),
        ("[late]\npercent = 101", "line 2: percent may be at most 100"),
        ("[late]\nmark = 1", "line 2: unknown field `mark`, expected `percent` or `points`"),
        (
            "[parts]\ndeck = 5\n[functions]\nshuffle = 6",
            "line 2: deck is to be worth 5, but the points that you set inside it add up to 6",
        ),
        (
            "[parts]\ncompilation = 5\n[checks]\ncompilation.make = 4",
            "line 2: compilation is to be worth 5",
        ),
        (
            "[parts]\ndeck = 0\nplayer = 0\ngameplay = 0\ncompilation = 0",
            "line 5: nothing is worth",
        ),
        ("[students.1]\nmark = 5", "line 2: a changed mark needs a reason"),
        ("[students.1]\nmark = 101\nreason = 'x'", "line 2: a mark is out of 100"),
        (
            "[students.1]\nreason = 'x'",
            "line 2: a reason explains a decision, but there is none here",
        ),
        (
            "[students.1]\nexcuse = true",
            "line 2: \"excuse\" is not a key of a decision. Write the name of a part,",
        ),
        (
            "[students.1]\nmark = +3\nreason = 'x'",
            "line 2: mark takes no sign, because it sets the points. To add or take off points, write adjust = +3",
        ),
        ("[students.1]\nsearch = -1", "line 2: search takes no sign"),
        ("[students.1]\nadjust = nan", "line 2: adjust must be from -100 to +100"),
        ("[students.1]\nsearch.many = 1", "line 2: \"search.many\" is not a key"),
        ("[students.1]\nplayer = 9\nsearch = 1", "line 3: search and player overlap"),
        (
            "[students.1]\nmark = 9\nreason = 'x'\nadjust = 1",
            "line 2: mark is the final mark, so adjust would have no effect",
        ),
        ("[staff_parts.deck]\nworth = 1", "line 1: a part that staff mark needs a new name"),
        (
            "[staff_parts.style]\ncsv = 'a'",
            "line 1: [staff_parts.style] needs a line such as worth = 10",
        ),
        ("[files]\nclas = 'a'", "line 2: unknown field `clas`"),
        (
            "[students.1]\nexcused = 'yes'",
            "line 2: invalid type: string \"yes\", expected a boolean",
        ),
        (
            "[students]\nann = 5",
            "line 2: invalid type: integer `5`, expected a heading such as [students.1234]",
        ),
        (
            "[students.1]\nlate = true\n[students.1]\nlate = true",
            "line 3: duplicate key. This heading",
        ),
    ] {
        let said = parse(text).unwrap_err();
        assert!(said.starts_with(error), "{text:?}: {said}");
    }
    assert!(
        Course::parse(b"\n# Zo\xEB", "c")
            .unwrap_err()
            .to_string()
            .starts_with("c, line 2: this file is not UTF-8")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn each_stated_worth_holds_exactly_and_survives_the_file_for_students(
        parts in subsequence(Part::ALL.to_vec(), 0..=4),
        functions in subsequence(Function::ALL.to_vec(), 0..4),
        checks in subsequence(Vec::from_iter(Check::all()), 0..4),
        hundredths in 0..300u32,
    ) {
        let tables = [
            ("parts", Vec::from_iter(parts.into_iter().map(Item::Part)), 100),
            ("functions", Vec::from_iter(functions.into_iter().map(Item::Function)), 12),
            ("checks", Vec::from_iter(checks.into_iter().map(Item::Check)), 0),
        ];
        let worth = |least: u32| Points::nearest(f64::from(100 * least + hundredths) / 100.0).unwrap();
        let mut text = String::new();
        for (table, items, least) in &tables {
            text += &format!("[{table}]\n");
            text.extend(items.iter().map(|item| format!("{} = {}\n", item.name(), worth(*least))));
        }
        let course = parse(&text);
        prop_assume!(!course.as_ref().is_err_and(|error| error.contains("add up to")));
        let course = course.unwrap();
        for (_, items, least) in &tables {
            for item in items {
                prop_assert_eq!(course.worths.of_all(item.checks()), worth(*least));
            }
        }
        prop_assert_eq!(parse(&course.without_its_students()), Ok(course));
    }
}
