# What an operator relies on, beyond `make test`. docs/operations.md describes each target.

IMAGE ?= tenconv:$(VERSION)
SOAK_SECONDS ?= 600
IMAGE_FLAGS = -t $(IMAGE) $(if $(BASE),--build-arg BASE=$(BASE))
RUN_OPS = TENCONV_PROGRAM=$(BUILD)/tenconv

.PHONY: image image-docker image-buildah check-image
.PHONY: check-config check-replicas soak soak-mixed ops-programs

image:
	@$(MAKE) --no-print-directory image-$$(docker info >/dev/null 2>&1 && echo docker || echo buildah)

image-docker:
	docker build $(IMAGE_FLAGS) .

image-buildah:
	@tools/scripts/need-packages buildah
	buildah bud --format docker $(BUILDAH_FLAGS) $(IMAGE_FLAGS) .

# ACCEPTANCE may name a command that is then run with `--url URL` against the image.
check-image:
	@tools/scripts/need-packages buildah debootstrap curl
	tests/ops/check-image $(ACCEPTANCE)

check-config: ops-programs
	@tools/scripts/need-packages systemd prometheus curl openssl
	$(RUN_OPS) tests/ops/check-config

check-replicas: ops-programs
	@tools/scripts/need-packages nginx
	PATH="$$PATH:/usr/sbin" $(RUN_OPS) $(BUILD)/tests/ops/replicas

soak: ops-programs
	$(RUN_OPS) $(BUILD)/tests/ops/overload

soak-mixed: ops-programs
	$(RUN_OPS) $(BUILD)/tests/ops/mixed $(SOAK_SECONDS)

OPS_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/ops/*.c))

ops-programs:
	@tools/scripts/need-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory -s $(PARALLEL) $(BUILD)/tenconv $(OPS_PROGRAMS)

# server.mk, which is read after this file, links them as it does the HTTP tests.
