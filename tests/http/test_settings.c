/* Where settings come from, which are refused, and where the daemon listens. */
#include "tests/http/support/support.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t max_memory_with(const char *const *arguments) {
    process server = daemon_start(arguments);
    uint64_t limit = metric(&server, "memory_limit_bytes");
    daemon_stop(&server);
    return limit;
}

static void assert_exit(const char *const *command, int status, const char *complaint) {
    process child = process_start(command);
    assert_int_equal(process_wait(&child), status);
    assert_contains(file_text(child.err_path), complaint);
}

#define REFUSED(complaint, ...)                                                                    \
    assert_exit(LIST("TENCONV_LISTEN=127.0.0.1:0", program(), "serve", __VA_ARGS__), 2, complaint)
#define FILE_OF(text) scratch_file("settings.json", TEXT(text))

TEST(a_flag_beats_the_environment_which_beats_the_file) {
    const char *file = FILE_OF("{\"max_memory\": \"3MiB\"}"), *variable = "TENCONV_MAX_MEMORY=4MiB";
    assert_int_equal(max_memory_with(LIST("--config", file)), 3 * MIB);
    assert_int_equal(max_memory_with(LIST(variable, "--config", file)), 4 * MIB);
    assert_int_equal(max_memory_with(LIST(variable, "--max-memory=5MiB", "--config", file)),
                     5 * MIB);
}

TEST(a_flag_has_many_spellings_but_no_abbreviation) {
    for (const char *const *flag = LIST("--max_memory", "--Max-Memory", "-max-memory"); *flag;
         flag++) {
        assert_int_equal(max_memory_with(LIST(*flag, "2MiB")), 2 * MIB);
    }
    REFUSED("--max-mem is not a setting", "--max-mem", "2MiB");
    REFUSED("--conf is not a setting", "--conf", FILE_OF("{}"));
    REFUSED("--config needs the name of one file", "--config", "--log", "off");
    REFUSED("not \"--off\"", "--log=--off");
    REFUSED("not \"\\x1bc\"", "--log", "\033c");
}

TEST(the_example_file_works) {
    assert_int_equal(max_memory_with(LIST("TENCONV_CONFIG=config/tenconv.json")), GIB);
}

TEST(a_file_is_read_as_editors_save_it) {
    const bytes files[] = {
        TEXT("\xef\xbb\xbf{\r\n\t\"max_memory\": 2097152 // why\r\n}\r\n"),
        TEXT("{\"Max-Memory\": \" 2 mib \", \"cors_origins\": [\"*\",], \"tls_key\": null,}"),
        TEXT("{\"max_memory\": 2.097152E6, \"timeout\": 1.5, \"workers\": 2.0}"),
        TEXT("\xff\xfe{\0\"\0m\0a\0x\0_\0m\0e\0m\0o\0r\0y\0\"\0:\0\"\0"
             "2\0M\0\"\0}\0"),
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        assert_int_equal(max_memory_with(LIST("--config", scratch_file("saved", files[i]))),
                         2 * MIB);
    }
}

TEST(an_unknown_setting_gets_the_nearest) {
    REFUSED("--max-bdoy is not a setting; did you mean --max-body?", "--max-bdoy", "1");
    REFUSED("did you mean workers?", "--config", FILE_OF("{\"worker\": 1}"));
    REFUSED("token_file", "--token", "s3cret");
    assert_exit(LIST("TENCONV_TIMOUT=1", program(), "health"), 2, "did you mean TENCONV_TIMEOUT?");
}

TEST(the_variables_of_a_kubernetes_service_are_let_through) {
    assert_int_equal(
        max_memory_with(LIST("TENCONV_PORT=tcp://127.0.0.1:80", "TENCONV_SERVICE_HOST=127.0.0.1",
                             "TENCONV_PORT_80_TCP_PROTO=tcp", "--max-memory", "1MiB")),
        MIB);
}

