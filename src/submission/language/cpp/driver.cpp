// Speaks the tilecheck protocol for a C++ submission.
//
// It is a translation unit of its own, so that the submission's macros and names cannot reach it
// and its headers cannot hide a missing include. Requests arrive on descriptor 3 and replies leave
// on 4, so the submission may print what it likes.

#include <cxxabi.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <exception>
#include <typeinfo>

// Defined in the glue. It moves `size` by `size` cells and hands each resulting cell to `put`.
void tilecheck_move(size_t size, char** cells, char direction, void (*put)(const char*, size_t));
// Defined in the glue. Writing to cout, cerr and clog does nothing afterwards.
void tilecheck_mute();

namespace {

constexpr size_t max_cells = 32 * 32;
constexpr size_t max_cell_text = 32;
constexpr size_t max_error_text = 500;
constexpr size_t thread_stack_bytes = 1 << 20;
constexpr uintptr_t stack_alignment = 1 << 18;

// Each character takes six bytes at worst, as \u00ff.
char reply[max_cells * (6 * max_cell_text + 8) + 64];
char* reply_end;
size_t side, cells_put;

void append(const char* text) { reply_end = stpcpy(reply_end, text); }

void append_escaped(const char* text, size_t length, size_t most) {
    for (size_t at = 0; at < length && at < most; ++at) {
        const unsigned char c = static_cast<unsigned char>(text[at]);
        if (c < ' ' || c > '~' || c == '"' || c == '\\') {
            reply_end += snprintf(reply_end, 7, "\\u%04x", c);
        } else {
            *reply_end++ = text[at];
        }
    }
}

void put_cell(const char* text, size_t length) {
    append(cells_put == 0 ? "\"board\":[[\"" : cells_put % side == 0 ? "\"],[\"" : "\",\"");
    append_escaped(text, length, max_cell_text);
    if (++cells_put == side * side) append("\"]]");
}

// Called while an exception is being handled.
void append_error(const char* message) {
    const std::type_info* type = abi::__cxa_current_exception_type();
    const char* name = type ? abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr) : nullptr;
    append("\"error\":\"uncaught exception ");
    if (name) append_escaped(name, strlen(name), max_error_text);
    if (*message) append(": ");
    append_escaped(message, strlen(message), max_error_text);
    append("\"");
}

// Requests have a fixed shape, and their strings need no escapes.
void answer(char* request) {
    char* at = strstr(request, "\"board\":");
    if (!at) return append("\"protocol\":1");
    const char direction = strstr(request, "\"direction\":\"")[strlen("\"direction\":\"")];
    static char* cells[max_cells];
    size_t count = 0;
    for (at = strchr(at, '['); (at = strchr(at, '"')); ++at) {
        cells[count++] = ++at;
        at = strchr(at, '"');
        *at = '\0';
    }
    for (side = cells_put = 0; side * side < count;) ++side;
    try {
        tilecheck_move(side, cells, direction, put_cell);
    } catch (const std::exception& error) {
        append_error(error.what());
    } catch (const char* message) {
        append_error(message ? message : "");
    } catch (...) {
        append_error("");
    }
}

// It runs before the submission's global objects are made.
[[gnu::constructor(101)]] void prepare() {
    // What is printed before a crash should be seen.
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
#ifdef __GLIBC__
    // With the usual 8 MiB each, a thread for every cell would use up the memory limit.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, thread_stack_bytes);
    pthread_setattr_default_np(&attributes);
#endif
}

// Not a part of the protocol: tilecheck asks for this once a submission has printed a great deal.
// C's streams only get a buffer, because a failed bounds check is recognised by what it prints.
void mute() {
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

[[noreturn, gnu::noinline]] void serve() {
    FILE* requests = fdopen(3, "r");
    FILE* replies = fdopen(4, "w");
    static char request[max_cells * 24];
    while (requests && replies && fgets(request, sizeof request, requests)) {
        if (strcmp(request, "mute\n") == 0) {
            mute();
            continue;
        }
        reply_end = stpcpy(reply, "{");
        answer(request);
        // The id is read last, so that it is not on the stack for an unset variable to pick up.
        snprintf(reply_end, 32, ",\"id\":%lu}\n", strtoul(strchr(request, ':') + 1, nullptr, 10));
        fflush(stdout);
        fputs(reply, replies);
        fflush(replies);
    }
    _Exit(0);
}

}  // namespace

// The linker is told to start here, in place of any `main` that the submission has.
//
// A variable that is never set holds whatever was on the stack, and that should be the same on
// every run. So the stack starts at a round address, however large the environment is, and the
// random word with which the C library guards its frames is replaced by a fixed one.
extern "C" [[gnu::used]] int __wrap_main() {
    const uintptr_t here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    void* volatile skipped = __builtin_alloca(here % stack_alignment + stack_alignment);
    (void)skipped;
#if defined(__x86_64__) && defined(__GLIBC__)
    __asm__ volatile("movq %0, %%fs:0x28" : : "r"(0x2048204820482000));
#endif
    serve();
}
