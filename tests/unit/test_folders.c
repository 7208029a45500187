/* Several inputs, directories and the files beside a document. */
#include "cases.h"

#include "source/folder.h"
#include "source/sibling.h"

typedef struct file {
    const char *field, *name, *text;
} file;

#define FILES(...) ((const file[]){__VA_ARGS__, {0}})
#define INT8(value) "{\"dtype\":\"int8\",\"values\":" #value "}"

static tenconv_job *job_with(const tenconv_allocator *allocator, const char *query,
                             const file *files) {
    tenconv_job *job = new_exact_job(allocator);
    if (job) {
        set_options(job, query);
    }
    for (; job && files->text; files++) {
        tenconv_add_input(job, &(tenconv_input){.field = files->field,
                                                .name = files->name,
                                                .data = files->text,
                                                .size = strlen(files->text)});
    }
    return job;
}

static void assert_names(tenconv_job *job, const char *expected) {
    phrase names = {{0}};
    tenconv_open(job, NULL, 0);
    for (size_t i = 0; tenconv_tensor_at(job, i); i++) {
        const char *name = tenconv_tensor_at(job, i)->name;
        phrase_list(&names, name ? name : "-");
    }
    assert_string_equal(tenconv_error(job)->detail, "");
    assert_string_equal(names.text, expected);
    tenconv_job_free(job);
}

static void assert_refused(tenconv_job *job, tenconv_code code, const char *in_file) {
    assert_int_equal(tenconv_run(job, "convert"), code);
    assert_string_equal(tenconv_error(job)->file, in_file);
    tenconv_job_free(job);
}

static void merged_tensors_are_named(void **state) {
    (void)state;
    assert_names(job_with(NULL, "merge=true&from=photo:bytes&decode=row:hex&from=row:pb",
                          FILES({"ids", "a.json", "{\"name\":\"own\",\"values\":1}"},
                                {"file", "b.json", "{\"name\":\"own\",\"values\":1}"},
                                {"file", "dir/row.pb.gz", "08061200220101"},
                                {NULL, "layer.0.bias.json", INT8(1)}, {"photo", "cat.jpg", "\xff"},
                                {"unused", "set.json", "{\"x\": [1], \"y\": [2]}"})),
                 "ids, own, row, layer.0.bias, photo, x, y");
}

static void files_side_by_side_merge_but_a_directory_does_not(void **state) {
    (void)state;
    const file *flat = FILES({NULL, "a.json", INT8(5)}, {NULL, "b.json", INT8(6)});
    assert_names(job_with(NULL, "", flat), "a, b");
    assert_refused(job_with(NULL, "merge=false", flat), TENCONV_UNSUPPORTED_FORMAT, "");
    file first = {NULL, "d/a.json", INT8(5)}, litter = {NULL, "d/.DS_Store", "x"};
    const file *deep = FILES(first, litter, {NULL, "d/b.json", INT8(6)});
    assert_refused(job_with(NULL, "", deep), TENCONV_UNSUPPORTED_FORMAT, "");
    assert_names(job_with(NULL, "merge=true", deep), "a, b");
    assert_names(job_with(NULL, "", FILES(litter, first)), "-");
}

static void assert_first_remedy(tenconv_job *job, const char *option) {
    assert_int_not_equal(tenconv_run(job, "convert"), TENCONV_OK);
    assert_true(tenconv_error(job)->remedy_count > 0);
    assert_string_equal(tenconv_error(job)->remedies[0].add[0], option);
    assert_non_null(strstr(tenconv_error(job)->detail, option));
    tenconv_job_free(job);
}

static void shards_and_runs_are_offered_combine(void **state) {
    (void)state;
    const char *table = "x,y\n1,2\n";
    assert_first_remedy(
        job_with(NULL, "", FILES({NULL, "d/p-9.csv", table}, {NULL, "d/p-10.csv", table})),
        "combine=rows");
    assert_first_remedy(
        job_with(NULL, "", FILES({NULL, "d/train/p.csv", table}, {NULL, "d/test/p.csv", table})),
        "combine=files");
    assert_first_remedy(
        job_with(NULL, "", FILES({NULL, "d/p.csv", table}, {NULL, "d/q.csv", table})),
        "merge=true");
    assert_first_remedy(
        job_with(NULL, "", FILES({NULL, "d/1.json", INT8(1)}, {NULL, "d/2.json", INT8(2)})),
        "merge=true");
}

