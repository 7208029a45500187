# `make bench` prints the tables of docs/performance.md. TABLES="headline codec" chooses among them.

BENCH_PACKAGES := g++ wrk libsimdjson-dev libprotobuf-dev protobuf-compiler
BENCH_OBJECTS := $(patsubst %.cc,$(BUILD)/%.o,$(wildcard bench/*.cc))

.PHONY: bench

bench:
	@scripts/need-packages $(BUILD_PACKAGES) $(BENCH_PACKAGES)
	@$(MAKE) --no-print-directory -s $(PARALLEL) $(BUILD)/tenconv $(BUILD)/bench/codec
	@python=$$(scripts/tensorflow-python) && TF_CPP_MIN_LOG_LEVEL=2 "$$python" -B bench/run.py $(BUILD) $(TABLES)

$(BUILD)/bench/%.pb.cc $(BUILD)/bench/%.pb.h: bench/%.proto
	@mkdir -p $(@D)
	protoc --proto_path=bench --cpp_out=$(@D) $<

# simdjson's On Demand parser takes its vector code from these flags, not at run time.
$(BENCH_OBJECTS): CPPFLAGS += -isystem $(BUILD)/bench -DNDEBUG -march=native
$(BENCH_OBJECTS): $(BUILD)/bench/floats.pb.h

$(BUILD)/bench/codec: $(BENCH_OBJECTS) $(BUILD)/bench/floats.pb.cc $(BUILD)/libtenconv.a
	$(LINK_CXX) $^ -lsimdjson -lprotobuf -ljansson $(LIB_LIBS) -o $@
