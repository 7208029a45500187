/* Idle workers help a large request, and no thread is started before that. */
#include "tests/http/support/support.h"

#include <dirent.h>
#include <unistd.h>

#include "common/machine.h"

enum { LARGE = 1000000 };

static size_t helpers_of(const process *server) {
    DIR *tasks = opendir(printed("/proc/%d/task", server->pid));
    size_t count = 0;
    for (const struct dirent *task = NULL; (task = readdir(tasks));) {
        char name[32] = "";
        FILE *file = fopen(printed("/proc/%d/task/%s/comm", server->pid, task->d_name), "r");
        if (file) {
            count += fgets(name, sizeof name, file) && strcmp(name, "tenconv-crew\n") == 0;
            fclose(file);
        }
    }
    closedir(tasks);
    return count;
}

static void convert_large(const process *server) {
    bytes json = tensor_as_json(LARGE), pb = tensor_as_pb(LARGE);
    assert_answer(ASK(server, "/v1/convert", json), pb);
    assert_answer(ASK(server, "/v1/convert", pb), json);
    assert_answer(ASK(server, "/v1/convert", pb, .http_1_0 = true), json);
    free(json.data);
    free(pb.data);
}

TEST(only_a_free_worker_helps_and_only_a_large_request) {
    process server = daemon_start(LIST("--workers", "2"));
    assert_converts(&server);
    assert_int_equal(helpers_of(&server), 0);
    convert_large(&server);
    assert_int_equal(helpers_of(&server), machine_cores() > 1);
    daemon_stop(&server);

    server = daemon_start(LIST("--workers", "1"));
    convert_large(&server);
    assert_int_equal(helpers_of(&server), 0);
    daemon_stop(&server);
}

TEST(a_client_may_leave_while_its_answer_is_written_ahead) {
    process server = daemon_start(LIST("--workers", "2"));
    for (int turn = 0; turn < 4; turn++) {
        int slow = wire_open_long_answer(&server);
        assert_converts(&server);
        close(slow);
        EVENTUALLY(metric(&server, "memory_in_use_bytes") == 0);
    }
    daemon_stop(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_free_worker_helps_and_only_a_large_request),
        cmocka_unit_test(a_client_may_leave_while_its_answer_is_written_ahead)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
