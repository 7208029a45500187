# The tests of src/protobuf/ have a message of their own, which is no part of the library.

EVERY := $(BUILD)/tests/protobuf/every
EVERY_SOURCES := tests/unit/test_protobuf.c tests/unit/test_protobuf_random.c $(wildcard tests/protobuf/*.c)
EVERY_USERS := $(EVERY_SOURCES:%.c=$(BUILD)/%.o) $(EVERY_SOURCES:%=tidy/%)
EVERY_SUPPORT := $(EVERY).pb-c.o $(BUILD)/tests/protobuf/syntax.o

$(BUILD)/tests/protobuf/%.pb-c.c $(BUILD)/tests/protobuf/%.pb-c.h $(BUILD)/tests/protobuf/%.binpb: tests/protobuf/%.proto
	@mkdir -p $(@D)
	$(PROTOC_C) --proto_path=$(<D) --c_out=$(@D) --descriptor_set_out=$(@D)/$*.binpb $<

$(EVERY).pb-c.o: $(EVERY).pb-c.c
	$(COMPILE) -w -c $< -o $@

$(EVERY_USERS): $(EVERY).pb-c.h
$(EVERY_USERS): INCLUDES += -isystem $(BUILD)/tests/protobuf

$(BUILD)/tests/unit/test_protobuf $(BUILD)/tests/unit/test_protobuf_random: $(EVERY_SUPPORT)

$(BUILD)/tests/protobuf/convert: $(BUILD)/tests/protobuf/convert.o $(EVERY_SUPPORT) $(LIB_OBJECTS)
	$(LINK) $^ $(LIB_LIBS) -o $@

.PHONY: every-converter
oracle: every-converter
every-converter: program-with-packages
	@$(MAKE) --no-print-directory -s $(BUILD)/tests/protobuf/convert $(EVERY).binpb
