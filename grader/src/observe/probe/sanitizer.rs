//! The address sanitizer's reports, in a student's words.

use std::{fmt, path::Path};

use super::Image;
use crate::rubric::{Site, place};

/// The reports of one run that are read. Later ones follow from these.
const REPORT_LIMIT: usize = 4;

const OUTSIDE_A_LOCAL: &str = "access outside a local variable";
const FAULTS: [(&str, &str); 13] = [
    ("heap-use-after-free", "use after free"),
    ("attempting double-free", "double free"),
    ("attempting free", "free of memory that did not come from malloc"),
    ("heap-buffer-overflow", "access outside a malloc'd block"),
    ("stack-buffer-", OUTSIDE_A_LOCAL),
    ("dynamic-stack-buffer-", OUTSIDE_A_LOCAL),
    ("global-buffer-overflow", "access outside a global variable"),
    ("stack-use-after-", "use of a local variable that no longer exists"),
    ("stack-overflow", "endless recursion"),
    ("SEGV", "segmentation fault"),
    ("FPE", "division by zero"),
    ("ABRT", "abort"),
    ("hard rss limit", "more than 512 MiB of memory"),
];

/// Its frames are lines of the submission, or at first addresses in the program's file.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<Frame = Site> {
    pub fault: &'static str,
    /// It is a crash that a plain run would show too, and not its cause.
    pub is_fatal: bool,
    /// Innermost first.
    pub sites: Vec<Frame>,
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

/// The first reports in `output`, one for each address.
pub fn reports(output: &str, image: &Image) -> anyhow::Result<Vec<Report>> {
    let (mut reports, mut addresses) = (Vec::new(), Vec::new());
    for Report { fault, is_fatal, sites } in parse(output, &image.path) {
        if let Some(&address) = sites.first()
            && !addresses.contains(&address)
            && reports.len() < REPORT_LIMIT
        {
            addresses.push(address);
            reports.push(Report { fault, is_fatal, sites: image.sites(&sites)? });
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
        let known = FAULTS.iter().find(|(sign, _)| text.starts_with(sign));
        // The first stack is the fault's own; later ones say where the block was made and freed.
        let frames = text.lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
        Report {
            fault: known.map_or("memory error", |(_, words)| words),
            is_fatal: ["SEGV", "FPE", "ABRT"].iter().any(|sign| text.starts_with(sign)),
            sites: frames.filter_map(address).take(24).collect(),
        }
    };
    output.split("ERROR: AddressSanitizer: ").skip(1).map(report).collect()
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
            [Report { fault: "use after free", is_fatal: false, sites: vec![0x12ab] }]
        );
    }
}