static void a_remedy_is_for_the_file_at_fault(void **state) {
    (void)state;
    file good = {NULL, "a.json", INT8(5)}, picture = {NULL, "cat.png", "\x89PNG\r\n"};
    assert_first_remedy(job_with(NULL, "", FILES(picture)), "from=bytes");
    assert_first_remedy(job_with(NULL, "", FILES(good, picture)), "from=cat:bytes");
    assert_first_remedy(job_with(NULL, "from=b:raw&dtype=b:float32",
                                 FILES(good, {NULL, "b.bin", "0000003f000080bf"})),
                        "decode=b:hex");
}

static void a_tensor_saved_as_onnx_is_no_model(void **state) {
    (void)state;
    file tensor = {NULL, "t.onnx", "\x08\x01\x10\x03\x42\x01t\x4a\x01\x07"};
    file other = {NULL, "o.json", "{\"name\":\"o\",\"values\":1}"};
    assert_names(job_with(NULL, "", FILES(tensor, other)), "t, o");
    assert_names(job_with(NULL, "", FILES(other, tensor)), "o, t");
    assert_refused(job_with(NULL, "from=onnx-model", FILES(other, tensor)), TENCONV_MALFORMED,
                   "t.onnx");
    assert_refused(job_with(NULL, "", FILES(other, {NULL, "cut.onnx", "\x08\x08\x3a\x7f"})),
                   TENCONV_MALFORMED, "cut.onnx");
}

static void a_fault_names_its_file(void **state) {
    (void)state;
    const file *files = FILES({NULL, "a.json", INT8(1)}, {NULL, "b.json", "\n" INT8(300)});
    tenconv_job *job = job_with(NULL, "merge=true", files);
    assert_int_equal(tenconv_run(job, "inspect"), TENCONV_OUT_OF_RANGE);
    assert_true(tenconv_error(job)->line == 2 && tenconv_error(job)->column == 26);
    assert_string_equal(tenconv_error(job)->file, "b.json");
    tenconv_job_free(job);

    assert_refused(job_with(NULL, "merge=true", FILES(files[0], {NULL, "x/a.txt", "1"})),
                   TENCONV_DUPLICATE_FIELD, "x/a.txt");
    assert_refused(job_with(NULL, "merge=true", FILES(files[0], {NULL, "e", ""})),
                   TENCONV_MALFORMED, "e");
    assert_refused(job_with(NULL, "merge=true", FILES({NULL, "\xff", "1"})), TENCONV_INVALID_VALUE,
                   "\\xff");
}

#define WITH_METADATA(name, value)                                                                 \
    "{\"tensors\":{\"" name "\":1},\"metadata\":{\"k\":\"" value "\"}}"

static void metadata_must_agree(void **state) {
    (void)state;
    file first = {NULL, "1", WITH_METADATA("a", "v")};
    assert_names(job_with(NULL, "merge=true", FILES(first, {NULL, "2", WITH_METADATA("b", "v")})),
                 "a, b");
    assert_refused(job_with(NULL, "merge=true", FILES(first, {NULL, "2", WITH_METADATA("b", "w")})),
                   TENCONV_DUPLICATE_FIELD, "");
}

static void each_allocation_of_a_merge_may_fail(void **state) {
    (void)state;
    const file *files =
        FILES({"a", "a", "08 06 12 00 22 01 01"}, {NULL, "b", WITH_METADATA("b", "v")});
    for (meter books = {.acts_at = 1};; books = (meter){.acts_at = books.acts_at + 1}) {
        tenconv_allocator allocator = metered(&books);
        tenconv_job *job = job_with(&allocator, "merge=true", files);
        tenconv_code code = job ? tenconv_run(job, "convert") : TENCONV_BUSY;
        tenconv_job_free(job);
        assert_int_equal(books.live, 0);
        assert_int_equal(code, books.calls < books.acts_at ? TENCONV_OK : TENCONV_BUSY);
        if (code == TENCONV_OK) {
            return;
        }
    }
}

static tenconv_code open_among(void *files, const char *path, const void **data, size_t *size) {
    for (const file *next = files; next->text; next++) {
        if (strcmp(next->name, path) == 0) {
            *data = next->text;
            *size = strlen(next->text);
            return TENCONV_OK;
        }
    }
    return TENCONV_NOT_FOUND;
}

