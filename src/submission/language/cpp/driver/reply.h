// Builds the text of one reply. Each field ends with a comma, and the driver adds the id last.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "interface.h"

enum { max_cells = 32 * 32, max_cell_text = 32, max_number_text = 32, max_list_text = 200 };
enum { reply_margin = 512 };

// Each character takes six bytes at worst, as \u00ff.
static char reply[max_cells * (6 * max_cell_text + 8) + 2 * reply_margin];
static char* reply_end;
static size_t side, rows_put;
// Cells are the exam's strings.
static bool is_hex;

// The optional fields of a move. An adapter may set each more than once.
static struct {
    bool has_score, has_moved, moved;
    tilecheck_number score;
} outcome;

// For the reply to hello, each after a comma.
static char abilities[max_list_text];

static void append(const char* text) { reply_end = stpcpy(reply_end, text); }

static void append_escaped(const char* text, size_t length, size_t most) {
    for (size_t at = 0; at < length && at < most; ++at) {
        const unsigned char c = (unsigned char)text[at];
        if (c < ' ' || c > '~' || c == '"' || c == '\\') {
            reply_end += snprintf(reply_end, 7, "\\u%04x", c);
        } else {
            *reply_end++ = text[at];
        }
    }
}

static void append_number(const char* format, tilecheck_number number) {
    reply_end += snprintf(reply_end, max_number_text, format, number);
}

static void begin_reply(void) {
    reply_end = stpcpy(reply, "{");
    rows_put = 0;
    outcome.has_score = outcome.has_moved = false;
}

tilecheck_number tilecheck_read(const char* cell) { return strtoll(cell, NULL, 0); }

// A vector may come back with any number of rows and cells, and the reply must hold them.
static bool has_room(void) { return reply + sizeof reply - reply_end > reply_margin; }

void tilecheck_begin_row(void) {
    if (has_room()) append(rows_put++ == 0 ? "\"board\":[[" : "],[");
}

static void begin_cell(void) {
    if (reply_end[-1] != '[') *reply_end++ = ',';
}

void tilecheck_put_text(const char* text, size_t length) {
    begin_cell();
    *reply_end++ = '"';
    append_escaped(text, length, max_cell_text);
    *reply_end++ = '"';
}

void tilecheck_put_number(tilecheck_number number) {
    if (!has_room()) return;
    begin_cell();
    if (number == 0) {
        append(is_hex ? "\"\"" : "0");
    } else if (is_hex) {
        append_number(number > 0 ? "\"0x%llx\"" : "\"%lld\"", number);
    } else {
        append_number("%lld", number);
    }
}

void tilecheck_answer(tilecheck_number yes) {
    append(yes ? "\"answer\":true," : "\"answer\":false,");
}

void tilecheck_refuse_size(void) {
    append("\"error\":\"the function takes no board of this size\",\"breaks_contract\":true,");
}

void tilecheck_score(tilecheck_number score) {
    outcome.has_score = true;
    outcome.score = score;
}

void tilecheck_moved(tilecheck_number moved) {
    outcome.has_moved = true;
    outcome.moved = moved != 0;
}

void tilecheck_offer(const char* ability) {
    const size_t length = strlen(abilities);
    snprintf(abilities + length, sizeof abilities - length, ",\"%s\"", ability);
}

void tilecheck_declare_size(size_t size) { append_number("\"sizes\":[%lld],", (tilecheck_number)size); }

void tilecheck_declare_true(const char* key) {
    reply_end += snprintf(reply_end, max_list_text, "\"%s\":true,", key);
}

void tilecheck_declare_number(const char* key, double number) {
    reply_end += snprintf(reply_end, max_list_text, "\"%s\":%.17g,", key, number);
}
