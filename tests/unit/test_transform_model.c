/* slice, transpose and reshape against a model that finds each element by its index. */
#include "cases.h"

#include "api/job.h"
#include "read/load.h"
#include "read/select.h"
#include "values/proto.h"

enum { MOST_AXES = 4, MOST_VALUES = 8192 };

/* For each element, which one of the input it is. */
typedef struct model {
    size_t rank;
    int64_t dims[MOST_AXES];
    size_t count;
    size_t from[MOST_VALUES];
} model;

static int64_t between(uint64_t *seed, int64_t low, int64_t high) {
    return low + (int64_t)(draw(seed) % (uint64_t)(high - low + 1));
}

static size_t product(const int64_t *dims, size_t rank) {
    return rank ? (size_t)dims[0] * product(dims + 1, rank - 1) : 1;
}

/* Keeps the indexes `picks` of one axis. */
static void pick(model *m, size_t axis, const int64_t *picks, size_t count) {
    const model old = *m;
    size_t inner = product(m->dims + axis + 1, m->rank - axis - 1);
    m->dims[axis] = (int64_t)count;
    m->count = product(m->dims, m->rank);
    for (size_t i = 0; count && inner && i < m->count; i++) {
        size_t row = i / inner / count * (size_t)old.dims[axis] + (size_t)picks[i / inner % count];
        m->from[i] = old.from[row * inner + i % inner];
    }
}

static void draw_range(uint64_t *seed, model *m, size_t axis, phrase *query) {
    int64_t size = m->dims[axis];
    int64_t stride = between(seed, 1, draw(seed) % 2 ? 1 : 3) * (draw(seed) % 3 ? 1 : -1);
    int64_t ends[2] = {stride > 0 ? -999 : 999, stride > 0 ? 999 : -999};
    for (size_t i = 0; i < 2; i++) {
        if (draw(seed) % 3 == 0) {
            ends[i] = between(seed, -size - 2, size + 2);
            phrase_add(query, "%" PRId64, ends[i]);
        }
        ends[i] += ends[i] < 0 ? size : 0;
        phrase_add(query, ":");
    }
    phrase_add(query, "%" PRId64 ",", stride);
    int64_t picks[128];
    size_t count = 0;
    for (int64_t i = 0, passed = 0; i < size; i++) {
        int64_t at = stride > 0 ? i : size - 1 - i;
        bool is_inside = stride > 0 ? at >= ends[0] && at < ends[1] : at <= ends[0] && at > ends[1];
        if (is_inside && passed++ % stride == 0) {
            picks[count++] = at;
        }
    }
    pick(m, axis, picks, count);
}

static void draw_slice(uint64_t *seed, model *m, phrase *query) {
    size_t axis = (size_t)between(seed, 0, draw(seed) % 2 ? 0 : (int64_t)m->rank);
    phrase_add(query, "&slice=...,");
    while (axis < m->rank) {
        int64_t size = m->dims[axis];
        if (size == 0 || draw(seed) % 5) {
            draw_range(seed, m, axis++, query);
            continue;
        }
        int64_t index = between(seed, 0, size - 1);
        phrase_add(query, "%" PRId64 ",", draw(seed) % 2 ? index : index - size);
        pick(m, axis, &index, 1);
        memmove(m->dims + axis, m->dims + axis + 1, (--m->rank - axis) * sizeof *m->dims);
    }
}

