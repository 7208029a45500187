#include "format/serving/embedding_dtype.h"

#include "base/remedy.h"

#include <stdlib.h>

/* Of the bytes as float32. The last byte of a float, less its sign, is its scale: that is most of
 * its exponent. */
typedef struct scales {
    unsigned samples;
    unsigned wild; /* below 2^-31, or from 2^33 on */
    /* Those whose second byte is near their scale, and very near. In a float32 that byte is noise,
     * but in a pair of 16-bit floats it is the scale of the first. */
    unsigned near, very_near;
} scales;

/* One value for each first byte, so that what repeats, such as zeros or NaNs, counts only once. */
static scales sample_scales(span bytes) {
    scales found = {0};
    bool is_seen[256] = {0};
    for (size_t i = 0; i + sizeof(float) <= bytes.size; i += sizeof(float)) {
        const uint8_t *value = bytes.data + i;
        if (!is_seen[value[0]]) {
            is_seen[value[0]] = true;
            int scale = value[3] & 0x7f;
            int distance = abs(scale - (value[1] & 0x7f));
            found.samples++;
            found.wild += scale < 48 || scale >= 80;
            found.near += distance <= 16;
            found.very_near += distance <= 2;
        }
    }
    return found;
}

/* The two dtypes that the bytes look like, the likelier first; or NULL if float32 fits them. */
static const char *const *other_dtypes(span bytes) {
    static const char *const halves[] = {"float16", "bfloat16", "float16"};
    static const char *const integers[] = {"int8", "uint8"};
    scales found = sample_scales(bytes);
    /* A quarter of noise is near, so that chance does this to a float32 once in 10^8 times. */
    if (found.samples >= 32 && found.near * 4 >= found.samples * 3) {
        return halves + (found.very_near * 2 > found.samples);
    }
    return found.wild >= 8 && found.wild * 4 > found.samples ? integers : NULL;
}

static void offer_dtype(context *cx, const char *words, const char *name) {
    fault_add(cx, "%s " ADVISED_OWN("dtype=%s"), words, name);
    remedy_set_own(cx, "dtype", name);
}

const dtype *embedding_dtype(context *cx, span bytes, const uint8_t *at,
                             const tensor_hints *hints) {
    const dtype *float32 = dtype_of(DTYPE_FLOAT32);
    const char *const *others = other_dtypes(bytes);
    if (!others && bytes.size % sizeof(float) == 0) {
        return float32;
    }
    if (hints->dtype) {
        size_t size = dtype_size(dtype_of(hints->dtype));
        return size == 1 || size == 2 ? dtype_of(hints->dtype) : float32;
    }
    if (!others) {
        return float32; /* whose reader refuses that many bytes */
    }
    report(
        cx, TENCONV_INVALID_VALUE, at,
        "the answer does not say what this base64 holds, and its bytes do not look like float32");
    offer_dtype(cx, ": pass the dtype that the request asked for, such as", others[0]);
    offer_dtype(cx, " or", others[1]);
    offer_dtype(cx, ". If they are float32, pass", "float32");
    return NULL;
}
