// Says on stderr where the program was when it crashed or exited. `crash.rs` reads that line.

#ifdef __linux__

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unwind.h>

// The line must fit in the end of the output that tilecheck keeps.
enum { max_frames = 48, max_frames_seen = 256, null_page_bytes = 1 << 16, below_stack = 1 << 16 };

// The linker marks where the program's own code lies.
extern char __executable_start[], __etext[];

static char signal_stack[1 << 16];
static uintptr_t stack_top;

static struct {
    const char* cause;
    int error_number, signal_number;
    size_t kept, seen;
    uintptr_t frames[max_frames];
} trace;

static _Unwind_Reason_Code keep_frame(struct _Unwind_Context* context, void* unused) {
    (void)unused;
    int is_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
    // A return address may belong to the line after the call.
    if (!is_interrupted) --address;
    if (address >= (uintptr_t)__executable_start && address < (uintptr_t)__etext) {
        trace.frames[trace.kept++] = address;
    }
    const bool is_enough = trace.kept == max_frames || ++trace.seen == max_frames_seen;
    return is_enough ? _URC_END_OF_STACK : _URC_NO_REASON;
}

// The program itself comes first.
static int read_load_address(struct dl_phdr_info* object, size_t size, void* address) {
    (void)size;
    *(uintptr_t*)address = object->dlpi_addr;
    return 1;
}

static void print_trace(void) {
    uintptr_t load_address = 0;
    dl_iterate_phdr(read_load_address, &load_address);
    static char line[128 + 24 * max_frames];
    char* end = line;
    end += snprintf(end, 100, "\ntilecheck-trace {\"cause\":\"%s\",\"errno\":%d,\"frames\":[",
                    trace.cause, trace.error_number);
    for (size_t at = 0; at < trace.kept; ++at) {
        end += snprintf(end, 24, "%s%zu", at ? "," : "", (size_t)(trace.frames[at] - load_address));
    }
    end += snprintf(end, 4, "]}\n");
    // A submission may have a `write` of its own.
    const struct iovec whole = {line, (size_t)(end - line)};
    if (writev(2, &whole, 1) < 0) return;
}

// Only the first cause counts: an exception goes on to abort.
static void leave_trace(const char* cause) {
    abandon_edit();
    if (trace.cause) return;
    trace.cause = cause;
    trace.error_number = errno;
    _Unwind_Backtrace(keep_frame, NULL);
    print_trace();
}

static bool is_stack_overflow(uintptr_t address, const ucontext_t* context) {
#if defined(__x86_64__)
    const uintptr_t stack_pointer = (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    const uintptr_t stack_pointer = context->uc_mcontext.sp;
#else
    const uintptr_t stack_pointer = context ? stack_top : 0;
#endif
    // Only the main thread has the signal stack.
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    const bool is_main_thread = here - (uintptr_t)signal_stack < sizeof signal_stack;
    return is_main_thread && address < stack_top && address + below_stack >= stack_pointer;
}

static const char* cause_of(const siginfo_t* info, const ucontext_t* context) {
    const uintptr_t address = (uintptr_t)info->si_addr;
    if (info->si_signo == SIGABRT) return "abort";
    // The program sent it to itself.
    if (info->si_code <= 0) return "other";
    if (info->si_signo == SIGFPE) return "division";
    if (info->si_signo != SIGSEGV && info->si_signo != SIGBUS) return "other";
    if (is_in_fence(address)) return "outside-board";
    // For an address that cannot exist, the kernel gives 0.
    if (address < null_page_bytes && info->si_code != SI_KERNEL) return "null-pointer";
    return is_stack_overflow(address, context) ? "stack-overflow" : "bad-address";
}

static void on_signal(int number, siginfo_t* info, void* context) {
    abandon_edit();
    if (trace.signal_number == 0) {
        trace.signal_number = number;
        leave_trace(cause_of(info, (const ucontext_t*)context));
    } else {
        // The stack is too damaged to follow further.
        print_trace();
    }
    static struct sigaction as_usual;
    sigaction(trace.signal_number, &as_usual, NULL);
    pthread_kill(pthread_self(), trace.signal_number);
}

static void on_exit_call(void) { leave_trace("other"); }

static void trace_crashes(void) {
    stack_top = (uintptr_t)__builtin_frame_address(0);
    static stack_t stack;
    stack.ss_sp = signal_stack;
    stack.ss_size = sizeof signal_stack;
    sigaltstack(&stack, NULL);

    static struct sigaction action;
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    for (size_t at = 0; at < sizeof fatal / sizeof *fatal; ++at) {
        // A sanitizer's own report says more.
        struct sigaction earlier;
        sigaction(fatal[at], NULL, &earlier);
        if (earlier.sa_handler == SIG_DFL) sigaction(fatal[at], &action, NULL);
    }
    atexit(on_exit_call);
}

#else

static inline void leave_trace(const char* cause) { (void)cause; }
static void trace_crashes(void) {}

#endif
