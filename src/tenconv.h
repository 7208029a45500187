/* libtenconv: exact conversion among tensor formats, and TensorFlow's dtypes.
 *
 * One job does one thing: make it, set its options, start one operation, read the answer, free it.
 *
 * Threads: a job belongs to one thread at a time; different jobs share nothing. The tables are
 * constant, and any thread may read them.
 * Ownership: what a job hands out is the job's, and lives until it is freed. Bytes and values that
 * the caller hands in are borrowed, and must stay as they are until then; names are copied.
 * Floats: each call sets the default floating-point environment, and restores the caller's.
 * Callbacks may run in the default one, and must leave it so.
 * NULL: a job, name, value or buffer that is NULL is BAD_OPTION, unless its function says
 * otherwise. Stack: no call needs more than TENCONV_STACK_BYTES, whatever the input.
 *
 * Structs that the library hands out may gain members at their end. */
#ifndef TENCONV_H
#define TENCONV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TENCONV_VERSION "2.0.0"

enum { TENCONV_STACK_BYTES = 512 * 1024 };

/* The version of the library that is running. */
const char *tenconv_version(void);

/* ---- Errors and warnings ---- */

/* New codes are added at the end. A warning is an error only under the option `strict`. */
typedef enum tenconv_code {
    TENCONV_OK,
    TENCONV_MALFORMED,
    TENCONV_BAD_OPTION,
    TENCONV_UNAUTHORIZED,
    TENCONV_NOT_FOUND,
    TENCONV_METHOD_NOT_ALLOWED,
    TENCONV_TIMEOUT,
    TENCONV_TOO_LARGE,
    TENCONV_UNSUPPORTED_FORMAT,
    TENCONV_INVALID_DTYPE,
    TENCONV_INVALID_SHAPE,
    TENCONV_COUNT_MISMATCH,
    TENCONV_RAGGED,
    TENCONV_WRONG_FIELD,
    TENCONV_OUT_OF_RANGE,
    TENCONV_INVALID_VALUE,
    TENCONV_UNKNOWN_FIELD,
    TENCONV_DUPLICATE_FIELD,
    TENCONV_NO_SUCH_TENSOR,
    TENCONV_AMBIGUOUS_TENSOR,
    TENCONV_UNREPRESENTABLE,
    TENCONV_INTERNAL,
    TENCONV_BUSY,
    TENCONV_INFERRED_DTYPE,
    TENCONV_IMPLIED_VALUES,
    TENCONV_LOST_PRECISION,
    TENCONV_IGNORED_VALUES,
    TENCONV_UNKNOWN_FIELDS,
    TENCONV_DROPPED_DETAILS,
    TENCONV_NONSTANDARD_SYNTAX,
    TENCONV_VARIABLES_NOT_READ,
    TENCONV_CANCELLED,
    TENCONV_NOT_PORTABLE, /* a warning that `strict` lets pass */
    TENCONV_ROUNDED_PRINT,
    TENCONV_GUESSED_LAYOUT,
    TENCONV_CUT_SHORT,
    TENCONV_MISSING_FILE,
    TENCONV_SIGNATURE_MISMATCH,
    TENCONV_MISSING_VALUES
} tenconv_code;

typedef struct tenconv_code_info {
    const char *name;  /* "ragged" */
    const char *title; /* "Rows differ in length" */
    bool is_warning;
} tenconv_code_info;

/* NULL past the last code. */
const tenconv_code_info *tenconv_code_at(size_t code);

/* Faults whose remedy depends on the program around the library, which may add its own advice. */
typedef enum tenconv_cause {
    TENCONV_CAUSE_OTHER,
    TENCONV_CAUSE_EMPTY,     /* the input has no bytes */
    TENCONV_CAUSE_ALLOCATOR, /* it refused, with the problem's code */
    TENCONV_CAUSE_MAX_TENSOR,
    TENCONV_CAUSE_MAX_INFLATED
} tenconv_cause;

