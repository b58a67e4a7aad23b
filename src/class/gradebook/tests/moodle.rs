use super::support::*;
use crate::class::gradebook::Columns;

#[test]
fn a_translated_worksheet_is_matched_by_participant_or_by_login() {
    let sheet =
        "ID,\"Vollständiger Name\",E-Mail-Adresse,Status,Bewertung,Bestwertung,\"Zuletzt geändert\"
Teilnehmer/in7,\"Ann Lee\",al@example.org,Abgegeben,,\"25,00\",-
Teilnehmer/in77,\"Bo Ng\",bng@example.org,Abgegeben,,\"25,00\",-
";
    fill(&[ANN[0], ("BNg", Some(70.0))], sheet, None).is(sheet.replace(",,", ",\"17,5\","));
}

#[test]
fn the_maximum_is_found_in_any_language_and_may_have_three_decimals() {
    for (headings, cells, column, mark) in [
        ("Grade,Maximum Grade", "100.000", None, ",70,"),
        ("Note,Note maximale", "20", Some("Note"), ",14,"),
        ("Grade,Late days,Maximum Grade", "2,20", None, ",14,"),
    ] {
        let sheet =
            format!("Id,Name,Status,{headings}\nParticipant 7,Ann Lee,Submitted,,{cells}\n");
        fill(ANN, &sheet, column).is(sheet.replace(",,", mark));
    }
}

#[test]
fn each_row_has_its_own_maximum() {
    for headings in ["Grade,Maximum grade", "Note,Note maximale"] {
        let sheet =
            format!("Id,Name,Status,{headings}\nP 7,Ann Lee,-,,10.00\nP 8,Bo Ng,-,,50.00\n");
        fill(&[ANN[0], ("Bo Ng_8_assignsubmission_file", Some(70.0))], &sheet, None)
            .is(sheet.replace(",,10", ",7,10").replace(",,50", ",35,50"))
            .says("each row's own maximum");
    }
}

const TEAMS: &str = "Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Ann Lee,Submitted,Owls,,100.00
Participant 2,Bo Ng,Submitted,Cats/Dogs,,100.00
Participant 3,Cy Roe,Submitted,Owls,,100.00
Participant 4,Di Poe,Submitted,Default group,,100.00
";

/// Each team's id is that of a participant in the other.
const TEAM_CLASS: &Class<'_> = &[
    ("Owls_2_assignsubmission_file", Some(100.0)),
    ("CatsDogs_1_assignsubmission_file", Some(0.0)),
    ("Default group_assignsubmission_file", Some(70.0)),
];

#[test]
fn teams_are_filled_through_the_group_column() {
    for sheet in
        [TEAMS, &TEAMS.replace("Group,Grade,Maximum Grade", "Gruppe,Bewertung,Bestwertung")]
    {
        let filled = sheet.replace("Owls,", "Owls,100").replace("Dogs,", "Dogs,0");
        fill(TEAM_CLASS, sheet, None).is(filled.replace("group,", "group,70"));
    }
}

#[test]
fn a_teams_id_is_never_taken_for_a_participants() {
    let no_groups =
        "Identifier,Full name,Status,Grade\nParticipant 1,Ann Lee,-,\nParticipant 2,Bo Ng,-,\n";
    fill(TEAM_CLASS, no_groups, None)
        .is(no_groups)
        .says("the name does not")
        .says("Bo Ng (Owls_2)");
    for team in ["Ann's team", "Planned Sleep", "🦉"] {
        fill(&[(&format!("{team}_1_assignsubmission_file"), Some(0.0))], TEAMS, None).is(TEAMS);
    }
    let irish = TEAMS.replace("Ann Lee", "Ann O'Lee");
    fill(&[("Ann OLee_1_assignsubmission_file", Some(70.0))], &irish, None)
        .is(irish.replacen("Owls,", "Owls,70", 1));
    // Older versions name a folder after the team and one of its members.
    let member = [("Owls-Ann Lee_1_assignsubmission_file_", Some(70.0))];
    fill(&member, TEAMS, None).is(TEAMS.replacen("Owls,", "Owls,70", 1));
}

