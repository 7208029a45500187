# `make bench` prints the tables of docs/performance.md. TABLES="headline codec" chooses among them.

BENCH_PACKAGES := g++ wrk libsimdjson-dev libprotobuf-dev protobuf-compiler
BENCH_OBJECTS := $(patsubst %.cc,$(BUILD)/%.o,$(wildcard tools/bench/*.cc))

.PHONY: bench

bench:
	@tools/scripts/need-packages $(BUILD_PACKAGES) $(BENCH_PACKAGES)
	@$(MAKE) --no-print-directory -s $(PARALLEL) $(BUILD)/tenconv $(BUILD)/tools/bench/codec
	@python=$$(tools/scripts/tensorflow-python) && TF_CPP_MIN_LOG_LEVEL=2 "$$python" -B tools/bench/run.py $(BUILD) $(TABLES)

$(BUILD)/tools/bench/%.pb.cc $(BUILD)/tools/bench/%.pb.h: tools/bench/%.proto
	@mkdir -p $(@D)
	protoc --proto_path=tools/bench --cpp_out=$(@D) $<

# simdjson's On Demand parser takes its vector code from these flags, not at run time.
$(BENCH_OBJECTS): CPPFLAGS += -isystem $(BUILD)/tools/bench -DNDEBUG -march=native
$(BENCH_OBJECTS): $(BUILD)/tools/bench/floats.pb.h

$(BUILD)/tools/bench/codec: $(BENCH_OBJECTS) $(BUILD)/tools/bench/floats.pb.cc $(BUILD)/libtenconv.a
	$(LINK_CXX) $^ -lsimdjson -lprotobuf -ljansson $(LIB_LIBS) -o $@
