/* The least that a server can do for a request: it takes the body and drops it, and then sends as
 * many ready bytes as `size=` in the query says. It serves one connection at a time, on loopback.
 */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIECE = 64 << 10 };

static size_t number_after(const char *head, const char *label) {
    const char *found = strcasestr(head, label);
    return found ? strtoull(found + strlen(label), NULL, 10) : 0;
}

/* Leaves the size that the request asks for in *wanted. */
static bool take_request(int client, size_t *wanted) {
    static char buffer[PIECE + 1];
    size_t size = 0;
    char *head_end = NULL;
    while (!head_end) {
        ssize_t got = recv(client, buffer + size, PIECE - size, 0);
        if (got <= 0) {
            return false;
        }
        size += (size_t)got;
        head_end = memmem(buffer, size, "\r\n\r\n", 4);
    }
    *head_end = 0;
    *wanted = number_after(buffer, "size=");
    size_t whole = (size_t)(head_end + 4 - buffer) + number_after(buffer, "content-length:");
    while (size < whole) {
        ssize_t got = recv(client, buffer, PIECE, 0);
        if (got <= 0) {
            return false;
        }
        size += (size_t)got;
    }
    return true;
}

static bool send_answer(int client, const char *ready, size_t size) {
    bool is_open = dprintf(client, "HTTP/1.1 200 OK\r\nContent-Length: %zu\r\n\r\n", size) > 0;
    while (is_open && size > 0) {
        ssize_t sent = send(client, ready, size < PIECE ? size : PIECE, MSG_NOSIGNAL);
        is_open = sent > 0;
        size -= (size_t)sent;
    }
    return is_open;
}

int main(void) {
    static char ready[PIECE];
    memset(ready, '0', sizeof ready);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, size) || listen(listener, 1) ||
        getsockname(listener, (struct sockaddr *)&address, &size)) {
        perror("floor");
        return 1;
    }
    dprintf(STDOUT_FILENO, "listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    for (int client; (client = accept(listener, NULL, NULL)) >= 0; close(client)) {
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        size_t wanted = 0;
        while (take_request(client, &wanted) && send_answer(client, ready, wanted)) {
        }
    }
    perror("floor");
    return 1;
}
