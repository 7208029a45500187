/* Bodies with a Content-Encoding. */
#include "tests/http/support/support.h"

#include <zlib.h>

enum { ZLIB = MAX_WBITS, GZIP = MAX_WBITS + 16 };

#define AS_GZIP "Content-Encoding: gzip"

static bytes packed(bytes plain, int wrapper) {
    size_t room = compressBound(plain.size) + 32;
    char *out = keep(malloc(room));
    z_stream stream = {.next_in = (Bytef *)plain.data,
                       .avail_in = plain.size,
                       .next_out = (Bytef *)out,
                       .avail_out = room};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, wrapper, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return (bytes){out, room - stream.avail_out};
}

static bytes list_of_size(size_t size) {
    bytes list = {memset(keep(malloc(size)), ' ', size), size};
    list.data[0] = '[';
    list.data[1] = '1';
    list.data[size - 1] = ']';
    return list;
}

static reply post(const process *server, bytes body, const char *encoding) {
    return ASK(server, "/v1/convert", body, .headers = {printed("Content-Encoding: %s", encoding)});
}

static void gzip_and_deflate_are_taken_off(void **state) {
    for (const char *const *name = LIST("gzip", "X-GZIP", "identity, gzip"); *name; name++) {
        assert_answer(post(*state, packed(TEXT(SMALL_JSON), GZIP), *name), TEXT(SMALL_PB));
    }
    assert_answer(post(*state, packed(TEXT(SMALL_JSON), ZLIB), "deflate"), TEXT(SMALL_PB));
    assert_answer(post(*state, TEXT(SMALL_JSON), "identity"), TEXT(SMALL_PB));
}

static void a_form_is_inflated_before_it_is_read(void **state) {
    bytes form = TEXT("--b\r\nContent-Disposition: form-data; name=to\r\n\r\njson\r\n"
                      "--b\r\nContent-Disposition: form-data; name=f; filename=f\r\n\r\n" SMALL_PB
                      "\r\n--b--");
    assert_answer(ASK(*state, "/v1/convert", packed(form, GZIP),
                      .headers = {AS_GZIP, "Content-Type: multipart/form-data; boundary=b"}),
                  TEXT(SMALL_JSON));
}

static void what_cannot_be_inflated_is_refused(void **state) {
    bytes whole = packed(TEXT(SMALL_JSON), GZIP);
    assert_problem(post(*state, whole, "br"), 415, "unsupported_format", "gzip or deflate");
    assert_problem(post(*state, whole, "gzip, gzip"), 415, "unsupported_format", "only once");
    assert_problem(post(*state, (bytes){whole.data, whole.size - 9}, "gzip"), 400, "malformed", "");
    assert_problem(post(*state, TEXT(SMALL_JSON), "gzip"), 400, "malformed", "");
}

static void validation_keeps_its_own_limit(void **state) {
    const char *path = "/v1/dtypes/validate";
    assert_contains(
        ASK(*state, path, packed(list_of_size(MIB), GZIP), .headers = {AS_GZIP}).body.data,
        "DT_FLOAT");
    assert_problem(ASK(*state, path, packed(list_of_size(MIB + 1), GZIP), .headers = {AS_GZIP}),
                   413, "too_large", "fixed limit");
}

TEST(what_is_inflated_counts_against_max_body) {
    process server = daemon_start(LIST("--max-body", "64KiB"));
    assert_int_equal(post(&server, packed(list_of_size(64 * KIB), GZIP), "gzip").status, 200);
    bytes large = packed(list_of_size(64 * KIB + 1), GZIP);
    assert_problem(post(&server, large, "gzip"), 413, "too_large", "max_body");
    assert_problem(post(&server, large, "identity"), 413, "too_large", "max_body");
    daemon_stop(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gzip_and_deflate_are_taken_off),
        cmocka_unit_test(a_form_is_inflated_before_it_is_read),
        cmocka_unit_test(what_cannot_be_inflated_is_refused),
        cmocka_unit_test(validation_keeps_its_own_limit),
        cmocka_unit_test(what_is_inflated_counts_against_max_body),
    };
    return run_on_default_daemon(tests, COUNT(tests));
}
