/* The typed lists that hold the values in TensorFlow's and ONNX's messages. */
#ifndef VALUES_FIELDS_H
#define VALUES_FIELDS_H

#include "protobuf/message.h"
#include "tensor/tensor.h"

/* Looks for values in the fields that `holds_values` picks, other than `own`, the dtype's list, and
 * `content`, which beats it. Such values are ignored_values, or wrong_field if there are no others.
 */
bool fields_check_others(context *cx, const message *m, const tensor *t, const field *own,
                         const field *content, bool (*holds_values)(const field *));

/* The numbers of list `f`, as `type`: borrowed if they are that already, else narrowed or refused.
 */
const void *fields_narrow(context *cx, const message *m, const field *f, number_type type,
                          const char *dtype_name);

/* How a dtype's numbers stand in a list of integers: a narrow float as its bits. */
number_type fields_listed_type(const dtype *type);

#endif
