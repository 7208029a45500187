/* The setting `listen`, and the sockets that it leads to. */
#ifndef SERVER_SETTINGS_ADDRESS_H
#define SERVER_SETTINGS_ADDRESS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

typedef struct socket_address {
    struct sockaddr_storage socket;
    socklen_t size;
} socket_address;

typedef struct address_text {
    char text[128];
} address_text;

/* "HOST:PORT", "[IPv6]:PORT" or "unix:PATH". A host's name is looked up; none means all. */
bool address_parse(const char *text, socket_address *address);

/* In the form that address_parse reads. */
address_text address_format(const struct sockaddr *socket);

/* A listening socket, or -1 with errno. A port 0 in `address` becomes the one that was picked. */
int address_listen(socket_address *address);

/* Removes the file of a Unix socket. */
void address_unlink(const socket_address *address);

/* A connected socket whose every call ends within `timeout`, or -1 with errno. */
int address_connect(const socket_address *address, uint64_t timeout);

#endif
