#include "read/shards.h"

#include "base/remedy.h"
#include "format/shards.h"
#include "format/undetected.h"
#include "read/shard_queue.h"
#include "read/unwrap.h"
#include "source/place.h"

typedef struct shard_set {
    shard_list list; /* first, so that its `open` finds the rest */
    shard_queue queue;
    const format *format;
    const source *leader; /* the file that showed the format */
    span first_line;      /* of that, if it is text */
    vector open;          /* pointers to the sources that the reader gets */
} shard_set;

static span first_line_of(const evidence *seen) {
    span line = {0, seen->content.data};
    while (line.size < seen->content.size && !is_line_end(line.data[line.size])) {
        line.size++;
    }
    return line;
}

static bool is_text(finding *found) {
    return (!found->format || format_is_text(found->format)) && evidence_has_text(&found->seen) &&
           found->seen.looks_like_text;
}

/* Such a file says little of its format: one row of JSON Lines is also a JSON document, and a
 * header with no rows is only some words. */
static bool is_one_line(finding *found) {
    return is_text(found) &&
           first_line_of(&found->seen).size >= trim_spaces(found->seen.content).size;
}

static bool is_like_the_others(const shard_set *set, finding *found) {
    if (found->format == set->format) {
        return true;
    }
    if (!format_is_text(set->format) || !is_text(found)) {
        return false;
    }
    bool is_json = found->seen.first == '{' || found->seen.first == '[';
    if (set->format->syntax == SYNTAX_JSON) {
        return is_json && is_one_line(found);
    }
    return span_equal(first_line_of(&found->seen), set->first_line) ||
           (!is_json && is_one_line(found));
}

static bool offer_files(const shard_set *set, const format *other) {
    context *cx = set->queue.o->cx;
    const option_value *record = set->queue.o->options->plain[OPTION_RECORD];
    fault_add(cx, ". " ADVISED("combine=files") " keeps each file's tensors apart");
    remedy_set(cx, "combine", "files");
    if (record && !(set->format->has_records && other->has_records)) {
        remedy_also(cx);
        remedy_remove(cx, record->given);
    }
    return false;
}

static bool refuse_other_format(const shard_set *set, const finding *found) {
    context *cx = set->queue.o->cx;
    source_focus(cx, found->bytes);
    report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
           MENTIONED("combine=rows") " reads files of one format, and %s is %s, but this one is "
                                     "%s: leave it out",
           set->leader->file, set->format->info.name,
           found->format ? found->format->info.name : "in no format that tenconv can tell");
    if (found->format && found->format->syntax == SYNTAX_BYTES && found->format->has_records &&
        set->format->syntax == SYNTAX_BYTES) {
        fault_add(cx, ". " ADVISED("from=records") " gives the bytes of any kind of record");
        remedy_set(cx, "from", "records");
    }
    return found->format && offer_files(set, found->format);
}

static bool admit(shard_set *set, finding *found) {
    reading file = {.cx = set->queue.o->cx, .format = set->format};
    return (is_like_the_others(set, found) || refuse_other_format(set, found)) &&
           reading_take_file(&file, found) &&
           vector_add(file.cx, &set->open, (const void *)&file.source, sizeof(source *));
}

static const source *open_shard(shard_list *self, size_t index) {
    shard_set *set = (shard_set *)self;
    finding found;
    bool is_there = index < VECTOR_COUNT(set->open, source *) ||
                    (shard_queue_take(&set->queue, &found) && admit(set, &found));
    return is_there ? VECTOR_ITEMS(set->open, const source *)[index] : NULL;
}

static bool take_format(shard_set *set, finding *found) {
    context *cx = set->queue.o->cx;
    source_focus(cx, found->bytes);
    if (!found->format) {
        return refuse_undetected(&found->seen, false);
    }
    set->format = found->format;
    set->leader = found->bytes;
    set->first_line = is_text(found) ? first_line_of(&found->seen) : (span){0};
    if (set->format->joins_shards) {
        return true;
    }
    report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
           MENTIONED("combine=rows") " joins tables and files of records, but this is %s",
           set->format->info.name);
    return offer_files(set, set->format);
}

/* The format is that of the first file that is more than one line, or else of the very first. */
static bool open_first_shards(shard_set *set) {
    context *cx = set->queue.o->cx;
    vector seen = {0};
    bool is_known = false;
    for (finding found; !is_known && shard_queue_take(&set->queue, &found);) {
        is_known = named_format(set->queue.o) || !is_one_line(&found);
        vector_add(cx, &seen, &found, sizeof found);
    }
    finding *files = VECTOR_ITEMS(seen, finding);
    size_t count = VECTOR_COUNT(seen, finding);
    if (failed(cx) || (count && !take_format(set, &files[is_known ? count - 1 : 0]))) {
        return false;
    }
    for (size_t i = 0; i < count && !failed(cx); i++) {
        admit(set, &files[i]);
    }
    return !failed(cx);
}

static bool open_empty(opened *o, const source *whole) {
    const format *from = named_format(o);
    o->reading = (reading){o->cx, from, &o->request, whole, whole->bytes, .doc = &o->doc};
    if (from && from->may_be_empty) {
        return true;
    }
    report(o->cx, TENCONV_MALFORMED, NULL, "the input is empty: no file has any rows");
    fault_has_cause(o->cx, TENCONV_CAUSE_EMPTY);
    return false;
}

bool shards_open(opened *o, folder *inputs) {
    context *cx = o->cx;
    shard_set *set = inputs ? allocate(cx, 1, sizeof *set) : NULL;
    if (!set) {
        return false;
    }
    *set = (shard_set){.list.open = open_shard, .queue.o = o};
    if (!shard_queue_add(&set->queue, inputs) || !open_first_shards(set)) {
        return false;
    }
    static const tenconv_input no_input = {0};
    const source *whole =
        source_of_file(cx, (source){span_of(""), .input = &no_input, .shards = &set->open});
    if (!whole || !set->format) {
        return whole && open_empty(o, whole);
    }
    o->reading = (reading){cx,
                           set->format,
                           &o->request,
                           whole,
                           open_shard(&set->list, 0)->bytes,
                           .is_detected = !named_format(o),
                           .doc = &o->doc,
                           .shards = &set->list};
    return true;
}

void shards_finish(opened *o) {
    source_focus(o->cx, o->reading.source);
    for (size_t i = 0; i < document_count(&o->doc); i++) {
        document_edit(&o->doc, i)->origin = o->reading.source;
    }
}

const source *shards_place_error(const opened *o) {
    fault *error = &o->cx->job->error;
    const source *file = source_shard_at(o->reading.source, error->at);
    /* The end of the file in focus may be the start of another. */
    bool is_at_end = error->source && error->at == span_end(error->source->bytes);
    if (!file->shards && !is_at_end) {
        error->source = file;
    }
    return is_at_end ? error->source : file;
}
