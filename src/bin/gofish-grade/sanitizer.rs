//! The address sanitizer's reports, in a student's words.

use std::path::PathBuf;

/// Leaks are checked block by block instead, which also works where ptrace is forbidden.
pub const OPTIONS: &str = "ASAN_OPTIONS=detect_leaks=0:hard_rss_limit_mb=512:max_allocation_size_mb=512:\
                           allocator_may_return_null=1:detect_stack_use_after_return=1:handle_abort=1:detect_odr_violation=0";

const FAULTS: [(&str, &str); 12] = [
    ("heap-use-after-free", "use after free"),
    ("attempting double-free", "double free"),
    ("attempting free", "free of memory that did not come from malloc"),
    ("heap-buffer-overflow", "access outside a malloc'd block"),
    ("stack-buffer-", "access outside a local variable"),
    ("global-buffer-overflow", "access outside a global variable"),
    ("stack-use-after-", "use of a local variable that no longer exists"),
    ("stack-overflow", "endless recursion"),
    ("SEGV", "segmentation fault"),
    ("FPE", "division by zero"),
    ("ABRT", "abort"),
    ("hard rss limit", "more than 512 MiB of memory"),
];

/// The fault in `output` and its innermost place in `sources`, if the sanitizer found one.
pub fn explain(output: &str, sources: &[PathBuf]) -> Option<String> {
    let (_, report) = output.split_once("AddressSanitizer: ")?;
    let fault = FAULTS
        .iter()
        .find(|(sign, _)| report.starts_with(sign))
        .map_or("memory error", |(_, words)| words);
    // The first stack is the fault's own; later ones say where the block was made and freed.
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let mut frames = report.lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let place = frames.find_map(|frame| {
        let mut parts = frame.rsplit(['/', ' ']).next()?.split(':');
        let (file, line) = (parts.next()?, parts.next()?);
        sources.iter().any(|source| source.ends_with(file)).then(|| format!(" at {file}:{line}"))
    });
    let afterwards =
        if report.starts_with("hard rss") { "" } else { " when what it left was read" };
    Some(format!("{fault}{}", place.as_deref().unwrap_or(afterwards)))
}
