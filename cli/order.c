#include "cli/order.h"

#include "cli/report.h"
#include "common/machine.h"
#include "common/units.h"

#include <stdio.h>
#include <string.h>

const char ORDER_NOTES[] =
    "\nThe first of a flag's values is its default, and a flag alone means true.\n"
    "For a set, give --dtype, --shape and --cast once for each tensor, as NAME:VALUE.\n"
    "`tenconv formats` lists the formats, and `tenconv dtypes` the dtypes.\n";

/* An option that the operation does not heed is taken, as its route takes it, but not shown. */
static void add_options(command_line *line, const tenconv_operation_info *operation) {
    const tenconv_option_info *option = NULL;
    for (size_t i = 0; (option = tenconv_option_at(i)); i++) {
        flags_add(line, (flag_info){
                            .name = option->name,
                            .placeholder = option->placeholder,
                            .summary = tenconv_takes(operation, option) ? option->summary : NULL,
                            .kind = option->kind == TENCONV_BOOLEAN ? FLAG_SWITCH : FLAG_WITH_VALUE,
                            .values = option->values,
                        });
    }
}

void order_add_flags(command_line *line) {
    const tenconv_operation_info *operation = operation_named(line->words[0]);
    if (operation->writes_document) {
        flags_add(
            line,
            (flag_info){
                "o", "FILE",
                .summary =
                    "Replace this file, once the new one is whole. Its extension sets --to."});
        flags_add(line, (flag_info){.name = "output"});
    } else {
        static char summary[80];
        snprintf(summary, sizeof summary, "Print what /v1/%s answers.", operation->name);
        flags_add(line, (flag_info){"json", NULL, summary, .kind = FLAG_ALONE});
    }
    add_options(line, operation);
    flags_add(line, (flag_info){"max_tensor", "SIZE",
                                .summary = "The most that the values may take once expanded; by "
                                           "default the machine's memory."});
}

static const char *path_of(const char *word) {
    return strcmp(word, "-") == 0 ? NULL : word;
}

static exit_status refuse_file(const order *wanted, const char *word) {
    return usage_error(wanted->operation->name, "\"%s\" is one file too many", word);
}

static exit_status add_input(order *wanted, const char *word) {
    if (wanted->input_count == count_roles(wanted->operation)) {
        return refuse_file(wanted, word);
    }
    wanted->inputs[wanted->input_count++] = path_of(word);
    return STATUS_OK;
}

static exit_status set_output(order *wanted, const char *word) {
    if (wanted->has_output) {
        return refuse_file(wanted, word);
    }
    wanted->output = path_of(word);
    wanted->has_output = true;
    return STATUS_OK;
}

static exit_status set_max_tensor(const order *wanted, const char *value) {
    uint64_t bytes = 0;
    if (!parse_bytes(value, &bytes)) {
        return usage_error(wanted->operation->name,
                           "--max-tensor is a size such as 4GiB, not \"%s\"", value);
    }
    tenconv_set_max_tensor(wanted->job, bytes);
    return STATUS_OK;
}

static exit_status read_argument(void *context, const argument *given) {
    order *wanted = context;
    if (argument_check(given) != STATUS_OK) {
        return STATUS_USAGE;
    }
    if (given->is_operand) {
        return add_input(wanted, given->written);
    }
    if (argument_is(given, "o") || argument_is(given, "output")) {
        return set_output(wanted, given->value);
    }
    if (argument_is(given, "json")) {
        wanted->as_json = true;
        return STATUS_OK;
    }
    if (argument_is(given, "max_tensor")) {
        return set_max_tensor(wanted, given->value);
    }
    return tenconv_set(wanted->job, given->name, given->value) == TENCONV_OK
               ? STATUS_OK
               : report_error(wanted->job, NULL);
}

exit_status order_read(order *wanted, tenconv_job *job, const command_line *line) {
    *wanted = (order){.operation = operation_named(line->words[0]), .job = job};
    tenconv_set_max_tensor(job, machine_memory());
    exit_status status = flags_read(line, read_argument, wanted);
    size_t needed = count_roles(wanted->operation);
    if (status == STATUS_OK && needed > 1 && wanted->input_count < needed) {
        return usage_error(wanted->operation->name, "give %zu files", needed);
    }
    wanted->input_count = needed; /* a lone input may be left out, for standard input */
    return status;
}
