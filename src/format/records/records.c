/* records: the bytes of each record, as a string. */
#include "base/remedy.h"
#include "format/records/columns.h"
#include "format/records/framing.h"
#include "format/records/kind.h"
#include "format/records/record_out.h"
#include "format/records/sequence.h"

typedef struct listed_records {
    row_batches batches; /* first, so that its `take` finds the rest */
    record_run run;
    bool is_scalar;
    uint64_t verified_rows; /* by batches, so that a second pass need not */
} listed_records;

static bool set_shape(context *cx, tensor *t, uint64_t count, bool is_scalar) {
    tensor_set_dtype(t, DTYPE_STRING);
    return tensor_set_dims(cx, t, &(int64_t){(int64_t)count}, !is_scalar, NULL);
}

static bool set_strings(context *cx, tensor *t, record_run rest, bool verifies) {
    span *strings = allocate(cx, rest.count, sizeof *strings);
    t->data = strings;
    record one;
    for (t->stored = 0; records_next(cx, &rest, &one) && (!verifies || record_verify(cx, one));
         t->stored++) {
        strings[t->stored] = one.data;
    }
    return !failed(cx);
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const listed_records *listed = t->reader_data;
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    return set_shape(cx, t, listed->run.count, listed->is_scalar) &&
           (t->lacks_values || set_strings(cx, t, listed->run, true));
}

static bool take_batch(context *cx, row_batches *self, batch_limit limit, batch_cursor *at,
                       tensor *tensors, size_t count) {
    (void)count; /* there is only one */
    listed_records *listed = (listed_records *)self;
    record_run batch = records_take_batch(cx, listed->run, limit, at);
    bool verifies = at->row > listed->verified_rows;
    listed->verified_rows = greatest(listed->verified_rows, at->row);
    return set_shape(cx, tensors, batch.count, false) && set_strings(cx, tensors, batch, verifies);
}

static bool has_sequence(context *cx, record_run run) {
    record one;
    return records_next(cx, &run, &one) && is_sequence_example(cx, one.data);
}

static bool read_records(const reading *r) {
    record_run run;
    listed_records *listed = allocate(r->cx, 1, sizeof *listed);
    if (!listed || !records_open(r, &run)) {
        return false;
    }
    if (r->is_detected && picks_one_record(r) && has_sequence(r->cx, run)) {
        return columns_list_one(r, &run);
    }
    *listed = (listed_records){
        {run.count, run.size, .take = take_batch}, run, .is_scalar = picks_one_record(r)};
    r->doc->batches = listed->is_scalar ? NULL : &listed->batches;
    return document_add(r->cx, r->doc, &(tensor){.load = load, .reader_data = listed});
}

static bool put_record(record_out *out, span bytes) {
    record_begin(out, bytes.size);
    record_put_span(out, bytes);
    record_end(out);
    return record_charge(out);
}

static bool write_records(writing *w) {
    const tensor *t = document_tensor(w->doc, 0);
    if (t->dtype->kind != KIND_STRING) {
        report(
            w->cx, TENCONV_UNREPRESENTABLE, NULL,
            "records holds only strings, but this is "
            "%s: " ADVISED("to=tfrecord") " writes a record of each "
                                          "tensor, and " ADVISED("to=examples") " one of each row",
            t->dtype->name);
        remedy_set(w->cx, "to", "tfrecord");
        remedy_set(w->cx, "to", "examples");
        return false;
    }
    if (t->shape.rank > 1) {
        add_warning(w->cx, TENCONV_DROPPED_DETAILS,
                    "records are a flat list, so the shape %s is lost",
                    shape_phrase(t->shape).text);
    }
    record_out out = {.plan = w->out};
    bool going = true;
    for (uint64_t i = 0; going && i < t->stored; i++) {
        going = put_record(&out, tensor_string(t, i));
    }
    plan last = {.cx = w->cx};
    if (going && t->stored < t->count &&
        put_record(&(record_out){.plan = &last}, tensor_string(t, t->stored))) {
        pump_repeat(w->out, &last, t->count - t->stored);
    }
    return !failed(w->cx);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(records_kind(seen) == RECORDS_OF_BYTES);
}

const format format_records = {
    .info = {.name = "records",
             .media_type = MEDIA_BYTES,
             .summary = "TFRecord, each record as a string",
             .binary = true,
             READ_AND_WRITTEN},
    .probe = probe,
    .list = read_records,
    .write = write_records,
    .has_records = true,
    .joins_shards = true,
    .may_be_empty = true,
};
