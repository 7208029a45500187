/* Seeded messages with every kind of field. They are built, packed and unpacked by protobuf-c
 * alone, and compared member by member, so that no fault can hide behind its own inverse. */
#include "cases.h"

#include "tests/protobuf/syntax.h"

#include <math.h>

#define AT(m, offset, type) ((type *)(void *)((char *)(m) + (offset)))

typedef struct drawing {
    context *cx;
    uint64_t seed;
    bool has_maps;
} drawing;

static bool is_map(const field *f) {
    return strstr(f->name, "_to_") != NULL;
}

static size_t size_of(const field *f) {
    return f->type == PROTOBUF_C_TYPE_BYTES ? sizeof(ProtobufCBinaryData)
           : !field_is_number(f)            ? sizeof(void *)
           : field_is_64_bits(f)            ? 8
                                            : 4;
}

/* No NaN, whose payload text cannot carry, and no -0, which protobuf-c takes for absent. */
static void draw_number(drawing *d, const field *f, void *out) {
    static const int32_t colours[] = {0, 1, 300, -2, 7, INT32_MIN};
    double real = 0;
    uint64_t bits = 0;
    do {
        bits = draw(&d->seed) >> draw(&d->seed) % 64;
        bits = draw(&d->seed) % 2 ? bits : ~bits;
        bits = f->type == PROTOBUF_C_TYPE_BOOL   ? bits & 1
               : f->type == PROTOBUF_C_TYPE_ENUM ? (uint64_t)colours[bits % COUNT_OF(colours)]
                                                 : bits;
        store_uint(out, size_of(f), bits);
        real = f->type == PROTOBUF_C_TYPE_FLOAT    ? *(float *)out
               : f->type == PROTOBUF_C_TYPE_DOUBLE ? *(double *)out
                                                   : 0;
    } while (isnan(real) || (real == 0 && signbit(real)));
}

static message *draw_message(drawing *d, const schema *type, unsigned depth);

static void draw_item(drawing *d, const field *f, unsigned depth, void *out) {
    static const char *const strings[] = {"", "a", "\"q\" \\ '", "line\n\t\x01", "é€😀", "null"};
    if (field_is_number(f)) {
        draw_number(d, f, out);
    } else if (f->type == PROTOBUF_C_TYPE_STRING) {
        *(const char **)out = strings[draw(&d->seed) % COUNT_OF(strings)];
    } else if (f->type == PROTOBUF_C_TYPE_BYTES) {
        uint64_t *bytes = allocate(d->cx, 1, sizeof *bytes);
        *bytes = draw(&d->seed);
        *(ProtobufCBinaryData *)out = (ProtobufCBinaryData){draw(&d->seed) % 9, (uint8_t *)bytes};
    } else {
        *(message **)out = draw_message(d, f->descriptor, depth + 1);
    }
}

static bool has_key_before(message *const *entries, size_t index) {
    const field *key = entries[index]->descriptor->fields;
    for (size_t i = 0; i < index; i++) {
        if (memcmp(AT(entries[i], key->offset, char), AT(entries[index], key->offset, char),
                   size_of(key)) == 0) {
            return true;
        }
    }
    return false;
}

static void draw_list(drawing *d, message *m, const field *f, unsigned depth) {
    size_t wanted = draw(&d->seed) % (field_is_number(f) && draw(&d->seed) % 8 == 0 ? 200 : 5);
    char *items = *AT(m, f->offset, char *) = allocate(d->cx, wanted, size_of(f));
    size_t *count = AT(m, f->quantifier_offset, size_t);
    for (size_t i = 0; i < wanted; i++) {
        draw_item(d, f, depth, items + *count * size_of(f));
        *count += !is_map(f) || !has_key_before((message **)(void *)items, *count);
    }
}

static message *draw_message(drawing *d, const schema *type, unsigned depth) {
    message *m = allocate_zeroed(d->cx, 1, type->sizeof_message);
    protobuf_c_message_init(type, m);
    for (const field *f = type->fields; f < type->fields + type->n_fields; f++) {
        bool is_chosen = f->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
        bool is_left = type == &every__every__descriptor &&
                       (depth > 3 || draw(&d->seed) % (is_chosen ? 12 : 2 + 8 * depth));
        if (is_left || (is_map(f) && !d->has_maps)) {
            continue;
        }
        if (is_chosen) {
            *AT(m, f->quantifier_offset, uint32_t) = f->id;
        }
        if (field_repeats(f)) {
            draw_list(d, m, f, depth);
        } else {
            draw_item(d, f, depth, AT(m, f->offset, char));
        }
    }
    return m;
}

