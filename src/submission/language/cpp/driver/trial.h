// Lets one process try many edits. Most of them crash or loop, and a restart for each would be slow.

#include <fcntl.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

unsigned short tilecheck_edits[1 << 14];

static struct {
    bool has_begun, is_asking;
    long steps_left;
    sigjmp_buf way_out;
} trial;

// It does nothing unless an edit is being asked.
static void abandon_edit(void) {
    if (trial.is_asking) siglongjmp(trial.way_out, 1);
}

int tilecheck_step(void) {
    if (--trial.steps_left < 0) abandon_edit();
    return 1;
}

// The numbers are the steps allowed, and then each place that is edited with its edit.
static void choose_edits(char* numbers) {
    if (!trial.has_begun) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        trial.has_begun = true;
    }
    memset(tilecheck_edits, 0, sizeof tilecheck_edits);
    trial.steps_left = strtol(numbers, &numbers, 10);
    while (*numbers == ' ') {
        const long place = strtol(numbers, &numbers, 10);
        tilecheck_edits[place] = (unsigned short)strtol(numbers, &numbers, 10);
    }
}
