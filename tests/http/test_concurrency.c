/* Many requests at once on little memory, for the sanitizers above all. */
#include "tests/http/support/support.h"

#include <stdatomic.h>

enum { CLIENTS = 12, TURNS = 12, SIZES = 4 };

static process server;
static bytes documents[SIZES][2];
static atomic_uint started, converted, wrong;

static void *convert_in_turn(void *unused) {
    unsigned client = started++;
    for (unsigned turn = client; turn < client + TURNS; turn++) {
        const bytes *pair = documents[turn % SIZES];
        bytes input = pair[client % 2], expected = pair[1 - client % 2];
        const char *framing = turn % 3 ? "Expect:" : "Transfer-Encoding: chunked";
        reply answer = fetch(&server, (call){"/v1/convert", input, .headers = {framing}});
        bool right = answer.status == 200 && bytes_equal(answer.body, expected);
        converted += right;
        wrong += answer.error || (!right && answer.status != 503);
        reply_free(&answer);
    }
    return unused;
}

TEST(each_gets_its_own_answer_or_busy) {
    server = daemon_start(LIST("--max-memory", "8MiB", "--workers", "3", "--log", "json"));
    for (size_t i = 0, count = 200000; i < SIZES; i++, count /= 5) {
        documents[i][0] = tensor_as_json(count);
        documents[i][1] = tensor_as_pb(count);
    }
    pthread_t clients[CLIENTS];
    threads_start(clients, CLIENTS, convert_in_turn);
    assert_int_equal(metric(&server, "memory_limit_bytes"), 8 * MIB);
    threads_join(clients, CLIENTS);
    assert_int_equal(wrong, 0);
    assert_true(converted > 0);
    EVENTUALLY(metric(&server, "memory_in_use_bytes") == 0);
    daemon_stop(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_gets_its_own_answer_or_busy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