/* A change of options that ends a problem: run the job again without those in `drop`, and with
 * those in `add`. Each is "name=value" in UTF-8, and each list ends with NULL. */
typedef struct tenconv_remedy {
    const char *const *drop; /* as they were given */
    const char *const *add;
} tenconv_remedy;

/* All of it lives as long as its job. Every string but `tensor` is UTF-8 without control
 * characters, and never NULL. */
typedef struct tenconv_problem {
    tenconv_code code;
    const char *detail;   /* what is wrong, and what to do */
    const char *path;     /* "values[1]", or empty */
    int64_t offset;       /* bytes of the input as given, from 0; -1 if unknown */
    int64_t line;         /* from 1; 0 unless the input is text */
    int64_t column;       /* code points, from 1; 0 likewise */
    const char *excerpt;  /* the part of that line around the fault, or empty */
    size_t excerpt_caret; /* code points of `excerpt` before the fault */
    const char *file;     /* of several, or in an archive, the one that the place is in; or empty */
    tenconv_cause cause;
    const char *side;   /* of a diff, "a" or "b" where the fault is in one; or empty */
    bool is_in_model;   /* the fault is in the input "fit", and not in the request */
    const char *tensor; /* the one of a set that it concerns: UTF-8, not NUL-terminated; or NULL */
    size_t tensor_size;
    const tenconv_remedy *remedies; /* the most likely first */
    size_t remedy_count;
} tenconv_problem;

/* ---- Tables ---- */

typedef struct tenconv_format_info {
    const char *name;
    const char *media_type;    /* a whole Content-Type */
    const char *extensions[3]; /* with their dots; NULL after the last */
    const char *summary;
    bool can_read;
    bool can_write;
    bool many; /* holds a set of named tensors */
    bool binary;
    const char *chosen_by[3]; /* the media types that ask for it in Accept; NULL after the last */
    const char *file_name;    /* the name that programs expect such a file to have, or NULL */
} tenconv_format_info;

typedef enum tenconv_option_kind {
    TENCONV_BOOLEAN,
    TENCONV_CHOICE,
    TENCONV_FORMAT,
    TENCONV_DTYPE,
    TENCONV_SHAPE,
    TENCONV_TEXT,
    TENCONV_COUNT, /* a whole number from 0 */
    TENCONV_REAL,  /* a finite number from 0 */
    TENCONV_AXES,
    TENCONV_SLICE,
    TENCONV_PATTERN, /* it repeats, but takes no NAME: */
    TENCONV_ELEMENT, /* one value of a tensor: a number, a bool or text */
    TENCONV_NUMBERS  /* finite ones, with commas between them */
} tenconv_option_kind;

typedef struct tenconv_option_info {
    const char *name;
    const char *placeholder;   /* "FORMAT" (a name in the format table), "DTYPE", ...; or NULL */
    const char *const *values; /* where `placeholder` is NULL: the default first, NULL last */
    const char *summary;

    bool repeats; /* may be given many times, as NAME:VALUE */
    tenconv_option_kind kind;
} tenconv_option_info;

/* An operation that reads documents. */
typedef struct tenconv_operation_info {
    const char *name;
    const char *summary;
    const char *const *roles;          /* of the inputs that it needs; NULL after the last */
    bool writes_document;              /* else it answers with a report in JSON */
    const char *const *optional_roles; /* likewise; may be NULL */
} tenconv_operation_info;

/* Each returns NULL past its last row. */
const tenconv_format_info *tenconv_format_at(size_t index);
const tenconv_option_info *tenconv_option_at(size_t index);
const tenconv_operation_info *tenconv_operation_at(size_t index);
const char *tenconv_language_at(size_t index);

/* Whether an operation heeds an option. Both are rows of their tables. */
bool tenconv_takes(const tenconv_operation_info *row, const tenconv_option_info *option);

