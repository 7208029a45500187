/* Objects whose keys are known, and may come in any order. */
#ifndef JSON_MEMBERS_H
#define JSON_MEMBERS_H

#include "json/skim.h"

/* Skims an object whose keys are among `names`, in any case. values[i] is that of names[i]. */
bool json_read_members(json *j, const char *const *names, size_t count, json_extent *values);

/* The same, but other keys are skipped with a warning. */
bool json_pick_members(json *j, const char *const *names, size_t count, json_extent *values);

/* Of two keys that mean the same, the index of the one that is there. Fails if both are. */
bool json_choose_member(const json *j, const char *const *names, const json_extent *members,
                        size_t first, size_t second, size_t *chosen);

/* Checks the syntax of a member that has no place in a document, and warns unless it is empty. */
bool json_drop_member(const json *j, const json_extent *value, const char *what);

bool json_refuse_duplicate(context *cx, const json_token *key);
bool json_refuse_key(context *cx, const json_token *key, const choices *valid);

#endif
