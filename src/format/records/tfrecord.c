/* tfrecord: a TensorProto in each record. */
#include "format/records/each.h"
#include "format/records/kind.h"
#include "format/records/names.h"
#include "format/records/record_out.h"
#include "protobuf/syntaxes.h"
#include "tensor/portions.h"
#include "values/proto.h"

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const record *one = t->reader_data;
    if (!record_verify(cx, *one)) {
        return false;
    }
    t->proto = message_new(cx, TENSOR_PROTO);
    if (t->proto && !message_read_wire(cx, &tensor_dialect, one->data, t->proto, 0) &&
        cx->job->error.code == TENCONV_MALFORMED) {
        fault_add(cx, ". Each record must be from tf.io.serialize_tensor, not a tf.train.Example");
    }
    return (!failed(cx) && tensor_load_proto(cx, t, hints)) || record_blame(cx, one->index);
}

static bool list_records(const reading *r, record_run run) {
    bool is_set = !picks_one_record(r);
    record *next = allocate(r->cx, run.count, sizeof *next);
    for (; next && records_next(r->cx, &run, next); next++) {
        document_add(r->cx, r->doc,
                     &(tensor){.name = is_set ? name_of_number(r->cx, next->index) : (span){0},
                               .is_named = is_set,
                               .at = next->data.data - RECORD_HEADER_BYTES,
                               .load = load,
                               .reader_data = next});
    }
    return !failed(r->cx);
}

static bool read_tfrecord(const reading *r) {
    record_run run;
    return records_open(r, &run) &&
           (picks_one_record(r) ? list_records(r, run) : records_list_each(r, run, list_records));
}

static bool write_tfrecord(writing *w) {
    plan copy = {.cx = w->cx}; /* of a record, read through here to find its checksum */
    record_out out = {.plan = w->out};
    for (size_t i = 0; i < document_count(w->doc); i++) {
        const tensor *t = document_tensor(w->doc, i);
        TENSOR_SCOPE(w->cx, w->doc, t);
        uint64_t index = document_tensors_before(w->doc) + i;
        if (t->is_named && !span_is(t->name, number_phrase(NUMBER_UINT64, &index).text)) {
            add_warning(w->cx, TENCONV_DROPPED_DETAILS,
                        "tfrecord keeps the tensors' order, but not their names");
        }
        const tensor_proto *proto = tensor_to_proto(w->cx, t, w->request.storage);
        plan_clear(&copy);
        if (!proto || !message_write_wire(&copy, &proto->base)) {
            return false;
        }
        record_begin(&out, plan_size(&copy));
        size_t start = w->out->literal.size;
        message_write_wire(w->out, &proto->base);
        record_sum_copy(&out, start, &copy);
        record_end(&out);
    }
    return true;
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(records_kind(seen) == RECORDS_OF_TENSORS);
}

const format format_tfrecord = {
    .info = {.name = "tfrecord",
             .media_type = MEDIA_BYTES,
             .extensions = {".tfrecord"},
             .summary = "TFRecord, one pb a record",
             .many = true,
             .binary = true,
             READ_AND_WRITTEN},
    .probe = probe,
    .list = read_tfrecord,
    .write = write_tfrecord,
    .has_protos = true,
    .has_records = true,
    .writes_portions = true,
    .may_be_empty = true,
};
