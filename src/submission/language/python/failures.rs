//! What Python's own messages say about a failure.

use super::super::script::{self, Advice, DENIED, ENDLESS_RECURSION, NO_MODULE};
use crate::candidate::{Failure, FailureKind};

const PYTHON_2: &str = "this looks like Python 2, and it is graded with Python 3: write print(x), \
    range for xrange, list(range(n)) where a list is changed, and // to divide whole numbers";
const PYTHON_2_SIGNS: &str = concat!(
    r"(?m)Missing parentheses in call to '(print|exec)'",
    r"|multiple exception types must be parenthesized",
    r"|^\s*(print\s+[^\s(=]|except\s+\w+\s*,|raise\s+\w+\s*,|.*\s<>\s).*\n.*\^.*\nSyntaxError",
    r"|name '(xrange|raw_input|unicode|basestring|long|reduce|cmp)' is not defined",
    r"|no attribute '(has_key|iteritems|itervalues|iterkeys)'",
    r"|'range' object (has no attribute|does not support item)",
    r"|No module named '(Tkinter|cPickle|ConfigParser|StringIO)'",
);

/// Why a file may not load.
static CAUSES: Advice = Advice::new(|| {
    script::advice(&[(PYTHON_2_SIGNS, PYTHON_2), ("ModuleNotFoundError", NO_MODULE)])
});

/// What Python says, and what to try.
static HINTS: Advice = Advice::new(|| {
    script::advice(&[
        (PYTHON_2_SIGNS, PYTHON_2),
        (
            r#"(Type|Attribute)Error: .*['"](zip|map|filter|dict_keys|dict_values|dict_items)['"]"#,
            "zip, map, filter and a dictionary's keys, values and items give lists in Python 2, but \
         this is graded with Python 3: put list(...) around them",
        ),
        ("RecursionError", ENDLESS_RECURSION),
        ("PermissionError|Read-only file system", DENIED),
        (
            r"(?m)(invalid literal for int\(\) with base \d+|KeyError): ''$",
            "a blank was read as a tile; test for a blank before you convert a cell",
        ),
        (
            "IndexError: .*(out of range|out of bounds|empty list)",
            "an index is past the end; check the first and last round of each loop, and what happens \
         when a line has few tiles",
        ),
        (
            "'NoneType' object|'NoneType' and|and 'NoneType'",
            "a value here is None, which is also what a function without a `return` gives",
        ),
        (
            "not '?float|'float' object cannot be interpreted",
            "`/` always gives a float, unlike in Python 2; `//` keeps a whole number",
        ),
        (
            "UnboundLocalError",
            "this variable is read before it is set; a global that is assigned here needs `global`",
        ),
        ("NameError", "check that name's spelling, and where it is defined"),
        (
            "KeyError",
            "the dictionary has no such key; check that it covers every tile and direction",
        ),
        ("EOFError", "nobody can type while it is graded; keep input() out of the move"),
        ("SystemExit", "return from the function; do not call exit"),
    ])
});

pub(super) fn read(failure: &mut Failure) {
    match failure.kind {
        FailureKind::Exception if failure.detail.ends_with("MemoryError") => {
            failure.reclassify(FailureKind::OutOfMemory);
            // Which allocation fails is chance.
            failure.location = None;
        }
        _ => script::explain(failure, &HINTS, &CAUSES),
    }
    if failure.kind == FailureKind::Exception && failure.detail.contains("IndexError: ") {
        failure.reclassify(FailureKind::OutOfRange);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_needs_its_evidence() {
        for (detail, words) in [
            ("RecursionError: maximum recursion depth exceeded", Some("calls itself")),
            ("PermissionError: [Errno 13] Permission denied: '/x'", Some("refused")),
            ("ValueError: invalid literal for int() with base 16: ''", Some("a blank")),
            ("ValueError: invalid literal for int() with base 10: '0x2'", None),
            ("IndexError: list index out of range", Some("past the end")),
            ("NameError: name 'xrange' is not defined", Some("Python 2")),
            ("TypeError: 'zip' object is not subscriptable", Some("Python 2")),
            ("TypeError: object of type 'filter' has no len()", Some("Python 2")),
            ("TypeError: 'int' object is not subscriptable", None),
            ("NameError: name 'rnage' is not defined", Some("spelling")),
            ("ZeroDivisionError: division by zero", None),
        ] {
            let mut failure = Failure::new(FailureKind::Exception, detail);
            read(&mut failure);
            assert_eq!(failure.hint.is_some(), words.is_some(), "{detail}");
            assert!(
                failure.hint.unwrap_or_default().contains(words.unwrap_or_default()),
                "{detail}"
            );
        }
    }
}
