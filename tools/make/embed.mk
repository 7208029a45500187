# The page's files and the OpenAPI description's, as part of the program.

PAGE_FILES := $(sort $(wildcard $(addprefix server/web/page/*.,html css js svg)))
EMBEDDED := $(BUILD)/embedded/web_page_files.o $(BUILD)/embedded/openapi_files.o
PROGRAM_OBJECTS += $(EMBEDDED)

# The folder is a prerequisite so that a file that was removed leaves the program too.
$(BUILD)/embedded/web_page_files.c: $(PAGE_FILES) server/web/page
$(BUILD)/embedded/openapi_files.c: server/openapi/paths.json server/openapi/schemas.json

$(EMBEDDED:.o=.c): server/web/embed.sh
	@mkdir -p $(@D)
	sh $< $(basename $(@F)) $(filter %.html %.css %.js %.svg %.json,$^) >$@

$(EMBEDDED): %.o: %.c
	$(COMPILE) -c $< -o $@
