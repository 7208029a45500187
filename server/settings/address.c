#include "server/settings/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/units.h"

static const char *path_of(const void *socket) {
    return ((const struct sockaddr_un *)socket)->sun_path;
}

static bool parse_path(const char *path, socket_address *address) {
    struct sockaddr_un *socket = (struct sockaddr_un *)&address->socket;
    socket->sun_family = AF_UNIX;
    address->size = sizeof *socket;
    size_t size = (size_t)snprintf(socket->sun_path, sizeof socket->sun_path, "%s", path);
    return size > 0 && size < sizeof socket->sun_path;
}

static bool look_up(const char *host, const char *port, int family, socket_address *address) {
    struct addrinfo hints = {.ai_family = family, .ai_socktype = SOCK_STREAM};
    hints.ai_flags = AI_PASSIVE | AI_NUMERICSERV;
    struct addrinfo *found;
    if (getaddrinfo(*host ? host : NULL, port, &hints, &found) != 0) {
        return false;
    }
    memcpy(&address->socket, found->ai_addr, found->ai_addrlen);
    address->size = found->ai_addrlen;
    freeaddrinfo(found);
    return true;
}

bool address_parse(const char *text, socket_address *address) {
    *address = (socket_address){0};
    if (strncmp(text, "unix:", 5) == 0) {
        return parse_path(text + 5, address);
    }
    const char *colon = strrchr(text, ':');
    uint64_t port;
    if (!colon || !parse_count(colon + 1, &port) || port > UINT16_MAX) {
        return false;
    }
    bool bracketed = text[0] == '[' && colon[-1] == ']';
    char host[NI_MAXHOST];
    snprintf(host, sizeof host, "%.*s", (int)(colon - text) - 2 * bracketed, text + bracketed);
    if (bracketed) {
        return look_up(host, colon + 1, AF_INET6, address);
    }
    return !strchr(host, ':') && (look_up(host, colon + 1, AF_INET, address) ||
                                  look_up(host, colon + 1, AF_INET6, address));
}

address_text address_format(const struct sockaddr *socket) {
    address_text result;
    char host[INET6_ADDRSTRLEN];
    if (socket->sa_family == AF_INET) {
        const struct sockaddr_in *v4 = (const void *)socket;
        inet_ntop(AF_INET, &v4->sin_addr, host, sizeof host);
        snprintf(result.text, sizeof result.text, "%s:%u", host, ntohs(v4->sin_port));
    } else if (socket->sa_family == AF_INET6) {
        const struct sockaddr_in6 *v6 = (const void *)socket;
        inet_ntop(AF_INET6, &v6->sin6_addr, host, sizeof host);
        snprintf(result.text, sizeof result.text, "[%s]:%u", host, ntohs(v6->sin6_port));
    } else {
        snprintf(result.text, sizeof result.text, "unix:%.108s", path_of(socket));
    }
    return result;
}

static int close_keeping_errno(int fd) {
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

int address_connect(const socket_address *address, uint64_t timeout) {
    int fd = socket(address->socket.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        return -1;
    }
    struct timespec wait = as_timespec(timeout);
    struct timeval limit = {wait.tv_sec, wait.tv_nsec / 1000};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    /* Linux takes a connection to "all addresses" as one to loopback. */
    bool connected = connect(fd, (const struct sockaddr *)&address->socket, address->size) == 0;
    return connected ? fd : close_keeping_errno(fd);
}

void address_unlink(const socket_address *address) {
    struct stat file;
    const char *path = path_of(&address->socket);
    if (address->socket.ss_family == AF_UNIX && lstat(path, &file) == 0 && S_ISSOCK(file.st_mode)) {
        unlink(path);
    }
}

/* A daemon that was killed leaves its socket's file behind. */
static void unlink_if_stale(const socket_address *address) {
    int fd = address_connect(address, SECOND);
    if (fd >= 0) {
        close(fd);
    } else if (errno == ECONNREFUSED) {
        address_unlink(address);
    }
}

int address_listen(socket_address *address) {
    int family = address->socket.ss_family;
    if (family == AF_UNIX) {
        unlink_if_stale(address);
    }
    int fd = socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0) {
        return -1;
    }
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (family == AF_INET6) {
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    }
    struct sockaddr *name = (struct sockaddr *)&address->socket;
    bool listening = bind(fd, name, address->size) == 0 && listen(fd, SOMAXCONN) == 0 &&
                     getsockname(fd, name, &address->size) == 0;
    return listening ? fd : close_keeping_errno(fd);
}