static void draw_transpose(uint64_t *seed, model *m, phrase *query) {
    const model old = *m;
    size_t order[MOST_AXES] = {0};
    for (size_t i = 0; i < m->rank; i++) {
        size_t other = draw(seed) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    phrase_add(query, "&transpose=");
    for (size_t i = 0; i < m->rank; i++) {
        m->dims[i] = old.dims[order[i]];
        phrase_add(query, "%zu,", order[i]);
    }
    for (size_t i = 0; i < m->count; i++) {
        size_t at = 0;
        for (size_t axis = m->rank, rest = i; axis--; rest /= (size_t)m->dims[axis]) {
            at += rest % (size_t)m->dims[axis] *
                  product(old.dims + order[axis] + 1, m->rank - order[axis] - 1);
        }
        m->from[i] = old.from[at];
    }
}

static void draw_shape(uint64_t *seed, model *m) {
    do {
        m->rank = draw(seed) % (MOST_AXES + 1);
        for (size_t i = 0; i < m->rank; i++) {
            m->dims[i] = between(seed, draw(seed) % 8 != 0, draw(seed) % 3 ? 5 : 90);
        }
        m->count = product(m->dims, m->rank);
    } while (m->count > MOST_VALUES);
    for (size_t i = 0; i < m->count; i++) {
        m->from[i] = i;
    }
}

static const void *draw_values(context *cx, uint64_t *seed, const tensor *t) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    uint8_t *values = allocate(cx, t->stored, 16);
    assert_non_null(values);
    for (size_t i = 0; i < t->stored * dtype_size(t->dtype); i++) {
        values[i] = (uint8_t)(draw(seed) % (t->dtype->kind == KIND_BOOL
                                                ? 2
                                                : 1U << least(dtype_value_bits(t->dtype), 8)));
    }
    for (size_t i = 0; dtype_size(t->dtype) == 0 && i < t->stored; i++) {
        if (t->dtype->kind == KIND_STRING) {
            ((span *)(void *)values)[i] = (span){draw(seed) % 9, (const uint8_t *)letters + i % 17};
            continue;
        }
        message *element = message_new(cx, element_schema(t->dtype));
        const field *name =
            field_named(element, t->dtype->kind == KIND_VARIANT ? "type_name" : "name");
        assert_true(field_put_bytes(cx, element, name, span_of(letters + i % 26), NULL));
        ((message **)(void *)values)[i] = element;
    }
    return values;
}

/* Of a message, its name. */
static span element_at(const tensor *t, size_t index) {
    static const uint8_t zero[16] = {0};
    size_t size = dtype_size(t->dtype);
    if (size) {
        return (span){
            size, t->stored ? (const uint8_t *)t->data + least(index, t->stored - 1) * size : zero};
    }
    if (t->dtype->kind == KIND_STRING) {
        return tensor_string(t, index);
    }
    if (index >= t->stored) {
        return span_of("");
    }
    const message *element = ((message *const *)t->data)[index];
    number_run name = field_bytes(
        element, field_named(element, t->dtype->kind == KIND_VARIANT ? "type_name" : "name"), 0);
    return (span){(size_t)name.count, name.data};
}

static bool load_as_it_is(context *cx, tensor *t, const tensor_hints *hints) {
    (void)hints;
    return t->dtype && !failed(cx);
}

static void check_one(uint64_t *seed, const dtype *type) {
    static model m;
    tenconv_job *job = new_exact_job(NULL);
    context *cx = &job->work.cx;
    draw_shape(seed, &m);
    tensor input = {.load = load_as_it_is, .dtype = type, .count = m.count};
    input.stored =
        draw(seed) % 2 ? m.count : draw(seed) % (least(m.count, draw(seed) % 2 ? 4 : m.count) + 1);
    input.data = draw_values(cx, seed, &input);
    assert_true(shape_copy(cx, &input.shape, m.dims, m.rank));
    phrase query = {"check=true"};
    if (draw(seed) % 3) {
        draw_slice(seed, &m, &query);
    }
    if (draw(seed) % 3) {
        draw_transpose(seed, &m, &query);
    }
    if (draw(seed) % 4 == 0) {
        phrase_add(&query, "&reshape=1,-1");
        m.rank = 2;
        m.dims[0] = 1;
        m.dims[1] = (int64_t)m.count;
    }
    set_options(job, query.text);
    opened o = {.cx = cx, .options = &job->work.options};
    assert_true(document_add(cx, &o.doc, &input) && opened_select(&o, o.options) &&
                opened_load_all(&o, (purpose){0}));
    const tensor *output = document_tensor(&o.doc, 0);
    bool is_same = shape_matches(output->shape, (shape){m.dims, m.rank}) &&
                   output->count == m.count && output->stored <= m.count;
    for (size_t i = 0; is_same && i < m.count; i++) {
        is_same = span_equal(element_at(output, i), element_at(&input, m.from[i]));
    }
    if (!is_same) {
        fail_msg("%s %s with %" PRIu64 " stored: %s", type->name, shape_phrase(input.shape).text,
                 input.stored, query.text);
    }
    tenconv_job_free(job);
}

static void every_dtype_follows_the_model(void **state) {
    (void)state;
    uint64_t seed = 14;
    for (size_t i = 0; dtype_at(i); i++) {
        for (int round = 0; round < 300; round++) {
            check_one(&seed, dtype_at(i));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_dtype_follows_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
