//! Keeps panics on this side: one that left an `extern "C"` function would abort the caller.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// What `body` gives, or `failure` if it gives `None` or panics.
pub(super) fn or_failure<T>(failure: T, body: impl FnOnce() -> Option<T>) -> T {
    catch_unwind(AssertUnwindSafe(body)).ok().flatten().unwrap_or(failure)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_the_failure_value() {
        assert_eq!(super::or_failure(-1, || panic!("a bug")), -1);
    }
}
