#include "format/torch/stream.h"

#include "format/torch/opcodes.h"
#include "format/torch/storage.h"

#define MAGIC "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19"

enum { PROTO_BYTES = 2, FRAME = 0x95, FRAME_BYTES = 9, COUNT_BYTES = 8, STREAM_VERSION = 1001 };

bool is_torch_stream(span bytes) {
    if (!is_pickle(bytes)) {
        return false;
    }
    size_t start = PROTO_BYTES + (bytes.data[PROTO_BYTES] == FRAME ? FRAME_BYTES : 0);
    return start < bytes.size && span_starts((span){bytes.size - start, bytes.data + start}, MAGIC);
}

static bool read_preamble(context *cx, span *rest, bool *is_big_endian) {
    if (!is_torch_stream(*rest)) {
        return reject(cx, TENCONV_MALFORMED, rest->data,
                      "a PyTorch file is a zip archive, or starts with the number that marks its "
                      "older form, but this does neither");
    }
    pickle magic, version, system;
    if (!unpickle(cx, rest, &magic) || !unpickle(cx, rest, &version) ||
        !unpickle(cx, rest, &system)) {
        return false;
    }
    pickled is_little = pickled_find(system.top, "little_endian");
    *is_big_endian = is_little.kind == PICKLED_BOOL && !is_little.integer;
    return (version.top.kind == PICKLED_INTEGER && version.top.integer == STREAM_VERSION) ||
           reject(cx, TENCONV_MALFORMED, version.bytes.data,
                  "the version of this PyTorch file is not %d, the only one that there is: the "
                  "file is damaged",
                  STREAM_VERSION);
}

/* The stream counts a storage's elements, whose size only its persistent id tells. */
static bool take_storage(context *cx, span *rest, torch_storage *store) {
    if (!store->type) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, store->at,
                      "the storage class %s is not known, nor so where its values end: save the "
                      "file as a zip, which is the default of torch.save",
                      quote(store->class_name).text);
    }
    uint64_t size = saturating_mul(store->count, store->type->size);
    if (saturating_add(size, COUNT_BYTES) > rest->size) {
        return reject(cx, TENCONV_MALFORMED, rest->data,
                      "the file is cut short: a storage of %" PRIu64
                      " bytes starts here, but only %zu are left, so copy or download it again",
                      saturating_add(size, COUNT_BYTES), rest->size);
    }
    if (!store->is_big_endian && load_uint(rest->data, COUNT_BYTES) != store->count) {
        return reject(cx, TENCONV_MALFORMED, rest->data,
                      "the storage %s should have %" PRIu64 " elements, but has %" PRIu64
                      ": the file is damaged",
                      quote(store->key).text, store->count, load_uint(rest->data, COUNT_BYTES));
    }
    store->bytes = (span){(size_t)size, rest->data + COUNT_BYTES};
    *rest = span_between(rest->data + COUNT_BYTES + size, span_end(*rest));
    return true;
}

/* Many ids may have one key. The one that the index finds takes the bytes, and the rest share them.
 */
static bool take_storages(context *cx, span *rest, const pickle *keys, vector storages) {
    torch_storage *all = VECTOR_ITEMS(storages, torch_storage);
    name_index by_key;
    name_index_build(cx, &by_key, all, VECTOR_COUNT(storages, torch_storage), sizeof *all);
    for (size_t i = 0; i < pickled_count(keys->top) && !failed(cx); i++) {
        span key = pickled_span(pickled_at(keys->top, i));
        size_t found = name_index_find(&by_key, key);
        if (found == SIZE_MAX || all[found].bytes.data) {
            return reject(cx, TENCONV_MALFORMED, keys->bytes.data,
                          "the storage %s is listed twice, or is no tensor's: the file is damaged",
                          quote(key).text);
        }
        take_storage(cx, rest, &all[found]);
    }
    for (size_t i = 0; !failed(cx) && i < by_key.count; i++) {
        all[i].bytes = all[name_index_find(&by_key, all[i].key)].bytes;
        if (!all[i].bytes.data) {
            report(cx, TENCONV_MALFORMED, all[i].at,
                   "the storage %s is missing: the file is damaged", quote(all[i].key).text);
        }
    }
    return !failed(cx);
}

bool stream_read(context *cx, span bytes, pickle *saved) {
    torch_storage common = {0};
    vector storages;
    pickle keys;
    return read_preamble(cx, &bytes, &common.is_big_endian) && unpickle(cx, &bytes, saved) &&
           storages_describe(cx, saved, common, &storages) && unpickle(cx, &bytes, &keys) &&
           take_storages(cx, &bytes, &keys, storages) &&
           (bytes.size == 0 ||
            reject(cx, TENCONV_MALFORMED, bytes.data,
                   "%zu bytes follow the last storage: if torch.save wrote several times to this "
                   "file, save one list of all",
                   bytes.size));
}

static bool read_within(context *cx, pickled_object *call) {
    span bytes;
    pickle inner;
    if (!pickled_bytes(cx, pickled_at(call->arguments, 0), &bytes) ||
        !stream_read(cx, bytes, &inner)) {
        cx->job->error.at =
            cx->job->error.at && bytes_are_input(cx, bytes) ? cx->job->error.at : call->at;
        return false;
    }
    call->storage = inner.top.kind == PICKLED_OBJECT ? inner.top.object->storage : NULL;
    if (call->storage) {
        call->storage->at = call->at; /* its own place may be in a copy */
    }
    return call->storage || reject(cx, TENCONV_MALFORMED, call->at,
                                   "the bytes of a storage hold none: the file is damaged");
}

bool streams_read_within(context *cx, const pickle *outer) {
    uint64_t total = 0;
    for (size_t i = 0; i < VECTOR_COUNT(outer->storages, pickled) && !failed(cx); i++) {
        pickled_object *call = VECTOR_ITEMS(outer->storages, pickled)[i].object;
        if (call->role != CALL_STORAGE_FROM_BYTES) {
            continue;
        }
        total += pickled_span(pickled_at(call->arguments, 0)).size;
        if (total > outer->bytes.size) {
            return reject(
                cx, TENCONV_MALFORMED, call->at,
                "several storages are made of the same bytes, which PyTorch never writes");
        }
        read_within(cx, call);
    }
    return !failed(cx);
}