/* The one of `count` names nearest to `word` by edit distance, or NULL if none is near. */
const char *tenconv_nearest(const char *word, const char *const *names, size_t count);

/* ---- Jobs ---- */

typedef struct tenconv_job tenconv_job;

/* Where a job gets its memory, in few blocks, so that the caller can hold it to a budget. Only the
 * small working memory of zlib and iconv comes from malloc instead.
 * `resize` allocates (*block NULL, old_bytes 0), grows with the contents kept, or frees (new_bytes
 * 0, which cannot fail). Blocks are aligned as malloc's and need not be zeroed. To refuse, leave
 * *block alone and return the code that the job shall fail with: TOO_LARGE, BUSY or INTERNAL. */
typedef struct tenconv_allocator {
    tenconv_code (*resize)(void *context, void **block, size_t old_bytes, size_t new_bytes);
    void *context;
} tenconv_allocator;

/* `allocator` is copied; NULL means malloc. Returns NULL if it refuses the first block. */
tenconv_job *tenconv_job_new(const tenconv_allocator *allocator);
void tenconv_job_free(tenconv_job *job);

/* Sets an option of the table; both strings are copied. Once any call on a job has failed, the
 * later ones return that same code, so it is enough to check the last. After the operation it is
 * BAD_OPTION, and an answer that is ready stays readable. */
tenconv_code tenconv_set(tenconv_job *job, const char *name, const char *value);

/* Makes the sentences of problems write options as flags for a shell: --cast x:half. */
void tenconv_spell_as_flags(tenconv_job *job);

/* Limits the job's tensors once expanded. The default is 1 GiB. */
void tenconv_set_max_tensor(tenconv_job *job, uint64_t bytes);

/* Limits what the job's compressed inputs inflate to, in all. The default is max_tensor. */
void tenconv_set_max_inflated(tenconv_job *job, uint64_t bytes);

/* Makes the job stop soon, and fail with CANCELLED; an answer that is being read ends early. Any
 * thread may call it, until the job is freed. */
void tenconv_cancel(tenconv_job *job);

/* For a caller that shares its cores among jobs, or limits their time. Soon after each
 * tenconv_interrupt, the job calls `pause` on its own thread, which may wait as long as it likes,
 * but may call nothing on the job except tenconv_cancel. Any thread may interrupt, until the job is
 * freed; interrupts that come together may share one call. */
void tenconv_set_pause(tenconv_job *job, void (*pause)(void *), void *its_context);
void tenconv_interrupt(tenconv_job *job);

/* The format to write where the option `to` is not set. */
tenconv_code tenconv_prefer(tenconv_job *job, const char *name);

/* A place outside memory for what compressed inputs inflate to, such as a temporary file that is
 * mapped. The job makes one piece at a time, on its own thread. `add` appends to it. `finish` ends
 * it, also after an `add` that failed, and returns its bytes, aligned as malloc's; they are
 * borrowed until `drop`. False and NULL fail the job with INTERNAL. */
typedef struct tenconv_spool {
    bool (*add)(void *context, const void *bytes, size_t size);
    const void *(*finish)(void *context);
    void (*drop)(void *context, const void *piece, size_t size);
    void *context;
    uint64_t memory_bytes; /* about so many inflated bytes stay in memory, before it is used */
} tenconv_spool;

/* `spool` is copied, and its context must last until the job is freed. Call it at most once, before
 * the operation. */
tenconv_code tenconv_lend_spool(tenconv_job *job, const tenconv_spool *spool);

/* ---- Threads ---- */

typedef void tenconv_task(void *data, size_t index);

