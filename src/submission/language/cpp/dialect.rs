//! What differs between C and C++ in building a submission.

use super::contract::Contract;
use crate::spec::Profile;

pub(in crate::submission::language) struct Dialect {
    /// As people write it, and as the compiler's `-x` does.
    pub name: &'static str,
    pub x_name: &'static str,
    /// The environment variable that names the compiler, and what it is without one.
    pub variable: &'static str,
    pub usual_compiler: &'static str,
    pub gcc: &'static str,
    pub clang: &'static str,
    pub flags: &'static [&'static str],
    /// These turn an index out of range into a verdict.
    pub bounds_check_flags: &'static [&'static str],
    /// It is C++.
    pub has_templates: bool,
    /// Of the other files that may be linked.
    pub extensions: &'static [&'static str],
    /// What a test framework includes for its users, and so what submissions come to rely on.
    pub common_headers: &'static str,
    /// The text that comes between the submission and its adapter.
    pub before_adapter: &'static str,
    /// The code that calls the contract's functions, after the macros that name them.
    pub glue: fn(&Contract<'_>) -> String,
    /// What a submission must define, as source text.
    pub signature: fn(Profile) -> &'static str,
}
