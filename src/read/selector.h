/* Which value of an option each tensor gets.
 *
 * In NAME:VALUE, a NAME that no tensor has is a selector: @floats, @integers, or a pattern. A name
 * beats a selector, a later selector an earlier one, and a selector a value with no name. */
#ifndef READ_SELECTOR_H
#define READ_SELECTOR_H

#include "base/sort.h"
#include "read/opened.h"

/* Gives each value that has a NAME to its tensors, whose `names` these are. */
bool opened_hand_out(opened *o, const name_index *names);

/* Gives one more value, after that. */
bool opened_give(opened *o, const name_index *names, const option_value *value);

/* The value of an option for one tensor, or NULL. `type` is its dtype at that point; while that is
 * NULL, the kinds fit nothing. */
const option_value *opened_option(const opened *o, size_t index, option_id id, const dtype *type);

/* Whether the tensor gets a value, or would if it were of some dtype. */
bool opened_may_have(const opened *o, size_t index, option_id id);

/* Likewise, of subtract, multiply or divide. */
bool opened_may_have_arithmetic(const opened *o, size_t index);

/* Whether the value was given for that tensor by its very name. */
bool opened_is_named_by(const opened *o, size_t index, const option_value *value);

/* Whether the NAME of a value is @floats or @integers. */
bool selector_is_kind(span name);

/* Whether the NAME of a value means any tensor of this document, or is a kind. */
bool selector_fits(context *cx, const document *doc, const name_index *names, span name);

/* The tensor of that name, or SIZE_MAX. */
size_t find_named(const document *doc, const name_index *names, span name);

/* The error for a name that no tensor has. Returns the nearest, or NULL. */
const char *refuse_tensor_name(context *cx, const document *doc, span name);

#endif
