// The glue joins a submission to the driver. tilecheck defines the macros in capitals, and includes
// the submission first. Every name is prefixed, because the submission's macros are in force.

// After sync_with_stdio(false), cout has a buffer of its own.
static void tilecheck_flush() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::cout.flush();
#endif
}

void tilecheck_mute() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::ostream* tilecheck_streams[] = {&std::cout, &std::cerr, &std::clog};
    for (std::ostream* tilecheck_stream : tilecheck_streams) {
        if (!tilecheck_stream->exceptions()) tilecheck_stream->setstate(std::ios::badbit);
    }
#endif
}
