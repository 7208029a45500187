# The web page and the OpenAPI description: their files in the program, their tests and linters.

PAGE_FILES := $(sort $(wildcard $(addprefix server/web/page/*.,html css js svg)))
EMBEDDED := $(BUILD)/embedded/web_page_files.o $(BUILD)/embedded/openapi_files.o
PROGRAM_OBJECTS += $(EMBEDDED)

# The folder is a prerequisite so that a file that was removed leaves the program too.
$(BUILD)/embedded/web_page_files.c: $(PAGE_FILES) server/web/page
$(BUILD)/embedded/openapi_files.c: server/openapi_paths.json server/openapi_schemas.json

$(EMBEDDED:.o=.c): server/web/embed.sh
	@mkdir -p $(@D)
	sh $< $(basename $(@F)) $(filter %.html %.css %.js %.svg %.json,$^) >$@

$(EMBEDDED): %.o: %.c
	$(COMPILE) -c $< -o $@

.PHONY: program-with-packages node chromium test-browser test-openapi page-picture bench-page lint-js

program-with-packages:
	@scripts/need-packages $(BUILD_PACKAGES)
	@$(MAKE) --no-print-directory -s $(PARALLEL) all

node:
	@command -v npm >/dev/null || scripts/need-packages nodejs npm

chromium:
	@test -n "$(CHROMIUM)" || scripts/need-packages chromium fonts-dejavu-core
	@scripts/need-packages curl

node_modules/.package-lock.json: package-lock.json | node
	npm ci --ignore-scripts --no-audit --no-fund

NODE = TENCONV_PROGRAM=$(BUILD)/tenconv node
NODE_TEST = $(NODE) --test --test-concurrency=1 --test-reporter=spec

test-browser: chromium
test-browser test-openapi: test-%: program-with-packages node_modules/.package-lock.json
	$(NODE_TEST) tests/$*/*.test.js

page-picture: program-with-packages chromium node_modules/.package-lock.json
	$(NODE) tests/browser/picture.js docs/page.png

bench-page: program-with-packages chromium node_modules/.package-lock.json
	@$(NODE) tests/browser/measure.js

lint-js: node_modules/.package-lock.json
	npx eslint .
	npx tsc
	npx prettier --check --log-level warn server/web/page/*.html server/web/page/*.css \
		"{server/web,tests,docs/examples}/**/*.{js,mjs,ts}" server/*.json eslint.config.js
