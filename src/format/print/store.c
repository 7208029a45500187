#include "format/print/values.h"
#include "values/leaf.h"

/* The scan has checked the brackets and the commas, so here they are only passed. */
static bool read_next_item(json *j, print_item *item) {
    for (int next = json_peek(j);; next = json_peek(j)) {
        if (next == ',' || next == ']' || next == ')' || print_at_list(j)) {
            j->at++;
        } else if ((next != '.' && next < 0x80) || !print_take_cut(j)) {
            return print_read_item(j, true, item);
        }
    }
}

static bool store_complex(context *cx, leaf_reader *leaves, const print_item *item, uint8_t *out) {
    const dtype *type = leaves->type;
    if (item->imaginary.size == 0) {
        return reject(cx, TENCONV_INVALID_VALUE, item->token.at,
                      "%s needs both parts of each value, as in 1.+0.j, but found %s", type->name,
                      json_describe(&item->token).text);
    }
    const span parts[] = {item->token.text, item->imaginary};
    for (size_t i = 0; i < COUNT_OF(parts); i++, out += leaf_size(type)) {
        if (!infer_store(cx, leaves->numbers, parts[i], item->token.at, out)) {
            return leaf_widen(leaves, cx);
        }
    }
    return true;
}

/* False without an error asks for leaves->retry. */
static bool store_item(json *j, leaf_reader *leaves, uint64_t index, uint8_t *out) {
    print_item item;
    if (!read_next_item(j, &item)) {
        return false;
    }
    if (leaves->type->kind == KIND_COMPLEX) {
        return store_complex(j->cx, leaves, &item, out);
    }
    if (item.imaginary.size) {
        return reject(j->cx, TENCONV_INVALID_VALUE, item.token.at,
                      "this value is complex, which %s cannot hold", leaves->type->name);
    }
    if (leaves->type->kind == KIND_STRING && item.token.kind != TOKEN_STRING &&
        !leaves->is_inferred) {
        return json_refuse_kind(j, &item.token,
                                "a string, the only kind of object that a tensor holds");
    }
    return leaf_store(leaves, j, &item.token, index, out);
}

static bool store_all(json j, const print_values *values, leaf_reader *leaves, tensor *t) {
    size_t size = leaf_size(leaves->type) * dtype_parts(leaves->type);
    uint8_t *data = has_tensor_room(j.cx, values->count * dtype_size(leaves->type))
                        ? allocate(j.cx, values->count, size)
                        : NULL;
    for (uint64_t i = 0; data && i < values->count; i++) {
        if (i % 4096 == 4095) {
            progress_reach(j.cx, j.at);
        }
        if (failed(j.cx) || !store_item(&j, leaves, i, data + i * size)) {
            arena_release(&j.cx->memory, data, (size_t)values->count * size);
            return false;
        }
    }
    t->data = data;
    t->stored = values->count;
    return data != NULL;
}

bool print_store_values(context *cx, const print_values *values, const tensor_hints *hints,
                        tensor *t) {
    bool has_floats = values->has_complex || values->has_reals || values->count == 0;
    leaf_reader leaves = {.is_inferred = !t->dtype, .hints = hints};
    leaf_start(&leaves, t->dtype     ? t->dtype
                        : has_floats ? infer_first_float(hints, values->has_complex)
                                     : dtype_of(DTYPE_INT32));
    while (!store_all(json_in(cx, &values->reader, values->reader.at), values, &leaves, t)) {
        if (failed(cx) || !leaves.retry) {
            return false;
        }
        leaf_start(&leaves, leaves.retry);
    }
    if (!t->dtype) {
        infer_conclude(cx, t, leaves.type, hints, "the print shows no dtype");
    }
    return true;
}
