/* How the daemon ends. */
#include "tests/http/support/support.h"

#include <signal.h>
#include <unistd.h>

TEST(it_serves_through_the_delay_but_is_not_ready) {
    process server = daemon_start(LIST("--drain-delay", "1h"));
    kill(server.pid, SIGTERM);
    EVENTUALLY(ASK(&server, "/readyz").status != 200);
    assert_problem(ASK(&server, "/readyz"), 503, "busy", "draining");
    assert_int_equal(ASK(&server, "/healthz").status, 200);
    assert_converts(&server);
    /* A second signal ends the delay. */
    daemon_stop(&server);
}

TEST(a_request_in_flight_finishes) {
    process server = daemon_start(LIST("--drain", "1h"));
    int idle = wire_open(&server, "");
    int busy = wire_open(&server, post_head(strlen(SMALL_JSON), "Expect: 100-continue\r\n"));
    assert_int_equal(wire_reply(busy).status, 100);
    kill(server.pid, SIGTERM);
    EVENTUALLY(!is_listening(&server));
    assert_false(wire_is_readable(busy, 500 * MILLISECOND));
    assert_true(wire_send(busy, TEXT(SMALL_JSON)));
    reply answer = wire_reply(busy);
    assert_answer(answer, TEXT(SMALL_PB));
    assert_header(answer, "Connection", "close");
    assert_int_equal(process_wait(&server), 0);
    assert_closed(idle);
    assert_closed(busy);
}

TEST(a_stalled_request_gets_only_the_drain_time) {
    process server = daemon_start(LIST("--drain", "200ms", "--timeout", "1h"));
    int fd = wire_open_long_answer(&server);
    daemon_stop(&server);
    assert_null(strstr(wire_reply(fd).body.data, "\r\n0\r\n"));
    close(fd);
}

TEST(an_answer_cut_by_a_kill_is_an_error) {
    assert_kills_show(NULL, "127.0.0.1:0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_serves_through_the_delay_but_is_not_ready),
        cmocka_unit_test(a_request_in_flight_finishes),
        cmocka_unit_test(a_stalled_request_gets_only_the_drain_time),
        cmocka_unit_test(an_answer_cut_by_a_kill_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
