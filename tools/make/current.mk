# `make test-current` builds and tests with conda-forge's libmicrohttpd, protobuf-c and clang, which
# are newer than Debian's. The C library and all other libraries are the system's.

CURRENT_PACKAGES := libmicrohttpd protobuf-c protobuf clang
CURRENT_GOALS ?= all check
CURRENT := $(BUILD)/current
# Only these of the environment's files may be found, as it also has a zlib, an iconv and more.
CURRENT_FILES := include/microhttpd.h include/protobuf-c lib/libmicrohttpd.so lib/libprotobuf-c.so

.PHONY: test-current current-tools

current-tools:
	@tools/scripts/need-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@set -e; folder=$$(tools/scripts/need-conda current $(CURRENT_PACKAGES)); \
	mkdir -p $(CURRENT)/include $(CURRENT)/lib; ln -sfn "$$folder" $(CURRENT)/conda; \
	for file in $(CURRENT_FILES); do ln -sfn "$$folder/$$file" $(CURRENT)/$$file; done

# Tables leave out members that are 0, on purpose.
test-current: CONDA = $(abspath $(CURRENT))/conda
test-current: current-tools
	@$(MAKE) --no-print-directory -s $(PARALLEL) --output-sync=target BUILD=$(CURRENT) WERROR=1 \
		CC='$(CONDA)/bin/clang --no-default-config --sysroot=/ --target=$(shell $(CC) -dumpmachine)' \
		PROTOC_C='$(CONDA)/bin/protoc --plugin=$(CONDA)/bin/protoc-gen-c' \
		CPPFLAGS='-isystem $(CURRENT)/include -Wno-missing-field-initializers' \
		LDFLAGS='-L$(CURRENT)/lib -Wl,-rpath,$(CONDA)/lib' $(CURRENT_GOALS)
