/* safetensors among a model's other files, in shards, and as they are written. */
#include "cases.h"

#include "base/phrase.h"

typedef struct file {
    const char *name;
    const char *text; /* JSON, which is converted if the name ends in .safetensors or .npy */
} file;

#define FILES(...) ((const file[]){__VA_ARGS__, {0}})
#define W "{\"w\":[1]}"

static const char *format_of(const char *name) {
    const char *ending = strrchr(name, '.');
    return strcmp(ending, ".safetensors") == 0 ? "to=safetensors"
           : strcmp(ending, ".npy") == 0       ? "to=npy"
                                               : NULL;
}

/* The answer of inspect, or else the error, must have `has` and lack `lacks`. */
static void assert_inspected(const file *files, tenconv_code code, const char *has,
                             const char *lacks) {
    tenconv_job *job = new_exact_job(NULL);
    outcome made[8];
    size_t count = 0;
    for (; files->name; files++) {
        span bytes = span_of(files->text);
        if (format_of(files->name)) {
            made[count] = run_query(format_of(files->name), bytes);
            bytes = answer_of(&made[count++]);
        }
        tenconv_add_input(
            job, &(tenconv_input){.name = files->name, .data = bytes.data, .size = bytes.size});
    }
    char answer[4096] = "";
    assert_int_equal(tenconv_run(job, "inspect"), code);
    if (code == TENCONV_OK) {
        tenconv_read(job, answer, sizeof answer - 1);
    }
    const char *text = code ? tenconv_error(job)->detail : answer;
    if (!strstr(text, has) || (lacks && strstr(text, lacks))) {
        fail_msg("%s", text);
    }
    tenconv_job_free(job);
    while (count) {
        outcome_free(&made[--count]);
    }
}

static void the_weights_are_found_among_other_files(void **state) {
    (void)state;
    assert_inspected(
        FILES({"m/config.json", "{\"size\":4}"}, {"m/log.csv", "1,2"}, {"m/model.safetensors", W}),
        TENCONV_OK, "\"w\"", "size");
    assert_inspected(FILES({"config.json", "{\"size\":4}"}, {"model.safetensors", W}), TENCONV_OK,
                     "\"w\"", "size");
    assert_inspected(FILES({"m/README.md", "# A model"}, {"m/tokens.json", "{\"a\":{\"b\":\"c\"}}"},
                           {"m/model.safetensors", W}),
                     TENCONV_OK, "\"w\"", NULL);
}

static void data_beside_the_weights_is_not_passed_over(void **state) {
    (void)state;
    assert_inspected(FILES({"model.safetensors", W}, {"ids.json", "[2]"}), TENCONV_OK, "\"ids\"",
                     NULL);
    assert_inspected(FILES({"m/model.safetensors", W}, {"m/ids.json", "[2]"}),
                     TENCONV_UNSUPPORTED_FORMAT, "merge=true", NULL);
    assert_inspected(
        FILES({"m/config.json", "{}"}, {"m/model.safetensors", W}, {"m/ids.npy", "[2]"}),
        TENCONV_UNSUPPORTED_FORMAT, "merge=true", NULL);
}

static void several_models_are_named(void **state) {
    (void)state;
    assert_inspected(FILES({"m/model.safetensors", W}, {"m/dense/model.safetensors", W}),
                     TENCONV_AMBIGUOUS_TENSOR, "\"m/dense/model.safetensors\"", NULL);
    assert_inspected(FILES({"m/1/saved_model.pb", "x"}, {"m/2/saved_model.pb", "x"}),
                     TENCONV_AMBIGUOUS_TENSOR, "\"m/1\", \"m/2\"", NULL);
}

#define INDEX(map)                                                                                 \
    { "m.safetensors.index.json", "{\"weight_map\":{" map "}}" }
#define SHARD(name, metadata)                                                                      \
    { name ".safetensors", "{\"tensors\":{\"" name "\":[1]},\"metadata\":{" metadata "}}" }
