#include "tests/http/support/support.h"

#include <curl/curl.h>
#include <jansson.h>
#include <signal.h>
#include <sys/un.h>

typedef struct sink {
    bytes *into;
    pid_t victim;
} sink;

static size_t collect(char *data, size_t one, size_t size, void *context) {
    const sink *to = context;
    if (to->victim && to->into->size == 0) {
        kill(to->victim, SIGKILL);
    }
    bytes_append(to->into, data, one * size);
    return size;
}

static void aim(CURL *curl, const process *server, const call *what) {
    char url[1024];
    snprintf(url, sizeof url, "%s%s", server->url, what->path);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)(2 * PATIENCE / SECOND));
    curl_easy_setopt(curl, CURLOPT_CAINFO, what->trusted_cert);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, what->method);
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)(what->method && !strcmp(what->method, "HEAD")));
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION,
                     (long)(what->http_1_0 ? CURL_HTTP_VERSION_1_0 : CURL_HTTP_VERSION_1_1));
    if (server->address.socket.ss_family == AF_UNIX) {
        curl_easy_setopt(curl, CURLOPT_UNIX_SOCKET_PATH,
                         ((const struct sockaddr_un *)&server->address.socket)->sun_path);
    }
    if (what->body.data) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)what->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, what->body.data);
    }
}

/* Before any thread; it is not safe among several in every libcurl. */
__attribute__((constructor)) static void start_libcurl(void) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

reply fetch(const process *server, call what) {
    reply answer = {0};
    bytes_append(&answer.head, "", 0);
    bytes_append(&answer.body, "", 0);
    struct curl_slist *headers = NULL;
    for (size_t i = 0; i < COUNT(what.headers) && what.headers[i]; i++) {
        headers = curl_slist_append(headers, what.headers[i]);
    }
    sink head = {&answer.head, 0}, body = {&answer.body, what.victim};
    CURL *curl = curl_easy_init();
    aim(curl, server, &what);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &head);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
    answer.error = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    return answer;
}

void reply_free(reply *answer) {
    free(answer->head.data);
    free(answer->body.data);
}

reply ask(const process *server, call what) {
    reply answer = fetch(server, what);
    keep(answer.head.data);
    keep(answer.body.data);
    if (answer.error) {
        fail_msg("%s: %s", what.path, curl_easy_strerror(answer.error));
    }
    return answer;
}

const char *header_of(reply answer, const char *name) {
    const char *line = strcasestr(answer.head.data, printed("\n%s: ", name));
    if (!line) {
        return NULL;
    }
    const char *value = line + strlen(name) + 3;
    return printed("%.*s", (int)strcspn(value, "\r"), value);
}

void assert_header(reply answer, const char *name, const char *value) {
    const char *found = header_of(answer, name);
    if (found && value ? strcmp(found, value) != 0 : found != value) {
        fail_msg("expected %s: %s, in\n%s", name, value ? value : "(none)", answer.head.data);
    }
}

void assert_answer(reply answer, bytes body) {
    if (answer.status != 200 || !bytes_equal(answer.body, body)) {
        fail_msg("expected %zu bytes, got %ld with %zu: %.300s", body.size, answer.status,
                 answer.body.size, answer.body.data);
    }
}

void assert_problem(reply answer, long status, const char *code, const char *part_of_detail) {
    assert_contains(answer.body.data, printed("\"code\":\"%s\"", code));
    assert_int_equal(answer.status, status);
    assert_header(answer, "Content-Type", "application/problem+json");
    json_t *problem = json_loads(answer.body.data, JSON_REJECT_DUPLICATES, NULL);
    const char *type = "", *title = "", *detail = "";
    int stated = 0;
    assert_int_equal(json_unpack(problem, "{s:s, s:s, s:i, s:s}", "type", &type, "title", &title,
                                 "status", &stated, "detail", &detail),
                     0);
    assert_string_equal(type, printed("urn:tenconv:%s", code));
    assert_int_equal(stated, status);
    assert_true(*title);
    assert_contains(detail, part_of_detail);
    json_decref(problem);
}

void assert_converts(const process *server) {
    assert_answer(ASK(server, "/v1/convert", TEXT(SMALL_JSON)), TEXT(SMALL_PB));
}

void assert_kills_show(const process *proxy, const char *listen) {
    bytes zeros = tensor_of_zeros(LONG_ANSWER_VALUES);
    for (int kind = 0; kind < 4; kind++) {
        process victim = daemon_start(LIST("--listen", listen));
        const char *path = kind / 2 ? "/v1/convert?to=json" : "/v1/convert?to=pb&storage=content";
        reply answer = fetch(proxy ? proxy : &victim,
                             (call){path, zeros, .http_1_0 = kind % 2, .victim = victim.pid});
        assert_int_equal(answer.status, 200);
        assert_true(answer.error == CURLE_PARTIAL_FILE || answer.error == CURLE_RECV_ERROR);
        assert_int_equal(process_wait(&victim), 128 + SIGKILL);
        reply_free(&answer);
    }
    free(zeros.data);
}

uint64_t metric(const process *server, const char *series) {
    const char *start = printed("\ntenconv_%s ", series);
    const char *line = strstr(ASK(server, "/metrics").body.data, start);
    return line ? strtoull(line + strlen(start), NULL, 10) : 0;
}