/* Threads that the caller lends to one job; the library starts none. Only long work is offered, and
 * the answer, the warnings and the error are the same whoever runs it.
 *
 * `start` offers task(data, i) for each i below `count`. It returns false, having run none, if it
 * has no thread to spare. Otherwise other threads may begin on them, and `finish` is called before
 * the next `start`: it runs those that are left, and returns when each has run once and what they
 * wrote is visible, as after a mutex. Only the thread that has the job calls these two.
 *
 * Tasks may run in any order, though rising order is fastest. Each takes about a millisecond at
 * most, waits for no other, calls none of the caller's callbacks, needs no more stack than
 * TENCONV_STACK_BYTES, and sets and restores the floating-point environment as a call does. */
typedef struct tenconv_executor {
    bool (*start)(void *context, tenconv_task *task, void *data, size_t count);
    void (*finish)(void *context);
    void *context;
} tenconv_executor;

/* `executor` is copied, and its context must last until the job is freed. Call it before the
 * operation. No task outlives a call on the job, unless tenconv_write_ahead allows that. */
tenconv_code tenconv_lend(tenconv_job *job, const tenconv_executor *executor);

/* ---- Operations: one a job. `input` is borrowed until the job is freed, and needs no padding.
 * ---- Every error and warning is known when the call returns; reading the answer cannot fail. */

tenconv_code tenconv_convert(tenconv_job *job, const void *input, size_t size);

/* One file of an operation. Members that are 0 have no effect. */
typedef struct tenconv_input {
    const char *role; /* one of the operation's; NULL is its first */
    const char *name; /* the file's path, as the user knows it */
    const void *data;
    size_t size;
    bool is_binary; /* tells detection that it is not text */
    /* Gives the bytes of a file that this one refers to, by its path from this one's folder. They
     * are borrowed like `data`. Returns OK, NOT_FOUND, or INTERNAL with errno set. */
    tenconv_code (*open)(void *context, const char *path, const void **data, size_t *size);
    void *context;
    /* Makes the input a folder, with no `data`: the paths that `open` gives. They are borrowed. */
    const char *const *paths;
    size_t path_count;
    const char *field;    /* of a form; under `merge` it names the file's tensor and its options */
    uint64_t header_size; /* Inference-Header-Content-Length, if the input came with it */
    /* `data` is only the start of a file of records, and has all that the option `record` takes. */
    bool has_more;
} tenconv_input;

/* Inflates a body whose Content-Encoding is gzip or deflate, for a caller that must look inside
 * before it adds inputs. The result is the job's, and replaces *data and *size. Set the option
 * `from` first: a long body whose start is no form, and in no format, is refused. */
tenconv_code tenconv_inflate(tenconv_job *job, const void **data, size_t *size);

/* The general form of tenconv_convert and tenconv_inspect: add the inputs, then run the operation
 * of that name. Several inputs of one role are a folder, or with the option `merge` one set. */
tenconv_code tenconv_add_input(tenconv_job *job, const tenconv_input *input);
tenconv_code tenconv_run(tenconv_job *job, const char *operation_name);

/* These answer with the JSON of their routes. `in_language` may be NULL. */
tenconv_code tenconv_inspect(tenconv_job *job, const void *input, size_t size);
tenconv_code tenconv_list_dtypes(tenconv_job *job, const char *in_language, bool with_refs);
tenconv_code tenconv_find_dtype(tenconv_job *job, const char *name, const char *in_language);
tenconv_code tenconv_validate(tenconv_job *job, const void *input, size_t size,
                              const char *in_language);
tenconv_code tenconv_list_formats(tenconv_job *job);

/* Answers with strict UTF-8 JSON for JSON as people save it: UTF-16, comments, trailing commas. */
tenconv_code tenconv_tidy_json(tenconv_job *job, const void *input, size_t size);

/* ---- Tensors in the caller's memory ----
 *
 * Values are row-major. A number is the C type of its dtype: a bool is a byte that is 0 or 1, a
 * complex value two floats or doubles, a float narrower than 32 bits its bits, and a type of less
 * than a byte the low bits of one. A string is a tenconv_string. Resources and variants have no
 * such form. */

