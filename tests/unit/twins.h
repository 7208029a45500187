/* Holds a fast path against the careful one: two inputs of one meaning, of which only the first is
 * spelled so that the fast path takes it. */
#ifndef TESTS_TWINS_H
#define TESTS_TWINS_H

#include "executors.h"
#include "number_support.h"

enum { DRAFT_ROOM = 4 << 20 };

typedef struct draft {
    size_t size;
    uint8_t bytes[DRAFT_ROOM];
} draft;

static inline void add_span(draft *out, span bytes) {
    assert_true(out->size + bytes.size <= DRAFT_ROOM);
    out->size = (size_t)(put_span(out->bytes + out->size, bytes) - out->bytes);
}

static inline void add_text(draft *out, const char *text) {
    add_span(out, span_of(text));
}

static inline span draft_span(const draft *text) {
    return (span){text->size, text->bytes};
}

#define ONE_OF(seed, items) ((items)[random_below(seed, COUNT_OF(items))])

/* All that a user would see, of an input that ends at an unmapped page. The caller frees it. */
static inline span tell_all(tenconv_job *job, const char *query, span input, size_t piece,
                            bool has_places) {
    fenced memory = fenced_new(input.size);
    char *told = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&told, &size);
    tenconv_code code = operate(job, query, fenced_copy(memory, input, true));
    const tenconv_problem *problem = tenconv_error(job);
    fprintf(stream, "%d %s %s %ld\n", code, problem->detail, problem->path,
            has_places ? (long)problem->offset : 0);
    for (size_t i = 0; (problem = tenconv_warning_at(job, i)); i++) {
        fprintf(stream, "%s\n", problem->detail);
    }
    tenconv_write_ahead(job);
    fenced room = fenced_new(piece);
    for (size_t got = 0; (got = tenconv_read(job, room.end - piece, piece));) {
        fwrite(room.end - piece, 1, got, stream);
    }
    fclose(stream);
    tenconv_job_free(job);
    fenced_free(room);
    fenced_free(memory);
    return (span){size, (uint8_t *)told};
}

/* Returns whether they were accepted. Places are compared if the inputs are of one size. */
static inline bool assert_twins(const char *query, span fast, span careful) {
    span first = tell_all(new_exact_job(NULL), query, fast, 4096, fast.size == careful.size);
    span second = tell_all(new_exact_job(NULL), query, careful, 4096, fast.size == careful.size);
    if (!span_equal(first, second)) {
        fail_msg("%s\n%.*s\n%s\n%s", query, (int)fast.size, fast.data, first.data, second.data);
    }
    bool is_accepted = first.data[0] == '0';
    free((void *)first.data);
    free((void *)second.data);
    return is_accepted;
}

#endif
