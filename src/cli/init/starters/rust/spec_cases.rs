// Each built-in case, and each of yours, is a test. Try `cargo test triple`.

mod engine;

fn main() {
    let mine = tilecheck::Case::load("tests/cases").unwrap();
    tilecheck::run_cases(engine::candidate, &engine::settings().cases(mine))
}