typedef struct tenconv_string {
    size_t size;
    const char *data; /* any bytes; not NUL-terminated */
} tenconv_string;

typedef struct tenconv_tensor {
    const char *name; /* UTF-8 with a NUL after it; NULL if it has none */
    size_t name_size;
    const char *dtype;
    const int64_t *dims;
    size_t rank;
    uint64_t count;
} tenconv_tensor;

/* The job's operation: lists the tensors of a document, under the options for reading. With a NULL
 * `input` it takes those of tenconv_add_input. Values are read, and their errors and warnings
 * found, only when they are asked for. */
tenconv_code tenconv_open(tenconv_job *job, const void *input, size_t size);

size_t tenconv_tensor_count(const tenconv_job *job);

/* The index of the tensor of that name. If there is none, the job fails and this is SIZE_MAX. */
size_t tenconv_tensor_index(tenconv_job *job, const char *name);

/* NULL past the last, and if the job fails. Reads the values only where the format hides the dtype
 * or the shape in them. */
const tenconv_tensor *tenconv_tensor_at(tenconv_job *job, size_t index);

/* Gives all `count` values, aligned for their type. `as_dtype` casts them, as the option `cast`
 * does; NULL keeps their own. They are the input's own bytes where those will do. */
tenconv_code tenconv_borrow_values(tenconv_job *job, size_t index, const char *as_dtype,
                                   const void **values);

/* Likewise into `values`, which has room for `capacity` bytes; TOO_LARGE if they need more. The
 * bytes of strings stay the job's. */
tenconv_code tenconv_copy_values(tenconv_job *job, size_t index, const char *as_dtype, void *values,
                                 size_t capacity);

/* Build a document, whose `values` are `size` bytes. `name` may be NULL for a lone tensor. */
tenconv_code tenconv_add_tensor(tenconv_job *job, const char *name, const char *dtype_name,
                                const int64_t *dims, size_t rank, const void *values, size_t size);
tenconv_code tenconv_add_metadatum(tenconv_job *job, const char *key, const char *value);

/* The job's operation: tenconv_convert for the document that was built. */
tenconv_code tenconv_write(tenconv_job *job);

/* ---- Results ---- */

/* The job's failure; its code is TENCONV_OK while there is none. */
const tenconv_problem *tenconv_error(const tenconv_job *job);

/* One for each code that applies, with no place. NULL past the last. */
const tenconv_problem *tenconv_warning_at(const tenconv_job *job, size_t index);

typedef struct tenconv_answer {
    const tenconv_format_info *from; /* NULL unless a document of tensors was read */
    const tenconv_format_info *to;   /* NULL unless one was written */
    const char *media_type;
    bool binary;
    int64_t size;         /* bytes; -1 for text that is as long as its numbers turn out */
    uint64_t header_size; /* Inference-Header-Content-Length; 0 where that does not apply */
    /* An option that was set for the output, such as "model", for which it has no place; or NULL */
    const char *unplaced_option;
} tenconv_answer;

/* Describes the answer of an operation that succeeded. After a failure only `from` may be set. */
const tenconv_answer *tenconv_answer_of(const tenconv_job *job);

/* Copies the answer's next bytes. Fills `buffer` unless the answer ends; 64 KiB or more is fastest.
 * It ends early after a cancel, or if memory is refused for the next batch of a large file of
 * records. Then tenconv_error says so: ask it at the end. */
size_t tenconv_read(tenconv_job *job, void *buffer, size_t capacity);

/* Takes the answer's next bytes without a copy, if they are a long run that is in memory already.
 * Otherwise returns 0, and tenconv_read is the way on. *bytes lives as long as the job. */
size_t tenconv_borrow(tenconv_job *job, const void **bytes);

/* Lets the lent threads write the answer's long lists ahead of their reading, also between calls,
 * until tenconv_rewind or tenconv_job_free waits for them. Takes up to 5 MiB from the allocator.
 * Returns false, which is no failure, if that is refused, or if the job would gain nothing. */
