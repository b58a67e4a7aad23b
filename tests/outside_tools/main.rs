//! Runs the tests that need a program besides the C and C++ compilers. Where one is missing, its
//! tests are reported as ignored; under CI that is a failure.

mod adapted;
mod c_family;
mod companions;
mod compiled;
mod found;
mod machine;
mod playtest;
mod scripts;
#[path = "../support/mod.rs"]
mod support;

use adapted::*;
use c_family::*;
use companions::*;
use compiled::*;
use found::*;
use libtest_mimic::{Arguments, Completion, Trial};
use machine::*;
use playtest::*;
use scripts::*;
use std::{env, thread};
use support::*;

/// Not a program, but needed like one.
const SANDBOX: &str = "Landlock and seccomp";
const MOUNT: &str = "a private mount";
const LIBFUZZER: &str = "clang's libFuzzer";

fn main() {
    macro_rules! needs {
        ($($needs:expr => $($test:ident),+;)+) => { vec![$($(trial(&$needs, stringify!($test), $test)),+),+] };
    }
    // The slowest come first, so that no core is idle at the end.
    let trials = needs! {
        ["python3"] => a_python_hang_is_traced_only_after_its_time_is_up_and_is_for_review;
        ["chromium"] => a_right_page_passes_and_loads_nothing_from_elsewhere, swapped_keys_on_a_server_stay_swapped,
            a_wrong_canvas_behind_a_button_gets_its_fault_and_pictures, a_page_that_cannot_be_read_says_why_and_what_it_showed;
        ["chromium", "cc"] => an_interrupt_ends_the_browser_and_the_game;
        ["cc"] => a_terminal_game_is_read_when_it_waits_for_its_key,
            a_game_that_prints_lists_is_played_with_the_options_that_it_needs;
        ["clang++", "g++"] => review_tries_the_other_compiler;
        ["clang", LIBFUZZER] => guided_fuzzing_finds_a_rare_board;
        ["rustc"] => the_exam_in_rust_is_taken_as_people_write_it, a_failure_in_rust_has_its_kind_and_line,
            a_rust_adapter_reaches_private_items_and_hides_their_names;
        ["javac"] => the_java_starter_conforms, a_failure_in_java_has_its_kind_and_line,
            a_berkeley_model_is_graded_without_its_window, a_private_java_board_is_found_even_if_games_share_it,
            a_java_window_is_stood_in_for_and_its_tiles_may_be_objects;
        ["go"] => the_go_starter_conforms, a_failure_in_go_has_its_kind_and_line, a_private_go_game_is_checked_whole;
        ["cc"] => the_c_starter_conforms, a_console_game_in_c_is_graded_untouched,
            a_c_adapter_reaches_globals_and_makes_the_only_declarations;
        ["cc"] => a_write_outside_the_board_fails_at_its_line, reading_outside_the_board_finds_blanks,
            a_library_that_only_main_calls_need_not_be_there;
        ["cc", SANDBOX] => a_denial_is_named_even_if_the_code_ignores_it_unless_it_is_harmless;
        ["python3", SANDBOX] => a_denial_in_python_is_for_review;
        ["python3", MOUNT] => a_full_temporary_disk_is_an_error_and_is_not_stored;
        ["node", SANDBOX] => a_denial_in_javascript_is_for_review;
        ["node"] => each_kind_of_module_gets_full_marks_when_confined, a_full_javascript_heap_is_out_of_memory,
            a_node_that_cannot_load_for_an_adapter_is_an_error;
        ["chromium"] => the_class_page_sorts_and_fits_a_phone;
        ["parallel"] => shards_run_under_gnu_parallel;
        ["tmux"] => the_game_is_played_and_the_terminal_restored;
        ["python3"] => python_functions_are_graded_as_they_stand_and_never_charitably, the_coursera_shapes_are_graded,
            a_python_file_that_plays_on_import_is_graded_up_to_that_line, a_class_is_graded_through_the_instructors_adapter,
            a_failure_in_python_has_its_line_and_a_hint_that_fits;
        ["python3"] => a_python_move_is_found_wherever_it_keeps_its_board, a_found_move_is_neither_flattered_nor_slandered,
            a_found_binding_is_written_out_and_its_lost_marks_are_for_review, a_python_game_is_set_up_and_its_tiles_may_be_objects,
            a_packages_own_module_does_not_hide_the_standard_librarys;
        ["node"] => a_pages_scripts_load_together_and_its_move_is_found, typescript_is_graded_or_the_node_to_use_is_named,
            a_javascript_game_is_given_its_classes_and_stand_ins_for_its_imports;
        ["node"] => javascript_functions_are_graded_as_they_stand, a_mate_academy_game_is_graded_in_a_class,
            a_failure_in_javascript_has_its_line_and_a_hint_that_fits;
        ["python3"] => the_python_starters_pass_in_both_profiles, python_may_print_import_and_work_in_place,
            python_mistakes_are_explained, a_virtual_environment_is_used,
            a_submission_has_no_say_in_what_is_asked, python_in_a_class_may_name_its_encoding_and_import_its_move,
            a_confined_script_may_write_files_and_use_the_instructors_packages, a_python_game_is_played,
            a_broken_python_is_an_error_and_not_a_zero;
        ["python3", SANDBOX] => a_class_of_python_files_is_confined, a_script_cannot_map_its_way_past_the_memory_limit;
        ["node"] => the_javascript_starter_passes_in_both_profiles, es_modules_may_print_import_and_use_typed_arrays,
            javascript_mistakes_are_explained, a_javascript_game_is_played, a_broken_node_is_an_error_and_not_a_zero;
    };
    let mut arguments = Arguments::from_args();
    // These tests often wait for another program, so one more than the cores keeps them all busy.
    if env::var_os("RUST_TEST_THREADS").is_none() {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        arguments.test_threads.get_or_insert(cores + 1);
    }
    libtest_mimic::run(&arguments, trials).exit();
}

fn trial(needs: &[&'static str], name: &str, test: fn()) -> Trial {
    let needs = needs.to_vec();
    let in_ci = env::var_os("CI").is_some();
    let is_there = |need| match need {
        SANDBOX => has_sandbox(),
        MOUNT => can_mount(),
        LIBFUZZER => has_libfuzzer(),
        _ => which::which(need).is_ok(),
    };
    Trial::ignorable_test(format!("{}::{name}", needs[0]), move || {
        match needs.into_iter().find(|&need| !is_there(need)) {
            None => {
                test();
                Ok(Completion::Completed)
            }
            // Many containers forbid mounts, and nothing can be installed to allow them.
            Some(need) if in_ci && need != MOUNT => Err(format!("CI must have {need}").into()),
            Some(need) => Ok(Completion::ignored_with(format!("it needs {need}"))),
        }
    })
}