TEST(a_bad_setting_is_named) {
    REFUSED("max_body must be a size", "--max-body", "lots");
    REFUSED("workers must be at least 1", "--workers", "0");
    REFUSED("timeout needs a value", "--timeout", "--log", "off");
    REFUSED("log is given twice", "--log", "off", "--log=json");
    REFUSED("listen must be", "--listen", "127.0.0.1:65536");
    REFUSED("cors_origins must be", "--cors-origins", "app.example");
    REFUSED("token_file must be", "--token-file", "");
    REFUSED("token_file: the token is empty", "--token-file", FILE_OF("\n"));
    REFUSED("token_file: cannot read", "--token-file", scratch_path("absent"));
    REFUSED("tls_key", "--tls-cert", FILE_OF(""));
    REFUSED("PEM", "--tls-cert", FILE_OF("x"), "--tls-key", FILE_OF("x"));
    REFUSED("unexpected \"8080\"", "8080");
    REFUSED("workers", "--config", FILE_OF("{\"workers\": true}"));
    REFUSED("workers", "--config", FILE_OF("{\"workers\": 1, \"workers\": 2}"));
    REFUSED("settings.json:2:", "--config", FILE_OF("{\n\"workers\" 1}"));
    REFUSED("object", "--config", FILE_OF("[]"));
}

TEST(help_lists_the_settings) {
    process child = process_start(LIST(program(), "serve", "--help"));
    assert_int_equal(process_wait(&child), 0);
    assert_contains(file_text(child.out_path), "--drain-delay TIME");
    assert_contains(file_text(child.out_path), "(default: 256MiB)");
}

TEST(a_unix_socket_is_taken_over_only_from_the_dead) {
    const char *path = scratch_path("socket"), *where = printed("unix:%s", path);
    process server = daemon_start(LIST("--listen", where));
    assert_exit(LIST(program(), "serve", "--listen", where), 3, "in use");
    kill(server.pid, SIGKILL);
    process_wait(&server);
    assert_exit(LIST(program(), "health", "--listen", where), 3, "cannot connect");
    server = daemon_start(LIST("--listen", where));
    assert_converts(&server);
    assert_exit(LIST(program(), "health", "--listen", where), 0, "");
    daemon_stop(&server);
    assert_int_not_equal(access(path, F_OK), 0);

    const char *file = FILE_OF("precious");
    assert_exit(LIST(program(), "serve", "--listen", printed("unix:%s", file)), 3, "in use");
    assert_string_equal(file_text(file), "precious");
}

TEST(ipv6_works) {
    socket_address loopback;
    int probe = address_parse("[::1]:0", &loopback) ? address_listen(&loopback) : -1;
    if (probe < 0) {
        skip();
    }
    close(probe);
    process server = daemon_start(LIST("--listen", "[::1]:0"));
    assert_contains(server.url, "http://[::1]:");
    assert_converts(&server);
    daemon_stop(&server);
}

static unsigned mode_of_socket(const char *flag, const char *value) {
    const char *path = scratch_path("moded");
    process server =
        daemon_start_after("umask 027", LIST("--listen", printed("unix:%s", path), flag, value));
    struct stat file;
    assert_int_equal(stat(path, &file), 0);
    daemon_stop(&server);
    return file.st_mode & 07777;
}

TEST(a_unix_socket_has_the_mode_that_is_set) {
    assert_int_equal(mode_of_socket("--log", "off"), 0750);
    assert_int_equal(mode_of_socket("--socket-mode", "0666"), 0666);
    assert_int_equal(mode_of_socket("--config", FILE_OF("{\"socket_mode\": 600}")), 0600);
    for (const char *const *mode = LIST("rw", "66", "680", "000", "4755"); *mode; mode++) {
        REFUSED("socket_mode must be three octal digits", "--socket-mode", *mode);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_beats_the_environment_which_beats_the_file),
        cmocka_unit_test(a_flag_has_many_spellings_but_no_abbreviation),
        cmocka_unit_test(the_example_file_works),
        cmocka_unit_test(a_file_is_read_as_editors_save_it),
        cmocka_unit_test(an_unknown_setting_gets_the_nearest),
        cmocka_unit_test(the_variables_of_a_kubernetes_service_are_let_through),
        cmocka_unit_test(a_bad_setting_is_named),
        cmocka_unit_test(help_lists_the_settings),
        cmocka_unit_test(a_unix_socket_is_taken_over_only_from_the_dead),
        cmocka_unit_test(ipv6_works),
        cmocka_unit_test(a_unix_socket_has_the_mode_that_is_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