bool tenconv_write_ahead(tenconv_job *job);

/* As tenconv_borrow, but for bytes that were written ahead, which last only until the next call. */
size_t tenconv_take(tenconv_job *job, const void **bytes);

/* The answer's size, found by a dry run if need be. Reading starts from the first byte afterwards.
 */
uint64_t tenconv_measure(tenconv_job *job);

/* Makes reading start from the first byte again. */
void tenconv_rewind(tenconv_job *job);

/* How far the operation and the reading of its answer are, from 0 to 1. Any thread may ask. */
double tenconv_progress(const tenconv_job *job);

enum { TENCONV_HISTOGRAM_BINS = 32, TENCONV_PLACES = 16 };

/* A value as text for people. Like every place in a summary, `at` counts in row-major order. */
typedef struct tenconv_cell {
    uint64_t at;
    const char *text;
} tenconv_cell;

/* What tenconv_inspect found of one tensor. */
typedef struct tenconv_summary {
    const char *name; /* UTF-8, not NUL-terminated; NULL if it has none */
    size_t name_size;
    const char *dtype;
    const int64_t *dims;
    size_t rank;
    uint64_t count;
    bool has_stats;        /* numbers or bools; the members below need it */
    uint64_t finite;       /* the real values that min, max, mean, std and histogram cover */
    char min[32], max[32]; /* as JSON */
    double mean, std;
    uint64_t nan, inf, zeros;
    uint64_t histogram[TENCONV_HISTOGRAM_BINS];
    uint64_t min_at, max_at;         /* the first such value, if any is finite */
    const uint64_t *nan_at, *inf_at; /* the first of each, at most TENCONV_PLACES */

    /* NULL unless TensorFlow lacks its type. Then `dtype` is empty, and only the name is known. */
    const char *problem;
    /* Of a document's only tensor, as rows along its last axis: all values, or those at the corners
     * of a large one. Else NULL. */
    const tenconv_cell *corners;
    size_t corner_rows, corner_columns;

    /* Of a ragged column, the rows of nan_at and inf_at; else NULL. */
    const uint64_t *nan_rows, *inf_rows;
    /* What the file holds in place of values of `dtype`, such as "F8_E8M0"; or NULL. */
    const char *encoding;
    /* A variable's own name in a TensorFlow 2 checkpoint, such as "fc/kernel"; or NULL. UTF-8, not
     * NUL-terminated. */
    const char *label;
    size_t label_size;
} tenconv_summary;

/* NULL past the last. Lives as long as the job. Of very many records, the first call makes all the
 * summaries, which takes about 1 KB for each; if that fails it gives NULL, and the job fails. */
const tenconv_summary *tenconv_summary_at(const tenconv_job *job, size_t index);

/* Gives `look` each summary in turn, in little memory however many there are. A summary lives only
 * during its call, which must not use the job. */
typedef void tenconv_summary_visitor(void *context, const tenconv_summary *summary);
tenconv_code tenconv_each_summary(tenconv_job *job, tenconv_summary_visitor *look, void *context);

/* How many records the file that was read holds, whichever were taken. It is -1 for other
 * formats, and where reading stopped before the end, as for a range. */
int64_t tenconv_record_count(const tenconv_job *job);

/* A model's signature, and one of its inputs or outputs. Names are UTF-8, not NUL-terminated. */
typedef struct tenconv_signature {
    const char *name; /* NULL if it has none */
    size_t name_size;
    size_t input_count, output_count;
} tenconv_signature;

typedef struct tenconv_port {
    const char *name;
    size_t name_size;
    const char *dtype; /* empty if it is not known */
    bool has_shape;
    const int64_t *dims; /* -1 for a size that is not known */
    size_t rank;
} tenconv_port;