#[test]
fn an_anonymous_worksheet_is_matched_by_participant() {
    let sheet = "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,,100.00\nParticipant 8,-,,100.00\n";
    fill(&[("Participant_7_assignsubmission_file", Some(70.0))], sheet, None)
        .is(sheet.replacen(",,", ",70,", 1))
        .says("having no submission: Participant 8");
}

#[test]
fn an_anonymous_worksheet_is_matched_in_any_language() {
    for (headings, id, folder, draft) in [
        ("ID,Status,Bewertung,Bestwertung", "Teilnehmer/in", "Teilnehmerin", "Entwurf"),
        ("Identifiant,Statut,Note,Note maximale", "Participant", "Participant", "Brouillon"),
        ("Identificador,Estado,Calificación,Máxima", "Participante", "Participante", "Borrador"),
        ("Identificador,Estado,Nota,Nota máxima", "Participante", "Participante", "Rascunho"),
    ] {
        let sheet = format!("{headings}\n{id}71,{draft},,\"20,00\"\n{id}72,-,,\"20,00\"\n");
        let own = format!("{folder}_71_assignsubmission_file");
        fill(&[(&own, Some(70.0)), ("Owls_72_assignsubmission_file", Some(5.0))], &sheet, None)
            .is(sheet.replacen(",,", ",14,", 1))
            .says(&format!("never submitted: {id}71"))
            .says(&format!("having no submission: {id}72"));
    }
}

#[test]
fn a_mark_of_0_is_filled_and_named() {
    let sheet = "Id,Name,Status,Grade\nP 7,Ann Lee,-,\nP 8,Bo Ng,-,\n";
    let outcome = fill(&[ANN[0], ("Bo Ng_8_assignsubmission_file", Some(0.0))], sheet, None);
    outcome.is(sheet.replace("Lee,-,", "Lee,-,70").replace("Ng,-,", "Ng,-,0"));
    assert!(outcome.notes.contains("by hand: Bo Ng\n"), "{}", outcome.notes);
}

#[test]
fn a_locked_row_is_left_and_a_draft_is_named() {
    for (headings, no, draft) in [
        ("Grade,Maximum grade,Grade can be changed", "No", "Draft (not submitted)"),
        ("Bewertung,Bestwertung,Bewertung kann geändert werden", "Nein", "Entwurf"),
    ] {
        let sheet = format!(
            "Id,Name,Status,{headings}\nP 7,Ann Lee,-,,100.00,{no}\nP 8,Bo Ng,{draft},,100.00,Y\n"
        );
        fill(&[ANN[0], ("Bo Ng_8_assignsubmission_file", Some(50.0))], &sheet, None)
            .is(sheet.replace(",,100.00,Y", ",50,100.00,Y"))
            .says("cannot be changed (locked or overridden): Ann Lee (earned 70)")
            .says("draft that was never submitted: Bo Ng");
    }
}

#[test]
fn a_scale_takes_no_number() {
    for headings in ["Grade,Scale", "Bewertung,Skala"] {
        let sheet = format!("Id,Name,Status,{headings}\nP 7,Ann Lee,-,,\"Poor\nFair\nGood\"\n");
        let outcome = fill(ANN, &sheet, None);
        outcome.is(&sheet).says("a number given for a scale");
        assert!(!outcome.notes.contains("no maximum"));
    }
}

#[test]
fn comments_are_filled_on_request_as_html() {
    let sheet = "Id,Name,Status,Grade,Feedback comments\nP 7,Ann Lee,-,,\nP 8,Bo Ng,-,,mine\n";
    let with = |comments| fill_columns(ANN, sheet, Columns { marks: None, comments });
    with(None).is(sheet.replacen(",,", ",70,", 1));
    with(Some("feedback comments")).is(sheet.replacen(
        ",,",
        ",70,\"70 / 100; no \"\"work\"\", &lt;b&gt;\"",
        1,
    ));
    with(Some("Remarks")).is("").says("--comments: no column is called \"Remarks\"");
    with(Some("Name")).is("").says("not among the columns after the grade");
}
