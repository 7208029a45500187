# The daemon, and its tests: `make check-http`, or `make run-http/NAME` for tests/http/test_NAME.c.

# libmicrohttpd loads GnuTLS in any case. The token's digest and `tenconv health` use it too.
BUILD_PACKAGES += libgnutls28-dev
PROGRAM_LIBS += -lgnutls
TEST_PACKAGES += openssl

HTTP_NAMES := $(patsubst tests/http/test_%.c,%,$(wildcard tests/http/test_*.c))
HTTP_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/http/support/*.c) \
	$(addprefix common/,cgroup.c clock.c machine.c text.c units.c) server/limits/pool.c server/settings/address.c)
HTTP_TEST_LIBS := -lcmocka -lcurl -ljansson -lz -lm -pthread

.PHONY: check-http
check: check-http
check-http: $(HTTP_NAMES:%=run-http/%)

run-http/%: $(BUILD)/tests/http/test_% $(BUILD)/tenconv
	TENCONV_PROGRAM=$(BUILD)/tenconv $<

$(HTTP_NAMES:%=$(BUILD)/tests/http/test_%) $(OPS_PROGRAMS): %: %.o $(HTTP_SUPPORT)
	$(LINK) $^ $(HTTP_TEST_LIBS) -o $@

-include $(wildcard $(BUILD)/tests/http/support/*.d)
