# The long checks of the number code.
#   make sweep         every float32, 10^8 doubles, and decimals at rounding boundaries
#   make sweep-sample  one in 257 of those
#   make test-aarch64  the number tests, cross-compiled and run under qemu-user
#   make test-avx512   the number tests and the sample, on a model of AVX-512 that needs only AVX2;
#                      AVX512_GOALS=sweep for the whole sweep

NUMBER_OBJECTS := $(filter $(BUILD)/src/base/% $(BUILD)/src/number/%,$(LIB_OBJECTS))
NUMBER_TESTS := $(patsubst tests/unit/test_%.c,%,$(wildcard tests/unit/test_number_*.c))
COMPILE_CXX = $(CXX) -std=c++17 -ffp-contract=off $(INCLUDES) -Wall -Wextra $(if $(WERROR),-Werror) \
	$(SANITIZE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK_CXX = $(CXX) $(SANITIZE_FLAGS) $(CFLAGS) $(LDFLAGS)

.PHONY: sweep sweep-sample test-aarch64 test-avx512

sweep-sample: SWEEP_STRIDE := 257
sweep sweep-sample:
	@tools/scripts/need-packages gcc g++ libc6-dev
	@$(MAKE) --no-print-directory -s $(PARALLEL) $(BUILD)/tests/sweep/sweep
	$(BUILD)/tests/sweep/sweep $(SWEEP_STRIDE)

$(BUILD)/%.o: %.cc
	@mkdir -p $(@D)
	$(COMPILE_CXX) -c $< -o $@

$(BUILD)/tests/sweep/sweep: $(patsubst %.cc,$(BUILD)/%.o,$(wildcard tests/sweep/*.cc)) $(NUMBER_OBJECTS)
	$(LINK_CXX) $^ -o $@

test-aarch64:
	@tools/scripts/need-packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	@$(MAKE) --no-print-directory -s $(PARALLEL) --output-sync=target CC=aarch64-linux-gnu-gcc \
		BUILD=$(BUILD)/aarch64 $(NUMBER_TESTS:%=run-aarch64/%)

run-aarch64/%: $(BUILD)/tests/cross/test_%
	qemu-aarch64 $<

$(BUILD)/tests/cross/test_%: tests/unit/test_%.c $(NUMBER_OBJECTS)
	@mkdir -p $(@D)
	$(COMPILE) -Wno-conversion -Itests/sweep/cross -static $< $(NUMBER_OBJECTS) -lm -o $@

AVX512_GOALS ?= $(NUMBER_TESTS:%=run-unit/%) sweep-sample
test-avx512:
	@tools/scripts/need-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@simde=$$(tools/scripts/need-conda simde simde) && \
	$(MAKE) --no-print-directory -s $(PARALLEL) --output-sync=target BUILD=$(BUILD)/avx512 \
		CPPFLAGS="'-D__builtin_cpu_supports(feature)=1' -isystem $$simde/include" \
		AVX512_FLAGS='$(AVX2_FLAGS) -w -Wno-psabi -include tests/sweep/avx512_model.h' $(AVX512_GOALS)

# One test needs a locale that writes 1,5. It is skipped where none can be compiled.
TEST_PACKAGES += locales
run-unit/number_parse: export LOCPATH := $(BUILD)/locales
run-unit/number_parse: $(BUILD)/locales
$(BUILD)/locales:
	@mkdir -p $@
	-localedef -i de_DE -f ISO-8859-1 $@/de_DE
