# The tests and linters of the web page and the OpenAPI description.

.PHONY: program-with-packages node chromium test-browser test-openapi page-picture bench-page lint-js

program-with-packages:
	@tools/scripts/need-packages $(BUILD_PACKAGES)
	@$(MAKE) --no-print-directory -s $(PARALLEL) all

node:
	@command -v npm >/dev/null || tools/scripts/need-packages nodejs npm

chromium:
	@test -n "$(CHROMIUM)" || tools/scripts/need-packages chromium fonts-dejavu-core
	@tools/scripts/need-packages curl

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
