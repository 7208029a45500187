#include "tests/http/support/support.h"

/* Odd eighths below 1000, whose shortest decimal is their exact one. */
static float value_at(size_t index) {
    return (float)(index * 7919 % 4000 * 2 + 1) / (index % 3 ? 8.0F : -8.0F);
}

bytes tensor_as_json(size_t count) {
    bytes json = {0};
    char text[96];
    bytes_append(&json, text,
                 sprintf(text, "{\"dtype\":\"float32\",\"shape\":[%zu],\"values\":[", count));
    for (size_t i = 0; i < count; i++) {
        bytes_append(&json, text, sprintf(text, "%s%.3f", i > 0 ? "," : "", value_at(i)));
    }
    bytes_append(&json, "]}", 2);
    return json;
}

static size_t put_varint(char *out, uint64_t value) {
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        out[size++] = (char)(value | 0x80);
    }
    out[size++] = (char)value;
    return size;
}

bytes tensor_of_zeros(size_t count) {
    char head[20] = "\x08\x01\x12?\x12?\x08";
    size_t size = put_varint(head + 7, count);
    head[3] = (char)(size + 3);
    head[5] = (char)(size + 1);
    bytes pb = {0};
    bytes_append(&pb, head, 7 + size);
    return pb;
}

bytes tensor_as_pb(size_t count) {
    bytes pb = tensor_of_zeros(count);
    char field[12] = "\x22";
    bytes_append(&pb, field, 1 + put_varint(field + 1, count * sizeof(float)));
    for (size_t i = 0; i < count; i++) {
        bytes_append(&pb, &(float){value_at(i)}, sizeof(float));
    }
    return pb;
}
