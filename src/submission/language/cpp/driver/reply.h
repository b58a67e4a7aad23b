// Builds the text of one reply. The driver adds the id last.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "interface.h"

enum { max_cells = tilecheck_max_side * tilecheck_max_side, max_cell_text = 32, max_number_text = 32 };
enum { reply_bytes = 1 << 22, reply_margin = 1 << 12 };

static char reply[reply_bytes];
static char* reply_end;
static size_t side;
// Cells are the exam's strings.
static bool is_hex;
// Why the reply is an error.
static const char* refusal;

// What an adapter notes as it moves. It may set each more than once.
static struct {
    bool has_score, has_moved, moved;
    tilecheck_number score;
} noted;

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

// For a board's cells, on which snprintf would take longer than most moves.
static void append_digits(tilecheck_number number, int base) {
    if (number >= base) append_digits(number / base, base);
    *reply_end++ = "0123456789abcdef"[number % base];
}

static void begin_reply(void) {
    reply_end = stpcpy(reply, "{");
    refusal = NULL;
}

static void begin_value(void) {
    // A vector may come back with any number of cells.
    if (reply_end > reply + sizeof reply - reply_margin) {
        begin_reply();
        refusal = "the function gave back far more than a board";
    }
    const char last = reply_end[-1];
    if (last != '[' && last != '{' && last != ':') *reply_end++ = ',';
}

void tilecheck_open(char bracket) {
    begin_value();
    *reply_end++ = bracket;
}

void tilecheck_close(char bracket) { *reply_end++ = bracket; }

void tilecheck_put_json(const char* json) {
    begin_value();
    append(json);
}

void tilecheck_put_text(const char* text, size_t length) {
    tilecheck_open('"');
    append_escaped(text, length, max_cell_text);
    *reply_end++ = '"';
}

void tilecheck_put_key(const char* key) {
    tilecheck_put_text(key, strlen(key));
    *reply_end++ = ':';
}

void tilecheck_put_number(tilecheck_number number) {
    begin_value();
    if (number == 0) {
        append(is_hex ? "\"\"" : "0");
    } else if (number < 0) {
        append_number(is_hex ? "\"%lld\"" : "%lld", number);
    } else if (is_hex) {
        append("\"0x");
        append_digits(number, 16);
        append("\"");
    } else {
        append_digits(number, 10);
    }
}

void tilecheck_put_real(double number) {
    begin_value();
    reply_end += snprintf(reply_end, max_number_text, "%.17g", number);
}

void tilecheck_list(const char* listing, size_t own_side) {
    tilecheck_put_json(listing);
    --reply_end;
    append_number(",\"size\":%lld}", (tilecheck_number)own_side);
}

tilecheck_number tilecheck_read(const char* cell) { return strtoll(cell, NULL, 0); }

void tilecheck_refuse_size(void) { refusal = "the function takes no board of this size"; }

void tilecheck_score(tilecheck_number score) {
    noted.has_score = true;
    noted.score = score;
}

void tilecheck_moved(tilecheck_number moved) {
    noted.has_moved = true;
    noted.moved = moved != 0;
}
