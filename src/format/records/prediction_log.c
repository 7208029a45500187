/* request-log and response-log: a PredictionLog of TF Serving in each record. */
#include "base/remedy.h"
#include "format/records/each.h"
#include "format/records/kind.h"
#include "format/records/names.h"
#include "format/records/record_out.h"
#include "format/records/walk.h"
#include "values/proto.h"

enum { CALL_REQUEST = 1, CALL_RESPONSE = 2 };

static const char *const call_names[LOG_LAST + 1] = {[2] = "classify_log",  "regress_log",
                                                     "multi_inference_log", "session_run_log",
                                                     "predict_log",         "predict_streamed_log"};

/* The format of the request or the response in a call. */
static const format *inner_format(const format *log) {
    return format_named(span_of(log->is_request ? "predict-request.pb" : "predict-response.pb"));
}

static bool add_side(context *cx, span call, uint32_t side, merged *found) {
    wire_field f;
    wire_status status = WIRE_OK;
    while ((status = wire_next(&call, &f)) == WIRE_OK) {
        if (f.id == side &&
            (!walk_expect(cx, &f, WIRE_BYTES, "a PredictLog") || !merged_add(cx, found, f.bytes))) {
            return false;
        }
    }
    return walk_check_end(cx, status, &f, "a PredictLog");
}

/* Finds the request or the response, which may be empty. */
static bool find_side(context *cx, span log, uint32_t side, merged *found) {
    const char *what = "a PredictionLog";
    wire_field f;
    wire_field call = {0};
    wire_status status = WIRE_OK;
    for (span rest = log; (status = wire_next(&rest, &f)) == WIRE_OK;) {
        if (f.id <= LOG_LAST && !walk_expect(cx, &f, WIRE_BYTES, what)) {
            return false;
        }
        if (f.id > LOG_METADATA && f.id <= LOG_LAST) { /* a oneof: the last kind stays */
            *found = f.id == call.id ? *found : (merged){0};
            call = f;
        }
        if (f.id == LOG_PREDICT && !add_side(cx, f.bytes, side, found)) {
            return false;
        }
    }
    if (!walk_check_end(cx, status, &f, what) || call.id == LOG_PREDICT || log.size == 0) {
        return !failed(cx);
    }
    if (call.id == 0) {
        return reject(cx, TENCONV_MALFORMED, log.data,
                      "there is no predict_log, nor any other call of a PredictionLog");
    }
    report(cx, TENCONV_UNREPRESENTABLE, call.at,
           "the call is a %s, but only a predict_log is read as tensors. Take another record "
           "with " MENTIONED("record=N") ", or do without tensors",
           call_names[call.id]);
    return walk_offer_bytes(cx);
}

/* A diff of two logs is easily taken to say that a model's answers stayed the same. */
static void warn_of_response(context *cx, span log) {
    if (wire_last_bytes(wire_last_bytes(log, LOG_PREDICT), CALL_RESPONSE).size &&
        is_new_loss(cx, TENCONV_DROPPED_DETAILS, call_names)) {
        add_warning(cx, TENCONV_DROPPED_DETAILS,
                    "only the log's requests are read, so its responses were not "
                    "compared: " ADVISED("from=response-log") " compares those");
        remedy_set(cx, "from", "response-log");
    }
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    return tensor_load_proto(cx, t, hints) || record_blame(cx, *(const uint64_t *)t->reader_data);
}

static bool list_call(const reading *r, record one, document *doc) {
    merged side = {0};
    reading inner = *r;
    uint64_t *index = allocate(r->cx, 1, sizeof *index);
    if (!index ||
        !find_side(r->cx, one.data, r->format->is_request ? CALL_REQUEST : CALL_RESPONSE, &side)) {
        return false;
    }
    if (r->cx->job->focus.side && r->format->is_request) {
        warn_of_response(r->cx, one.data);
    }
    *index = one.index;
    inner.format = inner_format(r->format);
    inner.input = side.bytes;
    inner.is_detected = true;
    inner.doc = doc;
    if (!inner.format->list(&inner)) {
        return false;
    }
    for (size_t i = 0; i < document_count(doc); i++) {
        document_edit(doc, i)->load = load;
        document_edit(doc, i)->reader_data = index;
    }
    return sort_tensors(r->cx, doc);
}

/* Adds the tensors of one call among many. */
static void add_numbered(const reading *r, uint64_t index, const document *call) {
    span number = name_of_number(r->cx, index);
    for (size_t i = 0; i < document_count(call); i++) {
        tensor listed = *document_tensor(call, i);
        listed.name = name_join(r->cx, number, listed.name);
        document_add(r->cx, r->doc, &listed);
    }
    document_take_extras(r->cx, r->doc, call);
}

static bool list_calls(const reading *r, record_run run) {
    document call = {0};
    record one;
    while (records_next(r->cx, &run, &one) && record_verify(r->cx, one)) {
        call = (document){.tensors = call.tensors, .metadata = call.metadata};
        call.tensors.size = call.metadata.size = 0;
        if (!list_call(r, one, &call)) {
            return record_blame(r->cx, one.index);
        }
        add_numbered(r, one.index, &call);
    }
    return !failed(r->cx);
}

static bool read_log(const reading *r) {
    record_run run;
    if (!records_open(r, &run)) {
        return false;
    }
    if (run.count != 1) {
        return records_list_each(r, run, list_calls);
    }
    record only = records_step(&run);
    r->doc->is_set = true;
    return record_verify(r->cx, only) &&
           (list_call(r, only, r->doc) || record_blame(r->cx, only.index));
}

static bool write_log(writing *w) {
    plan copy = {.cx = w->cx}; /* of the request, read through here to find its checksum */
    writing inner = *w;
    inner.format = inner_format(w->format);
    inner.out = &copy;
    if (!inner.format->write(&inner)) {
        return false;
    }
    uint64_t request = plan_size(&copy);
    uint64_t call = 1 + varint_size(request) + request;
    record_out out = {.plan = w->out};
    record_begin(&out, 1 + varint_size(call) + call);
    plan_varint(w->out, LOG_PREDICT << 3 | WIRE_BYTES);
    plan_varint(w->out, call);
    plan_varint(w->out, CALL_REQUEST << 3 | WIRE_BYTES);
    plan_varint(w->out, request);
    size_t start = w->out->literal.size;
    inner.out = w->out;
    inner.format->write(&inner);
    record_sum_copy(&out, start, &copy);
    record_end(&out);
    w->keeps_envelope = inner.keeps_envelope;
    return !failed(w->cx);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(records_kind(seen) == RECORDS_OF_CALLS);
}

const format format_request_log = {
    .info = {.name = "request-log",
             .media_type = MEDIA_BYTES,
             .summary = "TF Serving's warm-up file or log: the requests",
             .file_name = "tf_serving_warmup_requests",
             .many = true,
             .binary = true,
             READ_AND_WRITTEN},
    .probe = probe,
    .list = read_log,
    .write = write_log,
    .has_protos = true,
    .is_request = true,
    .has_records = true,
    .may_be_empty = true,
};

const format format_response_log = {
    .info = {.name = "response-log",
             .media_type = MEDIA_BYTES,
             .summary = "TF Serving's log: the responses",
             .many = true,
             .binary = true,
             READ_ONLY},
    .list = read_log,
    .has_protos = true,
    .has_records = true,
    .may_be_empty = true,
};
