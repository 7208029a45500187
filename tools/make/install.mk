# `make install`, `make uninstall` and `make deb`, and the tests of what they install.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

SHARED_LIBRARY := libtenconv.so.$(VERSION)
DEB_PACKAGES := build-essential debhelper
COMPLETION = $(DATADIR)/bash-completion/completions/tenconv
MANUAL = $(DATADIR)/man/man1/tenconv.1

# $(call each_installed,F) is $(call F,MODE,SOURCE,DESTINATION) for each file. A mode of "link" makes
# a symbolic link.
define each_installed
$(call $1,755,$(BUILD)/tenconv,$(BINDIR)/tenconv)
$(call $1,644,src/tenconv.h,$(INCLUDEDIR)/tenconv.h)
$(call $1,644,$(BUILD)/libtenconv.a,$(LIBDIR)/libtenconv.a)
$(call $1,644,$(BUILD)/$(SHARED_LIBRARY),$(LIBDIR)/$(SHARED_LIBRARY))
$(call $1,link,$(SHARED_LIBRARY),$(LIBDIR)/$(SONAME))
$(call $1,link,$(SONAME),$(LIBDIR)/libtenconv.so)
$(call $1,644,$(BUILD)/tenconv.pc,$(LIBDIR)/pkgconfig/tenconv.pc)
$(call $1,644,$(BUILD)/tenconv.1,$(MANUAL))
$(call $1,644,tools/packaging/completion.bash,$(COMPLETION))
endef
install_file = $(if $(filter link,$1),ln -sf,install -D -m $1) $2 "$(DESTDIR)$3"
remove_file = rm -f "$(DESTDIR)$3"

# Only root can renew the loader's cache, and a staged tree is not the loader's.
LDCONFIG = $(if $(DESTDIR),,@if [ "$$(id -u)" = 0 ] && [ -x /sbin/ldconfig ]; then /sbin/ldconfig; fi)

.PHONY: install uninstall deb test-install test-examples $(BUILD)/tenconv.pc

install: all $(BUILD)/tenconv.pc $(BUILD)/tenconv.1
	$(call each_installed,install_file)
	$(LDCONFIG)

uninstall:
	$(call each_installed,remove_file)
	$(LDCONFIG)

# A folder as tenconv.pc needs it: absolute, and with its spaces escaped.
pc_folder = $(subst $() ,\\ ,$(if $(filter /%,$(firstword $1)),,$(CURDIR)/)$1)

# Phony, because it depends on PREFIX; removed first, because `sudo make install` may own it.
$(BUILD)/tenconv.pc: tools/packaging/tenconv.pc.in
	@mkdir -p $(@D) && rm -f $@
	sed -e 's|@PREFIX@|$(call pc_folder,$(PREFIX))|' -e 's|@LIBDIR@|$(call pc_folder,$(LIBDIR))|' \
		-e 's|@INCLUDEDIR@|$(call pc_folder,$(INCLUDEDIR))|' \
		-e 's|@VERSION@|$(VERSION)|' -e 's|@LIBS@|$(LIB_LIBS)|' $< >$@

$(BUILD)/tenconv.1: tools/packaging/manual.awk tools/packaging/tenconv.1.in $(BUILD)/tenconv
	awk -v program=$(BUILD)/tenconv -v version=$(VERSION) -f $< tools/packaging/tenconv.1.in >$@

deb:
	@tools/scripts/need-packages $(BUILD_PACKAGES) $(DEB_PACKAGES)
	tools/packaging/build-deb $(BUILD) $(VERSION)

test-install: node
	@tools/scripts/need-packages $(BUILD_PACKAGES) $(DEB_PACKAGES) git pkgconf lintian man-db bash-completion
	$(NODE_TEST) tests/install/*.test.js

test-examples: program-with-packages node
	@tools/scripts/need-packages curl pkgconf python3
	@command -v go >/dev/null || tools/scripts/need-packages golang-go
	@command -v javac >/dev/null || tools/scripts/need-packages default-jdk-headless
	python=$(FIND_TRITON) && TRITON_PYTHON=$$python $(NODE_TEST) tests/examples/*.test.js
