#include "support.h"

#include "api/job.h"
#include "base/utf8.h"

uint64_t draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (*seed ^ *seed >> 32) * 0x9e3779b97f4a7c15U;
    return mixed ^ mixed >> 29;
}

span read_whole_file(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = ftell(file);
    uint8_t *bytes = calloc(size + 1, 1);
    rewind(file);
    REQUIRE(fread(bytes, 1, size, file) == size);
    fclose(file);
    return (span){size, bytes};
}

tenconv_job *new_exact_job(const tenconv_allocator *allocator) {
    tenconv_job *job = tenconv_job_new(allocator);
    if (job) {
        job->work.state.supply.large_bytes = 0;
    }
    return job;
}

void set_options(tenconv_job *job, const char *query) {
    char *copy = strdup(query);
    char *rest = copy;
    for (char *value = NULL; (value = strsep(&rest, "&"));) {
        const char *name = strsep(&value, "=");
        if (strcmp(name, "max_tensor") == 0) {
            tenconv_set_max_tensor(job, strtoull(value, NULL, 10));
        } else if (strcmp(name, "batch_bytes") == 0 && job) {
            job->work.batch_bytes = strtoull(value, NULL, 10);
        } else if (*name && strcmp(name, "op") != 0) {
            tenconv_set(job, name, value);
        }
    }
    free(copy);
}

static void require_clean(const char *text) {
    REQUIRE(utf8_is_valid(span_of(text)));
    for (; *text; text++) {
        REQUIRE((unsigned char)*text >= 0x20);
    }
}

static void read_answer(outcome *result, size_t piece) {
    uint8_t *buffer = malloc(piece);
    FILE *stream = open_memstream(&result->bytes, &result->size);
    for (size_t size = 1; size;) {
        const void *borrowed = NULL;
        size = tenconv_borrow(result->job, &borrowed);
        bool is_borrowed = size != 0;
        size = is_borrowed ? size : tenconv_read(result->job, buffer, piece);
        fwrite(is_borrowed ? borrowed : buffer, 1, size, stream);
    }
    fclose(stream);
    free(buffer);
    const tenconv_answer *answer = tenconv_answer_of(result->job);
    REQUIRE(result->code != TENCONV_OK ||
            (answer->size < 0 ? !answer->binary : answer->size == (int64_t)result->size));
    REQUIRE(result->code == TENCONV_OK || result->size == 0);
    REQUIRE(answer->binary || utf8_is_valid(answer_of(result)));
}

tenconv_code operate(tenconv_job *job, const char *query, span input) {
    set_options(job, query);
    return strstr(query, "op=inspect")    ? tenconv_inspect(job, input.data, input.size)
           : strstr(query, "op=validate") ? tenconv_validate(job, input.data, input.size, NULL)
           : strstr(query, "op=tidy")     ? tenconv_tidy_json(job, input.data, input.size)
                                          : tenconv_convert(job, input.data, input.size);
}

outcome run_job(tenconv_job *job, const char *query, span input, size_t piece) {
    outcome result = {.job = job, .input = malloc(input.size ? input.size : 1)};
    put_span(result.input, input);
    result.code = operate(job, query, (span){input.size, result.input});
    const tenconv_problem *problem = tenconv_error(job);
    const source *blamed = job->work.cx.job->error.source;
    REQUIRE(problem->code == result.code);
    REQUIRE(problem->offset <= (int64_t)input.size || (blamed && blamed->is_inflated));
    REQUIRE((result.code == TENCONV_OK) == (*problem->detail == 0));
    require_clean(problem->detail);
    require_clean(problem->path);
    require_clean(problem->excerpt);
    for (size_t i = 0; (problem = tenconv_warning_at(job, i)); i++) {
        require_clean(problem->detail);
        size_t used = strlen(result.warnings);
        snprintf(result.warnings + used, sizeof result.warnings - used, "%s%s", i ? " " : "",
                 tenconv_code_at(problem->code)->name);
    }
    read_answer(&result, piece);
    return result;
}

outcome run_query(const char *query, span input) {
    return run_job(new_exact_job(NULL), query, input, 4096);
}

void outcome_free(outcome *result) {
    tenconv_job_free(result->job);
    free(result->input);
    free(result->bytes);
}

static tenconv_code resize_metered(void *own, void **block, size_t old_bytes, size_t new_bytes) {
    meter *books = own;
    if (new_bytes && ++books->calls == books->acts_at) {
        if (!books->action) {
            return TENCONV_BUSY;
        }
        books->action(books);
    }
    books->live += new_bytes - old_bytes;
    books->peak = greatest(books->peak, books->live);
    void *moved = new_bytes ? realloc(*block, new_bytes) : (free(*block), NULL);
    *block = moved;
    return TENCONV_OK;
}

tenconv_allocator metered(meter *books) {
    return (tenconv_allocator){resize_metered, books};
}

cost cost_of(const char *query, span input) {
    meter books = {0};
    tenconv_allocator allocator = metered(&books);
    tenconv_job *job = tenconv_job_new(&allocator);
    cost spent = {.code = operate(job, query, input)};
    spent.output = tenconv_measure(job);
    spent.peak = books.peak;
    tenconv_job_free(job);
    REQUIRE(books.live == 0);
    return spent;
}

span repeat_between(span head, span unit, size_t times, span tail) {
    uint8_t *bytes = malloc(head.size + unit.size * times + tail.size + 1);
    uint8_t *end = put_span(bytes, head);
    for (size_t i = 0; i < times; i++) {
        end = put_span(end, unit);
    }
    return span_between(bytes, put_span(end, tail));
}
