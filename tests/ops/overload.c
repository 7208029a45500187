/* Many more large requests than max_memory can hold at once. */
#include "tests/http/support/support.h"

#include <stdatomic.h>

enum { CLIENTS = 24, ROUNDS = 3, VALUES = 2690000 };

#define MOST_RESIDENT (160 * MIB)
#define SLOWEST_HEALTH (250 * MILLISECOND)

static process server;
static bytes json, pb;
static atomic_int converted, busy, wrong;

static void *send_documents(void *unused) {
    for (int round = 0; round < ROUNDS; round++) {
        /* Without Expect the whole body is sent whatever the verdict, as Python's client does. */
        reply answer =
            fetch(&server, (call){"/v1/convert?from=json&to=pb", json, .headers = {"Expect:"}});
        if (!answer.error && answer.status == 200 && bytes_equal(answer.body, pb)) {
            converted++;
        } else if (!answer.error && answer.status == 503) {
            busy++;
        } else {
            wrong++;
        }
        reply_free(&answer);
    }
    return unused;
}

static uint64_t watch_health(void) {
    uint64_t slowest = 0;
    while (converted + busy + wrong < CLIENTS * ROUNDS) {
        uint64_t start = clock_now();
        assert_int_equal(ASK(&server, "/healthz").status, 200);
        uint64_t took = clock_now() - start;
        slowest = took > slowest ? took : slowest;
        nap(5 * MILLISECOND);
    }
    return slowest;
}

TEST(overload_stays_within_max_memory) {
    server = daemon_start(LIST("--max-memory", "128MiB", "--log", "off"));
    json = tensor_as_json(VALUES);
    pb = tensor_as_pb(VALUES);
    pthread_t clients[CLIENTS];
    uint64_t start = clock_now();
    threads_start(clients, CLIENTS, send_documents);
    uint64_t slowest = watch_health();
    threads_join(clients, CLIENTS);
    uint64_t peak = process_memory(&server, "VmHWM");
    printf("%d clients x %d documents of %.1f MB in %.1f s: %d converted, %d busy, %d wrong\n"
           "peak resident size %.1f MiB; slowest /healthz %.1f ms\n",
           CLIENTS, ROUNDS, (double)json.size / 1e6, as_seconds(clock_now() - start), converted,
           busy, wrong, (double)peak / MIB, as_seconds(slowest) * 1000);
    daemon_stop(&server);
    assert_int_equal(wrong, 0);
    assert_true(converted > 0);
    assert_true(peak <= MOST_RESIDENT);
    assert_true(slowest < SLOWEST_HEALTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(overload_stays_within_max_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
