#include "read/part.h"

static bool ends_as_format(span name) {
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

static bool is_called(const opened *o, span name) {
    return name.size && span_equal(name, o->field.size ? o->field : o->stem);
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
                   is_found
                       ? ": keep one"
                       : ", but no file that is read has that name: use its field's, or its own "
                         "without extensions");
        }
    }
    return !failed(o->cx);
}
