//! The YAML loader gives cases or an error that says where, and never panics.
#![no_main]

use libfuzzer_sys::fuzz_target;
use std::path::Path;
use tilecheck::Case;

fuzz_target!(|bytes: &[u8]| match Case::parse(bytes, Path::new("f")) {
    Ok(cases) => {
        assert!(!cases.is_empty());
        for case in cases {
            assert!(!case.name().is_empty());
            let _ = case.check();
        }
    }
    Err(error) => {
        let message = error.to_string();
        let mut position = message.split(':').skip(1).take(2);
        assert!(position.all(|number| number.parse().is_ok_and(|n: usize| n > 0)), "{message}");
    }
});
