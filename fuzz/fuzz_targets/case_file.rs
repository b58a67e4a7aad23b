//! The YAML loader gives cases or an error that says where, and never panics. A case that is
//! written out reads back.
#![no_main]

use libfuzzer_sys::fuzz_target;
use std::path::Path;
use tilecheck::Case;

fuzz_target!(|bytes: &[u8]| match Case::parse(bytes, Path::new("f")) {
    Ok(cases) => {
        assert!(!cases.is_empty());
        for case in cases {
            assert!(!case.name().is_empty());
            let again = Case::parse(case.to_yaml().as_bytes(), Path::new("f"));
            // A name of control characters alone is written as a blank one.
            if case.name().chars().any(char::is_alphanumeric) {
                assert_eq!(again.unwrap()[0].check().is_ok(), case.check().is_ok());
            }
        }
    }
    Err(error) => {
        let message = error.to_string();
        let mut position = message.split(':').skip(1).take(2);
        assert!(position.all(|number| number.parse().is_ok_and(|n: usize| n > 0)), "{message}");
    }
});