static tenconv_job *job_with_directory(const char *query, const char *const *paths, size_t count) {
    static const file files[] = {{NULL, "in/a.json", INT8(1)},
                                 {NULL, "in/.DS_Store", "x"},
                                 {NULL, "in/b.csv", "1,2.5"},
                                 {0}};
    tenconv_job *job = new_exact_job(NULL);
    set_options(job, query);
    tenconv_add_input(job, &(tenconv_input){.open = open_among,
                                            .context = (void *)files,
                                            .paths = paths,
                                            .path_count = count});
    return job;
}

static void a_directory_is_its_one_file_or_is_merged(void **state) {
    (void)state;
    static const char *const paths[] = {"in/.DS_Store", "in/a.json", "in/b.csv", "in/gone"};
    assert_names(job_with_directory("", paths, 2), "-");
    assert_names(job_with_directory("merge=true", paths, 3), "a, b");
    assert_refused(job_with_directory("", paths, 3), TENCONV_UNSUPPORTED_FORMAT, "");
    assert_refused(job_with_directory("", paths, 1), TENCONV_MALFORMED, "");
    assert_refused(job_with_directory("", paths + 3, 1), TENCONV_MISSING_FILE, "in/gone");
}

/* The text of the file that the first of `files` finds by `path`, or the error's code. */
static void assert_sibling(const file *files, bool is_form, const char *path,
                           const char *expected) {
    context cx;
    job_state job;
    context_start(&cx, &job, NULL);
    tenconv_input inputs[8] = {{.open = is_form ? NULL : open_among, .context = (void *)files}};
    const tenconv_input *listed[8];
    size_t count = 0;
    for (; files[count].text; count++) {
        inputs[count].name = files[count].name;
        inputs[count].data = files[count].text;
        inputs[count].size = strlen(files[count].text);
        listed[count] = &inputs[count];
    }
    folder *all = folder_of_inputs(&cx, listed, count, false);
    const source *first =
        is_form ? folder_open(&cx, all, folder_at(all, 0)) : source_of_input(&cx, inputs);
    const source *found = sibling_open(&cx, first, span_of(path), NULL);
    assert_string_equal(found ? (const char *)found->bytes.data
                              : tenconv_code_at(cx.job->error.code)->name,
                        expected);
    arena_free(&cx.memory);
}

static void siblings_are_found_by_path_or_by_name(void **state) {
    (void)state;
    const file *form = FILES({NULL, "m/main", ""}, {NULL, "m/a/w", "1"}, {NULL, "m/b/w", "2"},
                             {NULL, "m/flat", "3"});
    assert_sibling(form, true, "./b/w", "2");
    assert_sibling(form, true, "variables/flat", "missing_file");
    const file *bare = FILES({NULL, "main", ""}, {NULL, "flat", "3"}, {NULL, "old/w", "1"});
    assert_sibling(bare, true, "variables/flat", "3");
    assert_sibling(bare, true, "w", "missing_file");
    assert_sibling(form, true, "w", "missing_file");
    const file *disk = FILES({NULL, "m/main", ""}, {NULL, "a/w", "1"}, {NULL, "flat", "3"},
                             {NULL, "../w", "4"}, {NULL, "/w", "5"});
    assert_sibling(disk, false, "a/w", "1");
    assert_sibling(disk, false, "a/flat", "3");
    assert_sibling(disk, false, "w", "missing_file");
    static const char *const outside[] = {"../w", "/w", "a/../../w", "a\\..\\w", "C:\\w", "..", ""};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        assert_sibling(disk, false, outside[i], "malformed");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_tensors_are_named),
        cmocka_unit_test(files_side_by_side_merge_but_a_directory_does_not),
        cmocka_unit_test(shards_and_runs_are_offered_combine),
        cmocka_unit_test(a_remedy_is_for_the_file_at_fault),
        cmocka_unit_test(a_tensor_saved_as_onnx_is_no_model),
        cmocka_unit_test(a_fault_names_its_file),
        cmocka_unit_test(metadata_must_agree),
        cmocka_unit_test(each_allocation_of_a_merge_may_fail),
        cmocka_unit_test(a_directory_is_its_one_file_or_is_merged),
        cmocka_unit_test(siblings_are_found_by_path_or_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
