#include "server/http/warnings.h"

#include <stdio.h>
#include <string.h>

#define HEADER "Tenconv-Warning"
#define ELLIPSIS "..."

enum { ROOM = 2048, SHARE_STEP = 8 };

static const char *name_of(const tenconv_problem *warning) {
    return tenconv_code_at(warning->code)->name;
}

static bool is_plain(unsigned char byte) {
    return byte >= ' ' && byte < 0x7f && byte != '%';
}

/* Writes at most `share` bytes and a NUL, and cuts only between characters. Returns the size. */
static size_t put_value(char *out, const tenconv_problem *warning, size_t share) {
    size_t size = (size_t)sprintf(out, "%s: ", name_of(warning)), cut = size;
    for (const unsigned char *at = (const unsigned char *)warning->detail; *at; at++) {
        if ((*at & 0xc0) != 0x80 && size + strlen(ELLIPSIS) <= share) {
            cut = size;
        }
        if (size + (is_plain(*at) ? 1 : 3) > share) {
            return cut + (size_t)sprintf(out + cut, ELLIPSIS);
        }
        if (is_plain(*at)) {
            out[size++] = (char)*at;
        } else {
            size += (size_t)sprintf(out + size, "%%%02X", *at);
        }
    }
    out[size] = '\0';
    return size;
}

static size_t size_of_lines(const tenconv_job *job, size_t share) {
    char value[ROOM + 1];
    size_t size = 0;
    const tenconv_problem *warning;
    for (size_t i = 0; (warning = tenconv_warning_at(job, i)); i++) {
        size += strlen(HEADER ": \r\n") + put_value(value, warning, share);
    }
    return size;
}

/* The most bytes that each value may have. */
static size_t fair_share(const tenconv_job *job) {
    size_t share = ROOM;
    while (share > 0 && size_of_lines(job, share) > ROOM) {
        share -= share / SHARE_STEP + 1;
    }
    return share;
}

void warnings_add_headers(const tenconv_job *job, struct MHD_Response *response) {
    if (!tenconv_warning_at(job, 0)) {
        return;
    }
    char codes[512], value[ROOM + 1];
    size_t size = 0, share = fair_share(job);
    const tenconv_problem *warning;
    for (size_t i = 0; size < sizeof codes && (warning = tenconv_warning_at(job, i)); i++) {
        size += (size_t)snprintf(codes + size, sizeof codes - size, "%s%s", i > 0 ? ", " : "",
                                 name_of(warning));
        put_value(value, warning, share);
        MHD_add_response_header(response, HEADER, value);
    }
    MHD_add_response_header(response, "Tenconv-Warnings", codes);
}
