# The daemon, and its tests: `make check-http`, or `make run-http/NAME` for tests/http/test_NAME.c.

# libmicrohttpd loads GnuTLS in any case. The token's digest and `tenconv health` use it too.
BUILD_PACKAGES += libgnutls28-dev
PROGRAM_LIBS += -lgnutls
