/* What a file's name says of its place in a folder. Each format lists the names that it knows, and
 * read/choose.c picks a folder's document by their roles alone. */
#ifndef FORMAT_FILE_HABIT_H
#define FORMAT_FILE_HABIT_H

typedef enum file_role {
    FILE_ARRAYS,       /* data, which no model has among its own files */
    FILE_ARRAY_MEMBER, /* all that an archive of arrays may hold */
    FILE_MODEL_ROOT,   /* the folder that it lies in is a model */
    FILE_WEIGHTS,      /* of a model, or a shard of them */
    FILE_INDEX,        /* of such shards */

    /* A model may have its weights twice. These are taken only where it has none of the above. */
    FILE_OLDER_WEIGHTS,
    FILE_OLDER_INDEX,
    FILE_OLDER_SHARD,

    FILE_TRAINING_STATE, /* kept beside the weights, to go on from there */
    FILE_OF_ANY_MODEL    /* beside a configuration it is the model's own, whatever it holds */
} file_role;

typedef struct file_habit {
    /* A file's whole name, or one with a * for any letters. What follows that may be in any case.
     * NULL ends a format's list. */
    const char *pattern;
    file_role role;
    const char *several; /* of a model's root or weights: what an error calls more than one */
} file_habit;

#define KNOWN_FILES(...)                                                                           \
    .files = (const file_habit[]) {                                                                \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }

#endif
