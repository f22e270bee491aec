//! The address sanitizer's reports, in a student's words.

use std::{fmt, path::Path};

use super::Image;
use crate::rubric::{Site, Slip, place};

/// The reports of one run that are read. Later ones follow from these.
const REPORT_LIMIT: usize = 4;

const START: &str = "ERROR: AddressSanitizer: ";
const OUTSIDE_A_LOCAL: &str = "an access outside a local array";
/// The sanitizer's words, ours, and the slip behind them.
const FAULTS: [(&str, &str, Option<Slip>); 13] = [
    ("heap-use-after-free", "a use after free", Some(Slip::UseAfterFree)),
    ("attempting double-free", "a double free", Some(Slip::DoubleFree)),
    ("attempting free", "a free of memory that did not come from malloc", None),
    ("heap-buffer-overflow", "an access outside a malloc'd block", Some(Slip::OutOfBounds)),
    ("stack-buffer-", OUTSIDE_A_LOCAL, Some(Slip::OutOfBounds)),
    ("dynamic-stack-buffer-", OUTSIDE_A_LOCAL, Some(Slip::OutOfBounds)),
    (
        "global-buffer-overflow",
        "an access outside a global array or struct",
        Some(Slip::OutOfBounds),
    ),
    ("stack-use-after-", "a use of a local variable that no longer exists", None),
    ("stack-overflow", "endless recursion", None),
    ("SEGV", "a segmentation fault", None),
    ("FPE", "a division by zero", None),
    ("ABRT", "an abort", None),
    ("hard rss limit", "more than 512 MiB of memory", None),
];

/// Its frames are lines of the submission, or at first addresses in the program's file.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<Frame = Site> {
    pub fault: &'static str,
    pub slip: Option<Slip>,
    /// It is a crash that a plain run would show too, and not its cause.
    pub is_fatal: bool,
    /// Innermost first.
    pub sites: Vec<Frame>,
    /// Where the memory was freed, if it was.
    pub freed_at: Vec<Frame>,
}

impl Report {
    pub fn overruns_the_stack(&self) -> bool {
        self.fault == OUTSIDE_A_LOCAL
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.fault, place(&self.sites))
    }
}

pub fn count_reports(output: &[u8]) -> usize {
    String::from_utf8_lossy(output).matches(START).count()
}

/// The first reports in `output`, one for each address.
pub fn reports(output: &str, image: &Image) -> anyhow::Result<Vec<Report>> {
    let (mut reports, mut addresses) = (Vec::new(), Vec::new());
    for Report { fault, slip, is_fatal, sites, freed_at } in parse(output, &image.path) {
        if let Some(&address) = sites.first()
            && !addresses.contains(&address)
            && reports.len() < REPORT_LIMIT
        {
            addresses.push(address);
            let mut stacks = image.stacks(&[sites, freed_at])?;
            let (freed_at, sites) = (stacks.remove(1), stacks.remove(0));
            reports.push(Report { fault, slip, is_fatal, sites, freed_at });
        }
    }
    Ok(reports)
}

fn parse(output: &str, program: &Path) -> Vec<Report<u64>> {
    let in_program = format!("{}+0x", program.display());
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let address = |frame: &str| {
        u64::from_str_radix(frame.split_once(&in_program)?.1.split(')').next()?, 16).ok()
    };
    let report = |text: &str| {
        let known = FAULTS.iter().find(|(sign, ..)| text.starts_with(sign));
        // The first stack is the fault's own; later ones say where the block was made and freed.
        let first_stack = |text: &str| {
            let frames = text.lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
            frames.filter_map(address).take(24).collect()
        };
        Report {
            fault: known.map_or("a memory error", |(_, words, _)| words),
            slip: known.and_then(|&(.., slip)| slip),
            is_fatal: ["SEGV", "FPE", "ABRT"].iter().any(|sign| text.starts_with(sign)),
            sites: first_stack(text),
            freed_at: first_stack(text.split_once("freed by thread").map_or("", |(_, rest)| rest)),
        }
    };
    output.split(START).skip(1).map(report).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_gives_its_fault_and_the_programs_own_frames() {
        let output = "==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x6020\n\
            READ of size 8\n    \
            #0 0x7f1  (/lib/libasan.so.8+0x9a1)\n    \
            #1 0x551  (/tmp/a b/sanitized+0x12ab) (BuildId: 5e)\n\n\
            freed by thread T0 here:\n    \
            #0 0x552  (/tmp/a b/sanitized+0x99)\n";
        assert_eq!(
            parse(output, Path::new("/tmp/a b/sanitized")),
            [Report {
                fault: "a use after free",
                slip: Some(Slip::UseAfterFree),
                is_fatal: false,
                sites: vec![0x12ab],
                freed_at: vec![0x99]
            }]
        );
    }
}
