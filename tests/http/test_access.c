/* The token, CORS and TLS. */
#include "tests/http/support/support.h"

#define ALLOW_ORIGIN "Access-Control-Allow-Origin"

static long status_with(const process *server, const char *authorization) {
    return ASK(server, "/v1/formats", .headers = {printed("Authorization: %s", authorization)})
        .status;
}

static void assert_origin(const process *server, const char *origin, const char *allowed) {
    reply answer =
        ASK(server, "/v1/convert", TEXT(SMALL_JSON), .headers = {printed("Origin: %s", origin)});
    /* A page of the daemon's own sends its origin too, whatever the host. */
    assert_answer(answer, TEXT(SMALL_PB));
    assert_header(answer, ALLOW_ORIGIN, allowed);
    assert_header(answer, "Vary", "Origin");
}

TEST(the_token_guards_the_api_and_the_metrics) {
    process server = daemon_start(LIST("TENCONV_TOKEN=s3cret"));
    for (const char *const *path = LIST("/v1/dtypes", "/v1/nothing", "/%761/formats", "/metrics");
         *path; path++) {
        reply answer = ASK(&server, *path);
        assert_problem(answer, 401, "unauthorized", "Bearer");
        assert_header(answer, "WWW-Authenticate", "Bearer");
    }
    for (const char *const *path = LIST("/healthz", "/readyz", "/", "/openapi.json"); *path;
         path++) {
        assert_int_equal(ASK(&server, *path).status, 200);
    }
    for (const char *const *wrong = LIST("Bearer s3cre", "Bearer s3crets", "Bearer S3CRET",
                                         "Bearer", "Basic s3cret", "s3cret");
         *wrong; wrong++) {
        assert_int_equal(status_with(&server, *wrong), 401);
    }
    assert_int_equal(status_with(&server, "bearer  s3cret"), 200);
    assert_int_equal(ASK(&server, "/v1/formats?token=s3cret").status, 401);
    daemon_stop(&server);
    assert_null(strstr(file_text(server.err_path), "s3cre"));
}

TEST(a_token_file_from_windows_beats_the_environment) {
    const char *path = scratch_file("token", TEXT("\xef\xbb\xbfs3cret\r\n"));
    process server = daemon_start(LIST("TENCONV_TOKEN=other", "--token-file", path));
    assert_int_equal(status_with(&server, "Bearer s3cret"), 200);
    assert_int_equal(status_with(&server, "Bearer other"), 401);
    daemon_stop(&server);
}

TEST(only_loopback_origins_are_allowed_by_default) {
    process server = daemon_start(LIST("--log", "off"));
    for (const char *const *origin = LIST("http://localhost", "https://localhost:5173",
                                          "http://127.0.0.2:1", "http://[::1]:3000");
         *origin; origin++) {
        assert_origin(&server, *origin, *origin);
    }
    for (const char *const *origin =
             LIST("https://app.example", "http://localhost.example", "http://127.0.0.1.example",
                  "http://localhost:1@app.example", "null");
         *origin; origin++) {
        assert_origin(&server, *origin, NULL);
    }
    daemon_stop(&server);
}

TEST(a_list_of_origins_replaces_the_default) {
    process server = daemon_start(LIST("--cors-origins", "https://a.example/, https://b.example"));
    assert_origin(&server, "https://a.example", "https://a.example");
    assert_origin(&server, "https://b.example", "https://b.example");
    assert_origin(&server, "https://b.example:8443", NULL);
    assert_origin(&server, "http://localhost", NULL);
    daemon_stop(&server);
}

TEST(a_preflight_needs_no_token_and_errors_can_be_read) {
    process server = daemon_start(LIST("TENCONV_TOKEN=s3cret", "--cors-origins", "*"));
    reply answer =
        ASK(&server, "/v1/convert", .method = "OPTIONS",
            .headers = {"Origin: https://a.example", "Access-Control-Request-Method: POST",
                        "Access-Control-Request-Headers: authorization,content-type"});
    assert_int_equal(answer.status, 204);
    assert_header(answer, ALLOW_ORIGIN, "*");
    assert_header(answer, "Access-Control-Allow-Headers", "authorization,content-type");
    assert_contains(header_of(answer, "Access-Control-Allow-Methods"), "POST");
    answer = ASK(&server, "/v1/formats", .headers = {"Origin: https://a.example"});
    assert_int_equal(answer.status, 401);
    assert_header(answer, ALLOW_ORIGIN, "*");
    assert_contains(header_of(answer, "Access-Control-Expose-Headers"),
                    "Tenconv-From, Tenconv-Warnings");
    daemon_stop(&server);
}

TEST(tls_carries_conversions_and_the_health_check) {
    const char *cert = scratch_path("cert.pem"), *key = scratch_path("key.pem");
    process maker =
        process_start(LIST("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                           "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=test", "-addext",
                           "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key));
    assert_int_equal(process_wait(&maker), 0);
    process server = daemon_start(LIST("--tls-cert", cert, "--tls-key", key));
    assert_contains(server.url, "https://");
    bytes json = tensor_as_json(100000), pb = tensor_as_pb(100000);
    assert_answer(ASK(&server, "/v1/convert", pb, .trusted_cert = cert), json);
    const char *where = strstr(server.url, "127");
    process secure =
        process_start(LIST(program(), "health", "--listen", where, "--tls-cert", cert));
    process plain = process_start(LIST(program(), "health", "--listen", where));
    assert_int_equal(process_wait(&secure), 0);
    assert_int_equal(process_wait(&plain), 3);
    free(json.data);
    free(pb.data);
    daemon_stop(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_token_guards_the_api_and_the_metrics),
        cmocka_unit_test(a_token_file_from_windows_beats_the_environment),
        cmocka_unit_test(only_loopback_origins_are_allowed_by_default),
        cmocka_unit_test(a_list_of_origins_replaces_the_default),
        cmocka_unit_test(a_preflight_needs_no_token_and_errors_can_be_read),
        cmocka_unit_test(tls_carries_conversions_and_the_health_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
