/* Two replicas behind nginx, with config/nginx.conf changed only in its ports and paths. */
#include "tests/http/support/support.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { CLIENTS = 8, RESTARTS = 10, REQUESTS_BETWEEN = 100 };

static const char *addresses[3]; /* of the replicas, and of nginx */
static process proxy;
static bytes json, pb;
static atomic_bool stopping;
static atomic_uint answered, lost;

static void pick_addresses(void) {
    int listeners[COUNT(addresses)];
    for (size_t i = 0; i < COUNT(addresses); i++) {
        socket_address address;
        assert_true(address_parse("127.0.0.1:0", &address));
        listeners[i] = address_listen(&address);
        addresses[i] = printed("%s", address_format((struct sockaddr *)&address.socket).text);
    }
    for (size_t i = 0; i < COUNT(addresses); i++) {
        assert_int_equal(close(listeners[i]), 0);
    }
}

static char *replaced(const char *text, const char *old, const char *new) {
    assert_contains(text, old);
    const char *at = strstr(text, old);
    return printed("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

static int start_proxy(void **state) {
    (void)state;
    pick_addresses();
    char *config = file_text("config/nginx.conf");
    config = replaced(config, "127.0.0.1:8081", addresses[0]);
    config = replaced(config, "127.0.0.1:8082", addresses[1]);
    config = replaced(config, "listen 8080", printed("listen %s", addresses[2]));
    config = replaced(config, "http {",
                      "http { client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c;"
                      " uwsgi_temp_path d; scgi_temp_path e;");
    const char *path = scratch_file("nginx.conf", (bytes){config, strlen(config)});
    proxy = process_start(LIST("nginx", "-p", scratch_path(""), "-e", "stderr", "-c", path, "-g",
                               "daemon off; master_process off; pid nginx.pid;"));
    proxy.url = printed("http://%s", addresses[2]);
    assert_true(address_parse(addresses[2], &proxy.address));
    EVENTUALLY(is_listening(&proxy));
    return 0;
}

static int stop_proxy(void **state) {
    (void)state;
    daemon_stop(&proxy);
    return 0;
}

static process start_replica(size_t index) {
    return daemon_start(LIST("--listen", addresses[index], "--log", "off"));
}

static void *send_load(void *unused) {
    const bytes pairs[][2] = {{json, pb}, {pb, json}, {TEXT(SMALL_JSON), TEXT(SMALL_PB)}};
    for (size_t turn = 0; !stopping; turn++) {
        const bytes *pair = pairs[turn % COUNT(pairs)];
        reply answer = fetch(&proxy, (call){"/v1/convert", pair[0], .http_1_0 = turn % 4 == 0});
        bool whole = !answer.error && answer.status == 200 && bytes_equal(answer.body, pair[1]);
        *(whole ? &answered : &lost) += 1;
        reply_free(&answer);
    }
    return unused;
}

static void let_requests_pass(void) {
    unsigned goal = answered + lost + REQUESTS_BETWEEN;
    EVENTUALLY(answered + lost >= goal);
}

TEST(restarts_in_turn_lose_no_request) {
    json = tensor_as_json(200000);
    pb = tensor_as_pb(200000);
    process replicas[] = {start_replica(0), start_replica(1)};
    pthread_t clients[CLIENTS];
    threads_start(clients, CLIENTS, send_load);
    for (size_t restart = 0; restart < RESTARTS; restart++) {
        process *replica = &replicas[restart % 2];
        let_requests_pass();
        EVENTUALLY(metric(replica, "conversions_total{from=\"json\",to=\"pb\"}") > 0);
        daemon_stop(replica);
        let_requests_pass();
        *replica = start_replica(restart % 2);
    }
    stopping = true;
    threads_join(clients, CLIENTS);
    printf("%d restarts: %u requests answered, %u lost\n", RESTARTS, answered, lost);
    daemon_stop(&replicas[0]);
    daemon_stop(&replicas[1]);
    assert_int_equal(lost, 0);
}

TEST(an_answer_cut_by_a_kill_is_an_error_through_nginx) {
    assert_kills_show(&proxy, addresses[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restarts_in_turn_lose_no_request),
        cmocka_unit_test(an_answer_cut_by_a_kill_is_an_error_through_nginx),
    };
    return cmocka_run_group_tests(tests, start_proxy, stop_proxy);
}