#define BOTH "\"a\":\"a.safetensors\",\"b\":\"b.safetensors\""

static void shards_give_the_metadata_that_they_agree_on(void **state) {
    (void)state;
    assert_inspected(FILES(INDEX(BOTH), SHARD("a", "\"k\":\"v\""), SHARD("b", "\"k\":\"v\"")),
                     TENCONV_OK, "\"metadata\":{\"k\":\"v\"}", "dropped_details");
    assert_inspected(FILES(INDEX(BOTH), SHARD("a", "\"n\":\"1\",\"k\":\"v\""),
                           SHARD("b", "\"k\":\"v\",\"n\":\"2\"")),
                     TENCONV_OK, "\"metadata\":{\"k\":\"v\"}", NULL);
}

/* The shard is opened only when its tensor is loaded. */
static void metadata_that_comes_with_a_load_is_written(void **state) {
    (void)state;
    const file files[] = {INDEX(BOTH), SHARD("a", "\"k\":\"v\"")};
    outcome shard = run_query("to=safetensors", span_of(files[1].text));
    tenconv_job *job = new_exact_job(NULL);
    set_options(job, "match=a&to=json");
    tenconv_add_input(
        job, &(tenconv_input){NULL, files[0].name, files[0].text, .size = strlen(files[0].text)});
    tenconv_add_input(job, &(tenconv_input){NULL, files[1].name, shard.bytes, .size = shard.size});
    assert_int_equal(tenconv_run(job, "convert"), TENCONV_OK);
    char answer[256] = "";
    tenconv_read(job, answer, sizeof answer - 1);
    assert_non_null(strstr(answer, "\"metadata\":{\"k\":\"v\"}"));
    assert_null(tenconv_warning_at(job, 0));
    tenconv_job_free(job);
    outcome_free(&shard);
}

static void a_tensor_that_the_index_lacks_is_told_of(void **state) {
    (void)state;
    assert_inspected(
        FILES(INDEX("\"a\":\"a.safetensors\""), {"a.safetensors", "{\"a\":[1],\"z\":[2]}"}),
        TENCONV_OK, "also holds \\\"z\\\"", NULL);
}

static void assert_order(const char *mask, const char *first) {
    phrase set = {{0}};
    phrase_add(&set, "{\"mask\":%s,\"x\":[0.5]}", mask);
    outcome written = run_query("to=safetensors&dtype=mask:uint8", span_of(set.text));
    assert_memory_equal(written.bytes + strlen("12345678{"), first, strlen(first));
    outcome_free(&written);
}

static void the_order_changes_only_to_align_tensors(void **state) {
    (void)state;
    assert_order("[1,2,3,4]", "\"mask\"");
    assert_order("[1,2,3]", "\"x\"");
}

static void scales_are_exact_floats(void **state) {
    (void)state;
    static const char scales[] =
        "\x3c\0\0\0\0\0\0\0"
        "{\"s\":{\"dtype\":\"F8_E8M0\",\"shape\":[4],\"data_offsets\":[0,4]}}  "
        "\x00\x7e\xfe\xff";
    outcome read = run_query("to=json", (span){sizeof scales - 1, (const uint8_t *)scales});
    assert_non_null(strstr(read.bytes, "[5.877472e-39,0.5,1.7014118e+38,\"NaN\"]"));
    outcome_free(&read);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_weights_are_found_among_other_files),
        cmocka_unit_test(data_beside_the_weights_is_not_passed_over),
        cmocka_unit_test(several_models_are_named),
        cmocka_unit_test(shards_give_the_metadata_that_they_agree_on),
        cmocka_unit_test(metadata_that_comes_with_a_load_is_written),
        cmocka_unit_test(a_tensor_that_the_index_lacks_is_told_of),
        cmocka_unit_test(the_order_changes_only_to_align_tensors),
        cmocka_unit_test(scales_are_exact_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
