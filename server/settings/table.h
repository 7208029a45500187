/* The one table of settings, which the flags, the environment, the file and the help all read. */
#ifndef SERVER_SETTINGS_TABLE_H
#define SERVER_SETTINGS_TABLE_H

#include "server/settings/settings.h"
#include "server/text.h"

typedef struct setting_info setting_info;

typedef struct setting_kind {
    const char *placeholder;
    const char *expected; /* completes "must be ..." */
    bool (*parse)(const char *text, void *member);
} setting_kind;

struct setting_info {
    const char *name;
    const setting_kind *kind;
    size_t offset;        /* of its member in `settings` */
    const char *fallback; /* the default; NULL where there is none, or it depends on the machine */
    const char *summary;
    const char *least, *most; /* the range of a number, or NULL */
};

enum { SETTING_COUNT = 15 };
extern const setting_info SETTINGS[SETTING_COUNT];

typedef enum name_spelling { AS_KEY, AS_FLAG, AS_VARIABLE } name_spelling;

typedef struct setting_name {
    char text[48];
} setting_name;

/* "max_body", "--max-body" or "TENCONV_MAX_BODY". */
setting_name setting_spell(const setting_info *setting, name_spelling spelling);

/* `name` has no prefix; its letter case is ignored, and `-` stands for `_`. NULL if none. */
const setting_info *setting_find(slice name);
const setting_info *setting_nearest(slice name);

/* Where values come from, for messages, and which settings that source has given already. */
typedef struct setting_source {
    const char *name;
    name_spelling spelling;
    bool given[SETTING_COUNT];
} setting_source;

void settings_default(server_settings *settings);

/* Complains of an unknown name, a repeated one or a bad value. `text` NULL is a missing value. */
exit_status settings_set(server_settings *settings, setting_source *source, slice name,
                         const char *text);

#endif
