/* The dtype table against the other tables that it must agree with. */
#include "cases.h"

#include "format/dtypes.h"
#include "tensor/dtype_names.h"
#include "values/proto.h"

#include <jansson.h>

static void every_name_finds_its_dtype(void **state) {
    (void)state;
    const dtype *type = NULL;
    for (size_t i = 0; (type = dtype_at(i)); i++) {
        const struct {
            const char *name;
            language spoken;
        } names[] = {{type->enum_name, LANGUAGE_PROTO},
                     {type->in.cpp, LANGUAGE_CPP},
                     {type->name, LANGUAGE_PYTHON},
                     {type->in.c, LANGUAGE_C},
                     {type->in.go, LANGUAGE_GO},
                     {type->in.go_type, LANGUAGE_GO},
                     {type->in.java, LANGUAGE_JAVA},
                     {type->in.java_class, LANGUAGE_JAVA},
                     {type->in.c, LANGUAGE_ANY},
                     {format_label(format_named(span_of("oip-request")), type), LANGUAGE_ANY},
                     {format_label(format_named(span_of("safetensors")), type), LANGUAGE_ANY}};
        for (size_t n = 0; n < COUNT_OF(names); n++) {
            assert_true(!names[n].name ||
                        dtype_find(span_of(names[n].name), names[n].spoken) == type->value);
        }
        phrase loose = {{0}};
        phrase_add(&loose, " TF.%s_Ref ", type->enum_name);
        assert_int_equal(dtype_find(span_of(loose.text), LANGUAGE_ANY), type->value + 100);
        assert_int_equal(dtype_find(span_of(loose.text), LANGUAGE_PROTO), 0);
    }
    assert_int_equal(dtype_find(span_of("u8"), LANGUAGE_ANY), 0);
    assert_int_equal(dtype_find(span_of("101"), LANGUAGE_C), 0);
}

static json_t *parse_answer(tenconv_job *job) {
    static char text[1 << 16];
    json_t *answer =
        json_loadb(text, tenconv_read(job, text, sizeof text), JSON_REJECT_DUPLICATES, NULL);
    tenconv_job_free(job);
    assert_non_null(answer);
    return answer;
}

static void the_listing_is_the_enum(void **state) {
    (void)state;
    tenconv_job *job = tenconv_job_new(NULL);
    assert_int_equal(tenconv_list_dtypes(job, NULL, true), TENCONV_OK);
    json_t *answer = parse_answer(job);
    json_t *dtypes = json_object_get(answer, "dtypes");
    const ProtobufCEnumDescriptor *values = &tensorflow__data_type__descriptor;
    assert_int_equal(json_array_size(dtypes), values->n_values - 1);
    for (size_t i = 1; i < values->n_values; i++) {
        json_t *row = json_array_get(dtypes, i - 1);
        int value = values->values[i].value;
        assert_int_equal(json_integer_value(json_object_get(row, "value")), value);
        assert_string_equal(json_string_value(json_object_get(row, "enum")),
                            values->values[i].name);
        assert_int_equal(json_is_true(json_object_get(row, "always_on_host")),
                         value == 7 || value == 107 || value == 20);
        assert_non_null(protobuf_c_message_descriptor_get_field_by_name(
            TENSOR_PROTO, json_string_value(json_object_get(row, "field"))));
    }
    json_decref(answer);
}

static void one_dtype_has_all_its_facts(void **state) {
    (void)state;
    tenconv_job *job = tenconv_job_new(NULL);
    assert_int_equal(tenconv_find_dtype(job, "Half", "go"), TENCONV_OK);
    json_t *answer = parse_answer(job);
    json_t *expected = json_pack(
        "{si ss ss ss si si ss sb si si sb sf sf s{s{ss si} s{ss si ss sb} s{ss} s{ss sn} sn} s{ss "
        "ss ss ss}}",
        "value", 19, "enum", "DT_HALF", "name", "float16", "kind", "float", "bits", 16, "size", 2,
        "field", "half_val", "is_ref", 0, "base", 19, "ref", 119, "always_on_host", 0, "min",
        -65504.0, "max", 65504.0, "languages", "cpp", "name", "half", "size", 2, "python", "name",
        "float16", "size", 2, "numpy", "float16", "numpy_compatible", 1, "c", "name", "TF_HALF",
        "go", "name", "Half", "type", "java", "formats", "npy", "<f2", "onnx", "FLOAT16",
        "safetensors", "F16", "oip", "FP16");
    assert_true(json_equal(answer, expected));
    json_decref(answer);
    json_decref(expected);
}

static void formats_say_what_they_can_do(void **state) {
    (void)state;
    tenconv_job *job = tenconv_job_new(NULL);
    assert_int_equal(tenconv_list_formats(job), TENCONV_OK);
    json_t *answer = parse_answer(job);
    size_t i = 0;
    json_t *row = NULL;
    json_array_foreach(json_object_get(answer, "formats"), i, row) {
        job = tenconv_job_new(NULL);
        assert_int_equal(tenconv_set(job, "to", json_string_value(json_object_get(row, "name"))) ==
                             TENCONV_OK,
                         json_is_true(json_object_get(row, "write")));
        tenconv_job_free(job);
    }
    assert_true(i && !tenconv_format_at(i));
    json_decref(answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_name_finds_its_dtype),
                                       cmocka_unit_test(the_listing_is_the_enum),
                                       cmocka_unit_test(one_dtype_has_all_its_facts),
                                       cmocka_unit_test(formats_say_what_they_can_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
