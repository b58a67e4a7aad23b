//! What differs between C and C++ in building a submission.

use crate::submission::language::interface::Language;

pub(super) struct Dialect {
    pub language: &'static Language,
    /// The environment variable that names the compiler, and what it is without one.
    pub variable: &'static str,
    pub usual_compiler: &'static str,
    pub gcc: &'static str,
    pub clang: &'static str,
    pub flags: &'static [&'static str],
    /// These turn an index out of range into a verdict.
    pub bounds_check_flags: &'static [&'static str],
    pub is_cpp: bool,
    /// Of the other files that may be linked.
    pub extensions: &'static [&'static str],
    /// What a test framework includes for its users, and so what submissions come to rely on.
    pub common_headers: &'static str,
    /// The text that comes between the submission and its adapter.
    pub before_adapter: &'static str,
}

impl Dialect {
    pub fn common_includes(&self) -> String {
        self.common_headers.split_whitespace().map(|name| format!("#include <{name}>\n")).collect()
    }
}
