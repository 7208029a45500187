/* TF Serving's PredictRequest and PredictResponse, to and from a document. */
#ifndef FORMAT_SERVING_PREDICT_MESSAGE_H
#define FORMAT_SERVING_PREDICT_MESSAGE_H

#include "format/format.h"

/* Both go by the format's `root` and `is_request`. */
bool read_predict(const reading *r);
bool write_predict(writing *w);

#endif