/* False past the last. Inputs come before outputs. What they point to lives as long as the job and
 * its input. */
bool tenconv_signature_at(const tenconv_job *job, size_t index, tenconv_signature *entry);
bool tenconv_port_at(const tenconv_job *job, size_t signature_index, size_t index,
                     tenconv_port *entry);

/* UTF-8, not NUL-terminated. The text lives as long as the job and its input. */
typedef struct tenconv_metadatum {
    const char *key;
    size_t key_size;
    const char *value;
    size_t value_size;
} tenconv_metadatum;

/* Gives an entry of the metadata of the document that was read. False past the last. */
bool tenconv_metadatum_at(const tenconv_job *job, size_t index, tenconv_metadatum *entry);

/* ---- Comparing two documents ---- */

/* The job's operation: answers with the JSON of /v1/diff, and is OK whatever the verdict. For
 * folders and named files, add inputs with the roles "a" and "b", and run "diff". */
tenconv_code tenconv_diff(tenconv_job *job, const void *a, size_t a_size, const void *b,
                          size_t b_size);

/* Whether the operation also takes the option with "a_" or "b_" before its name. */
bool tenconv_takes_for_a_side(const tenconv_operation_info *row, const tenconv_option_info *option);

/* Whether a diff succeeded, and found every tensor equal or close. */
bool tenconv_matches(const tenconv_job *job);

/* Values were compared in the first three. */
typedef enum tenconv_verdict {
    TENCONV_EQUAL,
    TENCONV_CLOSE,
    TENCONV_DIFFERENT,
    TENCONV_ONLY_IN_A,
    TENCONV_ONLY_IN_B,
    TENCONV_OTHER_SHAPE,
    TENCONV_OTHER_KIND,
    TENCONV_UNREADABLE, /* a side has numbers that were not read; its dtype is empty */
    TENCONV_OTHER_DTYPE /* under dtypes=same */
} tenconv_verdict;

enum { TENCONV_FIRST_MISMATCHES = 16 };

typedef struct tenconv_mismatch {
    uint64_t index;        /* among all values, row-major */
    const char *values[2]; /* of a and of b, as JSON */
} tenconv_mismatch;

/* What a diff found of one pair of tensors. */
typedef struct tenconv_comparison {
    tenconv_verdict status;
    const tenconv_tensor *sides[2]; /* NULL for a side that lacks it */
    uint64_t mismatched;
    double max_abs, mean_abs, max_rel, cosine; /* NaN where the JSON has null */
    bool has_max_ulp;
    uint64_t max_ulp;
    const tenconv_mismatch *worst; /* or NULL */
    double worst_abs; /* its |a - b|: infinite with a NaN or an infinity, and 0 for strings */
    const tenconv_mismatch *first;
    size_t first_count;
    const char *problem; /* why it is unreadable; else NULL */
    const tenconv_remedy
        *remedies; /* a transpose or a reshape that brings it together, or `exclude` */
    size_t remedy_count;
    /* The order that pair=values gave to all of b's axes; NULL if it is unchanged. */
    const int64_t *b_transpose;
    /* The tolerances that held for this pair. */
    double atol, rtol;
    uint64_t ulp;
} tenconv_comparison;

/* NULL past the last. Lives as long as the job. */
const tenconv_comparison *tenconv_comparison_at(const tenconv_job *job, size_t index);

/* For the tensors of a diff that have no partner: pair=values, or under that, the options that
 * leave them out. They live as long as the job. */
const tenconv_remedy *tenconv_diff_remedies(const tenconv_job *job, size_t *count);

/* For a caller that maps large files. The job calls `release`, on its own thread, each time it has
 * passed over some tens of MiB, so that the caller may drop the pages that were read, as madvise
 * does. They must still be readable afterwards. */
void tenconv_set_release(tenconv_job *job, void (*release)(void *), void *its_context);

#ifdef __cplusplus
}
#endif

#endif
