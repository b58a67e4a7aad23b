// The runner for a submission in C or C++. It is compiled in that language.
//
// It is a translation unit of its own, so that the submission's macros and names cannot reach it
// and its headers cannot hide a missing include.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <unistd.h>

#include "reply.h"
#include "fence.h"
#include "trial.h"
#include "trace.h"

enum { requests_fd = 3, replies_fd = 4, thread_stack_bytes = 1 << 20, stack_alignment = 1 << 18 };

// It is empty until the first request comes.
static char request[1 << 20];
static FILE* replies;

static void answer_hello(void) {
    // An adapter without a move is found out as it is built.
    append("\"passes_on\":true,\"functions\":[");
    for (tilecheck_function* const* function = tilecheck_functions; *function; ++function) (*function)(0, 0, NULL);
    append("],\"declared\":{");
    tilecheck_declare();
    append("}");
}

// It depends on the question alone, so that asking again gives the same answer.
static bool toss(const char* question) {
    uint32_t hash = 0;
    for (; *question; ++question) hash = (hash ^ (hash >> 15) ^ (unsigned char)*question) * 0x9e3779b1u;
    return hash >> 31;
}

// An action is `call KEY`, then perhaps `board`, then perhaps a direction, and it ends at `end`.
static void perform(const char* action, const char* end, char** cells) {
    tilecheck_function* const function = tilecheck_functions[tilecheck_read(action + strlen("call "))];
    while (end[-1] != ' ') --end;
    const char way = *end;
    noted.has_score = noted.has_moved = false;
    yard.board = NULL;
    // A trace tells of the last error, which must not be an earlier question's.
    errno = 0;
    tilecheck_open('[');
    function(side, way, cells);
    if (was_open_side_written()) {
        // With the fence on that side, the write traps, and the trace has its line.
        yard.is_board_at_start = !yard.is_board_at_start;
        function(side, way, cells);
        leave_trace("outside-board");
        abort();
    }
    if (noted.has_score || noted.has_moved) {
        tilecheck_open('{');
        if (noted.has_score) append_number("\"score\":%lld", noted.score);
        if (noted.has_moved) tilecheck_put_json(noted.moved ? "\"moved\":true" : "\"moved\":false");
        tilecheck_close('}');
    }
    tilecheck_close(']');
}

// Requests have a fixed shape, and their strings need no escapes.
static void answer(void) {
    char* at = strchr(request, '[');
    if (!at) {
        answer_hello();
        return;
    }
    const char* action = strstr(request, "\"do\":\"") + strlen("\"do\":\"");
    yard.is_board_at_start = toss(action);

    static char* cells[max_cells];
    size_t count = 0;
    is_hex = at[strlen("[[")] == '"';
    for (; *at != '}'; ++at) {
        if (*at == '"') {
            cells[count++] = ++at;
            while (*at != '"') ++at;
            *at = '\0';
        } else if (*at >= '0' && *at <= '9' && (at[-1] == ',' || at[-1] == '[')) {
            cells[count++] = at;
        }
    }
    for (side = 0; side * side < count;) ++side;

    append("\"values\":[");
    for (const char* end; (end = strchr(action, ';')); action = end + 1) perform(action, end, cells);
    append("]");
    if (refusal) {
        reply_end = reply + snprintf(reply, reply_margin, "{\"error\":\"%s\",\"breaks_contract\":true", refusal);
    }
}

// An edit that goes wrong has no values.
static void answer_or_abandon(void) {
    if (sigsetjmp(trial.way_out, 0) == 0) {
        trial.is_asking = true;
        answer();
    } else {
        begin_reply();
        append("\"values\":[]");
    }
    trial.is_asking = false;
}

static void send_reply(void) {
    // The id is read last, so that it is not on the stack for an unset variable to pick up.
    append_number(",\"id\":%lld}\n", tilecheck_read(strchr(request, ':') + 1));
    fflush(stdout);
    fputs(reply, replies);
    fflush(replies);
}

#ifdef __cplusplus

#include <cxxabi.h>

#include <exception>
#include <typeinfo>

enum { max_error_text = 500 };

static std::terminate_handler usual_terminate;

static void append_message(const char* message) {
    if (!message || !*message) return;
    append(": ");
    append_escaped(message, strlen(message), max_error_text);
}

// No exception is caught, because the stack that shows where it came from would be gone by then.
static void on_terminate() {
    leave_trace("other");
    const std::type_info* type = abi::__cxa_current_exception_type();
    if (!type || !*request) usual_terminate();
    begin_reply();
    append("\"error\":\"uncaught exception ");
    const char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    if (name) append_escaped(name, strlen(name), max_error_text);
    try {
        throw;
    } catch (const std::exception& error) {
        append_message(error.what());
    } catch (const char* message) {
        append_message(message);
    } catch (...) {
    }
    append("\"");
    send_reply();
    // tilecheck replaces the process once it has the reply.
    _Exit(1);
}

#endif

// It runs before the submission's global objects are made.
__attribute__((constructor(101))) static void prepare(void) {
    // The submission finds nothing on stdin, and prints only to the log. A shell could arrange
    // that, but each restart would then take half as long again.
    dup2(STDIN_FILENO, requests_fd);
    dup2(STDOUT_FILENO, replies_fd);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (!freopen("/dev/null", "r", stdin)) fclose(stdin);
    // What is printed before a crash should be seen.
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    trace_crashes();
#ifdef __cplusplus
    usual_terminate = std::set_terminate(on_terminate);
#endif
#ifdef __GLIBC__
    // With the usual 8 MiB each, a thread for every cell would use up the memory limit.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, thread_stack_bytes);
    pthread_setattr_default_np(&attributes);
#endif
}

// tilecheck asks for this once a submission has printed a great deal.
// C's streams only get a buffer, because a failed bounds check is recognised by what it prints.
static void mute(void) {
    static bool buffered = false;
    if (!buffered) {
        static char out[1 << 16], err[1 << 12];
        fflush(stdout);
        setvbuf(stdout, out, _IOFBF, sizeof out);
        setvbuf(stderr, err, _IOLBF, sizeof err);
        buffered = true;
    }
    tilecheck_mute();
}

__attribute__((noreturn, noinline)) static void serve(void) {
    FILE* requests = fdopen(requests_fd, "r");
    replies = fdopen(replies_fd, "w");
    while (requests && replies && fgets(request, sizeof request, requests)) {
        if (strcmp(request, "mute\n") == 0) {
            mute();
            continue;
        }
        if (strncmp(request, "edit ", strlen("edit ")) == 0) {
            choose_edits(request + strlen("edit "));
            continue;
        }
        begin_reply();
        if (trial.has_begun) {
            answer_or_abandon();
        } else {
            answer();
        }
        send_reply();
    }
    _Exit(0);
}

// The linker is told to start here, in place of any `main` that the submission has.
//
// A variable that is never set holds whatever was on the stack, and that should be the same on
// every run. So the stack starts at a round address, however large the environment is, and the
// random word with which the C library guards its frames is replaced by a fixed one.
#ifdef __cplusplus
extern "C"
#endif
__attribute__((used)) int __wrap_main(void) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    void* volatile skipped = __builtin_alloca(here % stack_alignment + stack_alignment);
    (void)skipped;
#if defined(__x86_64__) && defined(__GLIBC__)
    __asm__ volatile("movq %0, %%fs:0x28" : : "r"(0x2048204820482000));
#endif
    serve();
}
