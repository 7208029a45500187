#include "read/part.h"

#include "base/attempt.h"
#include "base/remedy.h"
#include "read/pattern.h"

bool ends_as_format(span name) {
    for (size_t i = 0; format_at(i); i++) {
        for (const char *const *ending = format_at(i)->info.extensions; *ending; ending++) {
            if (path_ends(name, *ending)) {
                return true;
            }
        }
    }
    return false;
}

static span without_extension(span name) {
    const uint8_t *dot = name.size ? memrchr(name.data, '.', name.size) : NULL;
    return dot && dot > name.data ? span_between(name.data, dot) : name;
}

/* "row.pb.gz" is "row", but the dots of "layer.0.bias.npy" are part of its name. */
static span stem_of(span path) {
    span name = path_leaf(path);
    span stem = without_extension(name);
    return path_ends(name, ".gz") || ends_as_format(stem) ? without_extension(stem) : stem;
}

void part_take_input(opened *o, const tenconv_input *input) {
    bool names_it = input->field && strcmp(input->field, input->role ? input->role : "file") != 0;
    o->field = span_of(names_it ? input->field : "");
    o->stem = input->name ? stem_of(span_of(input->name)) : span_of("");
}

void part_take_names(opened *o, const folder *all, size_t index) {
    if (all->whole) {
        o->stem = stem_of(folder_at(all, index)->path);
    } else {
        part_take_input(o, folder_at(all, index)->handle);
    }
}

static span name_of(const opened *o) {
    return o->field.size ? o->field : o->stem;
}

static bool is_called(const opened *o, span name) {
    return name.size && span_equal(name, name_of(o));
}

const option_value *part_option(const opened *o, option_id id) {
    for (size_t i = 0; i < options_count(o->options); i++) {
        const option_value *value = options_at(o->options, i);
        if (value->id == id && value->has_name && is_called(o, value->name)) {
            return value;
        }
    }
    return o->options->plain[id];
}

static bool has_own_value(const opened *o, option_id id) {
    return part_option(o, id) != o->options->plain[id];
}

static phrase in_sentence(const context *cx, const char *form, ...) {
    phrase words = {{0}};
    va_list arguments;
    va_start(arguments, form);
    sentence_add(cx, words.text, sizeof words.text, form, arguments);
    va_end(arguments);
    return words;
}

/* Makes from=raw in the error's sentence from=NAME:raw. */
static void name_file_in_sentence(context *cx, const remedy_step *change, span name) {
    phrase plain = in_sentence(cx, ADVISED("%s=%s"), change->option, change->value);
    phrase own =
        in_sentence(cx, ADVISED("%s=%s:%s"), change->option, printable(name).text, change->value);
    fault before = cx->job->error;
    const char *at = strstr(before.detail, plain.text);
    if (at) {
        cx->job->error.detail[at - before.detail] = 0;
        fault_add(cx, "%s%s", own.text, at + strlen(plain.text));
    }
}

bool part_confine_remedies(const opened *o) {
    context *cx = o->cx;
    bool needs_name =
        o->is_one_of_several || has_own_value(o, OPTION_FROM) || has_own_value(o, OPTION_DECODE);
    if (!needs_name || name_of(o).size == 0 || cx->job->error.is_final) {
        return false;
    }
    for (const remedy_step *change = cx->job->error.advice.first; change; change = change->next) {
        if (change->verb == REMEDY_SET && !change->has_name && change->file.size == 0 &&
            option_is_for_files(option_named(change->option))) {
            name_file_in_sentence(cx, change, name_of(o));
        }
    }
    remedies_confine(cx, name_of(o));
    return false;
}

bool part_is_left_out(const opened *o) {
    context *cx = o->cx;
    if (!o->file_name.size || o->parts || !o->is_one_of_several || cx->job->error.is_final) {
        return false;
    }
    attempt before;
    attempt_start(cx, &before);
    bool is_excluded = option_fits(&(matcher){.cx = cx}, o->options, OPTION_EXCLUDE, o->file_name);
    attempt_drop(&before);
    if (!is_excluded) {
        fault_add(cx, ". If this file is not meant to be read, exclude it");
        remedy_set_for(cx, "exclude", o->file_name, "");
    }
    return is_excluded && forgive(cx);
}

static bool find_part(const opened *o, span name, const opened **part) {
    bool is_found = is_called(o, name);
    *part = o;
    for (size_t i = 0; !is_found && i < o->part_count; i++) {
        is_found = find_part(&o->parts[i], name, part);
    }
    return is_found;
}

bool check_part_options(const opened *o) {
    for (size_t i = 0; i < options_count(o->options) && !failed(o->cx); i++) {
        const option_value *value = options_at(o->options, i);
        if (!value->has_name || !option_is_for_files(value->id)) {
            continue;
        }
        const opened *part;
        bool is_found = find_part(o, value->name, &part);
        if (!is_found || part_option(part, value->id) != value) {
            report(o->cx, TENCONV_BAD_OPTION, NULL, "%s is given %sfor %s%s",
                   tenconv_option_at(value->id)->name, is_found ? "twice " : "",
                   quote(value->name).text,
                   is_found ? ": keep one"
                   : opened_combines(o) == COMBINE_ROWS
                       ? ", but shards are all read alike: give it with no name"
                       : ", but no file that is read has that name: use its field's, or its own "
                         "without extensions");
            remedy_drop_given(o->cx, value->given);
        }
    }
    return !failed(o->cx);
}
