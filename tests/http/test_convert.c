/* What HTTP adds to a conversion: negotiation, headers, framing and problems. */
#include "tests/http/support/support.h"

static const char *type_for(const process *server, const char *path, const char *accept) {
    return header_of(
        ASK(server, path, TEXT(SMALL_JSON), .headers = {printed("Accept: %s", accept)}),
        "Content-Type");
}

static void an_answer_says_what_was_read(void **state) {
    reply answer = ASK(*state, "/v1/convert", TEXT(SMALL_PB));
    assert_answer(answer, TEXT(SMALL_JSON));
    assert_header(answer, "Content-Type", "application/json");
    assert_header(answer, "Tenconv-From", "pb");
    assert_header(answer, "Tenconv-Warnings", NULL);
    assert_contains(ASK(*state, "/v1/inspect", TEXT(SMALL_PB)).body.data, "\"count\":2");
}

static void warnings_are_listed_or_fatal(void **state) {
    bytes body = TEXT("[1e-60, 1.5,]");
    const char *codes =
        header_of(ASK(*state, "/v1/convert?dtype=float32", body), "Tenconv-Warnings");
    assert_contains(codes, "lost_precision");
    assert_contains(codes, ", ");
    assert_problem(ASK(*state, "/v1/convert?strict=true", TEXT("[1]")), 422, "inferred_dtype", "");
}

static void accept_chooses_unless_it_takes_anything(void **state) {
    static const char *const cases[][2] = {
        {"application/json", "application/json"},
        {"APPLICATION/X-NPY, application/json", "application/x-npy"},
        {"application/json; q=0.5, text/html, application/x-npy;q=0.6", "application/x-npy"},
        {"application/x-protobuf, application/json;q=0.9", "application/protobuf"},
        {"application/protobuf+json;charset=utf-8", "application/protobuf+json; charset=utf-8"},
        {"application/json, */*;q=0.1", "application/protobuf"},
        {"application/json;q=0", "application/protobuf"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_string_equal(type_for(*state, "/v1/convert", cases[i][0]), cases[i][1]);
    }
    assert_string_equal(type_for(*state, "/v1/convert?to=json", "application/x-npy"),
                        "application/json");
}

static void a_protobuf_content_type_rules_out_text(void **state) {
    reply answer = ASK(*state, "/v1/convert", TEXT(SMALL_JSON),
                       .headers = {"Content-Type: application/x-protobuf"});
    assert_in_range(answer.status, 400, 415);
}

static void a_compressed_body_is_refused(void **state) {
    assert_problem(
        ASK(*state, "/v1/convert", TEXT(SMALL_JSON), .headers = {"Content-Encoding: gzip"}), 415,
        "unsupported_format", "gzip");
    assert_answer(
        ASK(*state, "/v1/convert", TEXT(SMALL_JSON), .headers = {"Content-Encoding: identity"}),
        TEXT(SMALL_PB));
}

static void problems_say_where(void **state) {
    reply answer = ASK(*state, "/v1/convert", TEXT("{\"values\":\n[[1,2],[3]]}"));
    assert_problem(answer, 422, "ragged", "values[1]");
    assert_contains(answer.body.data, "\"path\":\"values[1]\"");
    assert_contains(answer.body.data, "\"line\":2");
    assert_problem(ASK(*state, "/v1/convert", TEXT("")), 400, "malformed", "");
    assert_problem(ASK(*state, "/v1/convert?to=pb&to=pb", TEXT("1")), 400, "bad_option", "to");
    assert_problem(ASK(*state, "/v1/convert?prety=true", TEXT("1")), 400, "bad_option", "pretty");
    assert_problem(ASK(*state, "/v1/convert?%ff=%fe", TEXT("1")), 400, "bad_option", "");
}

static void the_binary_extension_gives_its_header_length(void **state) {
    reply answer = ASK(*state, "/v1/convert?to=oip-request&binary=true", TEXT(SMALL_PB));
    assert_header(answer, "Inference-Header-Content-Length", printed("%zu", answer.body.size - 8));
}

/* The counts put answers on both sides of what is short, and of each buffer's size. */
static void every_answer_shows_where_it_ends(void **state) {
    static const size_t counts[] = {1, 7000, 8000, 16380, 16381, 32768, 300000};
    for (size_t i = 0; i < COUNT(counts); i++) {
        bytes json = tensor_as_json(counts[i]), pb = tensor_as_pb(counts[i]);
        reply binary = ASK(*state, "/v1/convert", json);
        assert_answer(binary, pb);
        assert_header(binary, "Content-Length", printed("%zu", pb.size));
        reply text = ASK(*state, "/v1/convert", pb);
        assert_answer(text, json);
        assert_header(text, "Transfer-Encoding", json.size < 64 * KIB ? NULL : "chunked");
        reply old = ASK(*state, "/v1/convert", pb, .http_1_0 = true);
        assert_answer(old, json);
        assert_header(old, "Content-Length", printed("%zu", json.size));
        assert_answer(ASK(*state, "/v1/convert", json, .headers = {"Transfer-Encoding: chunked"}),
                      pb);
        free(json.data);
        free(pb.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_says_what_was_read),
        cmocka_unit_test(warnings_are_listed_or_fatal),
        cmocka_unit_test(accept_chooses_unless_it_takes_anything),
        cmocka_unit_test(a_protobuf_content_type_rules_out_text),
        cmocka_unit_test(a_compressed_body_is_refused),
        cmocka_unit_test(problems_say_where),
        cmocka_unit_test(the_binary_extension_gives_its_header_length),
        cmocka_unit_test(every_answer_shows_where_it_ends),
    };
    return run_on_default_daemon(tests, COUNT(tests));
}
