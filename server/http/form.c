#include "server/http/form.h"

#include <string.h>

#include "server/http/media.h"

enum { LONGEST_BOUNDARY = 200, LONGEST_OPTION = 64 * 1024 };

typedef struct form_reader {
    span rest;
    char delimiter[LONGEST_BOUNDARY + sizeof "\r\n--"];
    bool ended;
} form_reader;

typedef struct form_part {
    span disposition, content_type, transfer_encoding, content;
} form_part;

/* Takes from `rest` what comes before `mark`, and the mark. */
static bool take_until(span *rest, const char *mark, span *before) {
    const uint8_t *found = memmem(rest->data, rest->size, mark, strlen(mark));
    if (found) {
        *before = span_between(rest->data, found);
        *rest = skip_bytes(*rest, before->size + strlen(mark));
    }
    return found != NULL;
}

/* After a boundary comes "--" if it is the last, or else only its line's end. */
static bool take_boundary_end(form_reader *form) {
    span rest = form->rest;
    form->ended = span_starts(rest, "--");
    rest = skip_bytes(rest, form->ended ? 2 : 0);
    while (span_starts(rest, " ") || span_starts(rest, "\t")) {
        rest = skip_bytes(rest, 1);
    }
    if (!span_starts(rest, "\r\n") && !(form->ended && (rest.size == 0 || *rest.data == '\n'))) {
        return false;
    }
    form->rest = skip_bytes(rest, 2);
    return true;
}

static bool take_content(form_reader *form, span *content) {
    const uint8_t *start = form->rest.data;
    for (span piece; take_until(&form->rest, form->delimiter, &piece);) {
        if (take_boundary_end(form)) {
            *content = span_between(start, span_end(piece));
            return true;
        }
    }
    return false;
}

/* The first boundary needs no line's end before it. */
static bool skip_preamble(form_reader *form) {
    const char *dashed = form->delimiter + 2;
    span preamble;
    if (span_starts(form->rest, dashed)) {
        form->rest = skip_bytes(form->rest, strlen(dashed));
        return take_boundary_end(form);
    }
    return take_content(form, &preamble);
}

static bool take_part(form_reader *form, form_part *part) {
    *part = (form_part){span_of(""), span_of(""), span_of("binary"), span_of("")};
    for (span line; take_until(&form->rest, "\r\n", &line);) {
        if (line.size == 0) {
            return take_content(form, &part->content);
        }
        span name = list_next(&line, ':');
        if (same_in_any_case(name, "Content-Disposition")) {
            part->disposition = line;
        } else if (same_in_any_case(name, "Content-Type")) {
            part->content_type = line;
        } else if (same_in_any_case(name, "Content-Transfer-Encoding")) {
            part->transfer_encoding = trim_spaces(line);
        }
    }
    return false;
}

static bool check_encoding(http_request *request, span encoding) {
    return same_in_any_case(encoding, "binary") || same_in_any_case(encoding, "8bit") ||
           same_in_any_case(encoding, "7bit") ||
           request_fail(request, TENCONV_UNSUPPORTED_FORMAT,
                        "A part of the form has the Content-Transfer-Encoding \"%s\"; send it as "
                        "it is",
                        percent_escape(encoding).text);
}

/* The byte after a name or a value is part of the form's syntax, which has been read. */
static const char *terminate(span text) {
    ((char *)text.data)[text.size] = '\0';
    return span_chars(text);
}

static bool set_option(http_request *request, const form_part *part) {
    span name;
    if (!find_parameter(part->disposition, "name", &name)) {
        return request_fail(request, TENCONV_MALFORMED,
                            "A part of the form has no name in its Content-Disposition");
    }
    if (part->content.size > LONGEST_OPTION || memchr(part->content.data, 0, part->content.size) ||
        memchr(name.data, 0, name.size)) {
        return request_fail(request, TENCONV_BAD_OPTION,
                            "The form's field \"%s\" is binary or too long for an option; if it is "
                            "the document, send it as a file, with a filename",
                            percent_escape(name).text);
    }
    tenconv_set(request->job, terminate(name), terminate(part->content));
    return true;
}

/* NULL if no role takes this part. */
static uploaded_file *place_of(const form_part *part, form_files wanted) {
    span name = span_of("");
    find_parameter(part->disposition, "name", &name);
    for (size_t i = 0; wanted.roles[i]; i++) {
        if (!wanted.roles[1] || span_is(name, wanted.roles[i])) {
            return &wanted.files[i];
        }
    }
    return NULL;
}

static bool use_part(http_request *request, const form_part *part, form_files wanted) {
    span filename;
    if (!find_parameter(part->disposition, "filename", &filename) &&
        !find_parameter(part->disposition, "filename*", &filename)) {
        return check_encoding(request, part->transfer_encoding) && set_option(request, part);
    }
    uploaded_file *file = place_of(part, wanted);
    /* A browser sends a file input that was left blank as an empty file with an empty name. */
    if (!file || file->content.data || (filename.size == 0 && part->content.size == 0)) {
        return true;
    }
    *file = (uploaded_file){part->content, part->content_type};
    return check_encoding(request, part->transfer_encoding);
}

bool form_read(http_request *request, uploaded_file body, form_files wanted) {
    span boundary;
    if (!find_parameter(body.content_type, "boundary", &boundary) || boundary.size == 0 ||
        boundary.size > LONGEST_BOUNDARY) {
        return request_fail(request, TENCONV_MALFORMED,
                            "The Content-Type multipart/form-data has no usable boundary; let the "
                            "HTTP library set that header");
    }
    form_reader form = {.rest = body.content};
    snprintf(form.delimiter, sizeof form.delimiter, "\r\n--%.*s", (int)boundary.size,
             span_chars(boundary));
    bool whole = skip_preamble(&form);
    for (form_part part; whole && !form.ended && (whole = take_part(&form, &part));) {
        if (!use_part(request, &part, wanted)) {
            return false;
        }
    }
    if (!whole) {
        return request_fail(request, TENCONV_MALFORMED,
                            "The form ends before its last boundary \"--%s--\": it was cut short, "
                            "or its lines do not end in CR LF",
                            percent_escape(boundary).text);
    }
    return wanted.roles[1] || wanted.files[0].content.data ||
           request_fail(request, TENCONV_MALFORMED,
                        "The form has no file; send the document as a part with a filename, as "
                        "curl -F file=@tensor.pb does");
}
