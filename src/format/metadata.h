/* A document's metadata, for readers and writers. */
#ifndef FORMAT_METADATA_H
#define FORMAT_METADATA_H

#include "format/format.h"
#include "json/out.h"
#include "json/skim.h"

/* The entry of `key`, or NULL. The writer keeps it, so its loss is not warned of. */
const metadatum *metadata_take(const writing *w, const char *key);
bool metadata_is_kept(const writing *w, const metadatum *entry);

/* Reads the string or number at `value`, if it is given, as the metadata `key`. */
bool metadata_read_member(const reading *r, const json *j, const json_extent *value,
                          const char *key);

/* An object from keys to strings. */
bool metadata_read_object(const reading *r, json *j);
void metadata_write_object(json_out *out, const document *doc);

/* metadata_write_object for a writer, which so takes all of it. */
void metadata_take_object(const writing *w, json_out *out);

/* Writes the metadata `key`, if there is such, as the member `name`. */
void metadata_take_member(const writing *w, json_out *out, const char *key, const char *name);

#endif
