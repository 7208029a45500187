/* Files that are recognised only to be refused, with what opens them. */
#ifndef TENCONV_FORMAT_KNOWN_FILES_H
#define TENCONV_FORMAT_KNOWN_FILES_H

#include "source/folder.h"

/* Each fails if it knows what it is given. */
bool check_not_known_file(context *cx, span bytes);
bool check_not_known_folder(context *cx, const folder *all);

#endif
