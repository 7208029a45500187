/* TensorFlow 2 names a variable in a checkpoint by the way to it, such as `variables/3`. Its own
 * name, such as `fc/kernel`, is in the object graph, which is stored as one more tensor. */
#ifndef FORMAT_WEIGHTS_LABELS_H
#define FORMAT_WEIGHTS_LABELS_H

#include "format/weights/bundle.h"

/* Empty if it has none. The first call reads the graph. One that is missing or damaged gives no
 * labels and no error, which is left to the jobs that load it as a tensor. */
span bundle_label(bundle *all, const leveldb_row *row);

label_role bundle_label_role(span key);

#endif