static void assert_same_bytes(span a, span b) {
    assert_int_equal(a.size, b.size);
    assert_true(span_equal(a, b));
}

static void assert_same(const message *ours, const message *theirs);

static void assert_same_item(const field *f, const void *ours, const void *theirs) {
    if (field_is_number(f)) {
        assert_memory_equal(ours, theirs,
                            f->type == PROTOBUF_C_TYPE_BOOL && field_repeats(f) ? 1 : size_of(f));
    } else if (f->type == PROTOBUF_C_TYPE_STRING) {
        assert_string_equal(*(char *const *)ours, *(char *const *)theirs);
    } else if (f->type == PROTOBUF_C_TYPE_BYTES) {
        assert_same_bytes(*(const span *)ours, *(const span *)theirs);
    } else {
        assert_same(*(message *const *)ours, *(message *const *)theirs);
    }
}

static void assert_same(const message *ours, const message *theirs) {
    if (!ours || !theirs) {
        assert_ptr_equal(ours, theirs);
        return;
    }
    const schema *type = theirs->descriptor;
    for (const field *f = type->fields; f < type->fields + type->n_fields; f++) {
        if (f->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
            uint32_t chosen = *AT(theirs, f->quantifier_offset, uint32_t);
            assert_int_equal(*AT(ours, f->quantifier_offset, uint32_t), chosen);
            if (chosen != f->id) {
                continue;
            }
        }
        if (!field_repeats(f)) {
            assert_same_item(f, AT(ours, f->offset, char), AT(theirs, f->offset, char));
            continue;
        }
        size_t count = *AT(theirs, f->quantifier_offset, size_t);
        size_t our_size = f->type == PROTOBUF_C_TYPE_BOOL ? 1 : size_of(f);
        assert_int_equal(*AT(ours, f->quantifier_offset, size_t), count);
        for (size_t i = 0; i < count; i++) {
            assert_same_item(f, *AT(ours, f->offset, char *) + i * our_size,
                             *AT(theirs, f->offset, char *) + i * size_of(f));
        }
    }
}

static span pack(context *cx, const message *m) {
    uint8_t *bytes = allocate(cx, protobuf_c_message_get_packed_size(m), 1);
    return (span){protobuf_c_message_pack(m, bytes), bytes};
}

static const Every__Every *read_checked(context *cx, int syntax, span input, const message *drawn) {
    const Every__Every *read = read_every(cx, NULL, syntax, input);
    assert_string_equal(cx->job->error.detail, "");
    assert_int_equal(cx->job->warning_count, 0);
    assert_same((const message *)read, drawn);
    return read;
}

static void check_seed(context *cx, uint64_t seed) {
    drawing d = {cx, seed, seed % 2};
    const message *drawn = draw_message(&d, &every__every__descriptor, 0);
    span packed = pack(cx, drawn);
    const Every__Every *read = read_checked(cx, AS_BINARY, packed, drawn);
    for (const char *syntax = "jptb"; *syntax; syntax++) {
        read = read_checked(cx, *syntax, write_every(cx, NULL, *syntax, read), drawn);
    }
    span written = write_every(cx, NULL, AS_BINARY, read);
    if (!d.has_maps) { /* protobuf-c alone leaves an entry's defaults out */
        assert_same_bytes(written, packed);
    }
    Every__Every *unpacked = every__every__unpack(NULL, written.size, written.data);
    assert_non_null(unpacked);
    assert_same_bytes(pack(cx, &unpacked->base), packed);
    every__every__free_unpacked(unpacked, NULL);
}

static void every_syntax_agrees_with_protobuf_c(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        context cx;
        job_state job;
        start_context(&cx, &job);
        check_seed(&cx, seed);
        arena_free(&cx.memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_syntax_agrees_with_protobuf_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
