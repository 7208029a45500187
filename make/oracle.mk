# Comparisons with the real libraries. They use PYTHON= where given, and otherwise install
# TensorFlow on first use, so they are no part of `make test`. SEED= picks other random tensors.

.PHONY: oracle oracle-printed

ORACLE = python=$$(scripts/tensorflow-python) && TENCONV_PROGRAM=$(BUILD)/tenconv \
	TF_CPP_MIN_LOG_LEVEL=3 PYTHONPATH=tests/oracle "$$python" -m unittest

oracle: program-with-packages
	$(ORACLE) discover -s tests/oracle

oracle-printed: program-with-packages node_modules/.package-lock.json
	$(ORACLE) discover -s tests/oracle/printed
