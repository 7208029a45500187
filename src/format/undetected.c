#include "format/undetected.h"

#include "format/detect.h"
#include "format/undetected_json.h"
#include "text/characters.h"

static const char *known_file(span bytes) {
    static const char *const files[][2] = {
        {"\x1f\x8b", "compressed with gzip: unpack it first"},
        {"PK\3\4", "a zip archive, such as .npz, .pt or .keras: unpack it, and send one .npy"},
        {"\x89PNG",
         "a PNG picture: decode it, and send its pixels as npy, or as raw with dtype and shape"},
        {"\xff\xd8\xff",
         "a JPEG picture: decode it, and send its pixels as npy, or as raw with dtype and shape"},
        {"\x89HDF", "an HDF5 file: save its arrays as npy or safetensors"},
        {"version https://git-lfs", "a Git LFS pointer: run git lfs pull to get the real file"},
        {"array(", "what NumPy prints: send json.dumps(array.tolist())"},
        {"tensor(", "what PyTorch prints: send json.dumps(tensor.tolist())"},
        {"tf.Tensor(", "what TensorFlow prints: send tf.io.serialize_tensor(tensor)"},
        {"<tf.Tensor", "what TensorFlow prints: send tf.io.serialize_tensor(tensor)"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (span_starts(bytes, files[i][0])) {
            return files[i][1];
        }
    }
    return NULL;
}

/* Fails if the text is a binary format in some wrapping. */
static bool check_not_wrapped(const evidence *seen) {
    context *cx = seen->cx;
    const format *inner = NULL;
    detect_bare_value(seen, &inner);
    if (inner) {
        return reject(
            cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
            "this printed Python bytes has two meanings. If it is a serialized %s, send the "
            "bytes themselves and not their print; if it is the value of a string tensor, "
            "pass from=json",
            inner->info.name);
    }
    inner = detect_in_base64(cx, seen->text->bytes);
    return !inner ||
           reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "this looks like %s in base64, and only pb is read that way: decode it first, "
                  "as with base64 -d",
                  inner->info.name);
}

bool refuse_undetected(evidence *seen) {
    context *cx = seen->cx;
    int first = seen->first;
    bool is_text = seen->looks_like_text;
    if (first == '{' || first == '[' || (is_text && (first == '"' || first == JSON_END))) {
        return refuse_json(cx, seen->text->bytes);
    }
    if (is_text && !check_not_wrapped(seen)) {
        return false;
    }
    span start = is_text ? trim_spaces(seen->text->bytes) : seen->bytes;
    const char *known = known_file(start);
    const uint8_t *ellipsis = is_text && known ? text_find_ellipsis(start) : NULL;
    if (ellipsis) {
        return text_refuse_ellipsis(cx, ellipsis);
    }
    if (known) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL, "this is %s", known);
    }
    return reject(
        cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
        "the input, which starts with %s, is in no format that tenconv can tell%s. Name its "
        "format with from= to see what is wrong with it; bare values need from=raw and a dtype",
        quote((span){(size_t)least(start.size, 16), start.data}).text,
        seen->text ? "" : ", given that its Content-Type says that it is binary protobuf");
}
