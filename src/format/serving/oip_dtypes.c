#include "format/serving/oip_dtypes.h"

// clang-format off
const dtype_labels oip_labels = {"oip", {
    [DTYPE_FLOAT32] = {.name = "FP32"}, [DTYPE_FLOAT64] = {.name = "FP64"},
    [DTYPE_INT32] = {.name = "INT32"}, [DTYPE_UINT8] = {.name = "UINT8"},
    [DTYPE_INT16] = {.name = "INT16"}, [DTYPE_INT8] = {.name = "INT8"},
    [DTYPE_STRING] = {.name = "BYTES"}, [DTYPE_INT64] = {.name = "INT64"},
    [DTYPE_BOOL] = {.name = "BOOL"}, [DTYPE_BFLOAT16] = {.name = "BF16"},
    [DTYPE_UINT16] = {.name = "UINT16"}, [DTYPE_FLOAT16] = {.name = "FP16"},
    [DTYPE_UINT32] = {.name = "UINT32"}, [DTYPE_UINT64] = {.name = "UINT64"},
}};
// clang-format on
