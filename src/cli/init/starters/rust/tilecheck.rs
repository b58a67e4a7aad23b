mod engine;

/// Asks many thousands of boards. A failure names the mistake, and shows its smallest board.
#[test]
fn moves_follow_the_rules() {
    tilecheck::assert_conforms(engine::candidate(), &engine::settings());
}

/// A change in behaviour shows as a diff. To accept it: `INSTA_UPDATE=always cargo test`.
#[test]
fn behaviour() {
    let transcript = tilecheck::transcript(engine::candidate(), &engine::settings());
    insta::assert_snapshot!(transcript);
}
