#include "format/detect.h"

#include "number/base64.h"
#include "text/characters.h"
#include "json/skim.h"

format_id detect_signature(span bytes) {
    return is_npy(bytes)           ? FORMAT_NPY
           : is_tfrecord(bytes)    ? FORMAT_TFRECORD
           : is_safetensors(bytes) ? FORMAT_SAFETENSORS
                                   : FORMAT_NONE;
}

/* The first byte after space and comments. */
static int first_token(context *cx, span content) {
    json j = json_start(cx, content);
    j.is_quiet = true;
    int first = json_peek(&j);
    forgive(cx);
    return first;
}

/* Whether the text is a JSON list or a lone value; `token` is its first. */
static bool is_bare_value(context *cx, span content, json_token *token) {
    enum { LONGEST_WORD = 16 };
    json j = json_start(cx, content);
    j.is_quiet = true;
    int first = json_peek(&j);
    /* Long text that starts with a word is no value, and the lexer would search it for a reason. */
    if (is_letter(first) && first != 'b' &&
        trim_spaces(span_between(j.at, j.end)).size > LONGEST_WORD) {
        return false;
    }
    bool is_value = json_read_token(&j, token) && token->kind != TOKEN_OBJECT &&
                    (token->kind == TOKEN_LIST || json_peek(&j) == JSON_END);
    return forgive(cx) && is_value;
}

/* The message that a printed Python bytes holds, which could as well be a string tensor's value. */
static format_id detect_in_bytes(const json_token *token) {
    return token->is_bytes ? detect_wire(token->text, NULL) : FORMAT_NONE;
}

/* The format of what the start of the text decodes to as base64. */
static format_id detect_in_base64(context *cx, span content) {
    enum { SAMPLE = 4096 };
    uint8_t bytes[SAMPLE];
    size_t size = 0;
    span sample = trim_spaces(content);
    sample.size = (size_t)least(sample.size, SAMPLE);
    const uint8_t *bad = base64_decode(cx->cpu, sample, true, bytes, &size);
    if (bad && bad != span_end(sample) && bad - sample.data < 8) {
        return FORMAT_NONE;
    }
    bool fits_pb = false;
    format_id seen = detect_signature((span){size, bytes});
    seen = seen == FORMAT_NONE ? detect_wire((span){size, bytes}, &fits_pb) : seen;
    /* Any word decodes to something, so without a dtype it must start with a shape. */
    return seen == FORMAT_NONE && fits_pb && !bad && size > 4 && bytes[0] == 0x12 ? FORMAT_PB
                                                                                  : seen;
}

static format_id detect_text(context *cx, span content) {
    json_token token;
    if (is_bare_value(cx, content, &token)) {
        return detect_in_bytes(&token) == FORMAT_NONE ? FORMAT_JSON : FORMAT_NONE;
    }
    format_id found = detect_pbtxt(cx, content);
    return found == FORMAT_NONE && detect_in_base64(cx, content) == FORMAT_PB ? FORMAT_BASE64
                                                                              : found;
}

format_id detect_content(context *cx, span bytes, const span *content) {
    if (content && first_token(cx, *content) == '{') {
        format_id found = detect_json_object(cx, *content);
        if (found != FORMAT_NONE) {
            return found;
        }
    }
    /* A short word may fit a TensorProto by chance, so for text that alone is not enough. */
    if (content && !text_looks_binary(*content)) {
        format_id found = detect_text(cx, *content);
        return found == FORMAT_NONE ? detect_wire(bytes, NULL) : found;
    }
    bool fits_pb = false;
    format_id found = detect_wire(bytes, &fits_pb);
    if (found == FORMAT_NONE && content) { /* text that has a stray control character */
        found = detect_pbtxt(cx, *content);
    }
    return found == FORMAT_NONE && fits_pb ? FORMAT_PB : found;
}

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

static bool refuse_json(context *cx, span content) {
    json j = json_start(cx, content);
    json start = j;
    span key = span_of("");
    if (!json_skip(&j) || !json_finish(&j) || !json_first_key(&start, &key)) {
        return false;
    }
    static const char *const keys[] = {"values", "tensors", "instances", "predictions",
                                       "inputs", "outputs", "dtype"};
    choices valid = {.search.word = key};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        choices_offer(&valid, keys[i]);
    }
    json_peek(&start);
    return reject(cx, TENCONV_MALFORMED, start.at,
                  "this JSON object, whose first key is %s, is no tensor: %s", quote(key).text,
                  choices_advice(&valid, "keys that make one").text);
}

/* Fails if the text is a binary format in some wrapping. */
static bool check_not_wrapped(context *cx, span content) {
    json_token token;
    const format *inner =
        format_of(is_bare_value(cx, content, &token) ? detect_in_bytes(&token) : FORMAT_NONE);
    if (inner) {
        return reject(
            cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
            "this printed Python bytes has two meanings. If it is a serialized %s, send the "
            "bytes themselves and not their print; if it is the value of a string tensor, "
            "pass from=json",
            inner->info.name);
    }
    inner = format_of(detect_in_base64(cx, content));
    return !inner ||
           reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "this looks like %s in base64, and only pb is read that way: decode it first, "
                  "as with base64 -d",
                  inner->info.name);
}

bool detect_refuse(context *cx, span bytes, const span *content) {
    int first = content ? first_token(cx, *content) : 0;
    bool is_text = content && !text_looks_binary(*content);
    if (first == '{' || first == '[' || (is_text && (first == '"' || first == JSON_END))) {
        return refuse_json(cx, *content);
    }
    if (is_text && !check_not_wrapped(cx, *content)) {
        return false;
    }
    span start = is_text ? trim_spaces(*content) : bytes;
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
        content ? "" : ", given that its Content-Type says that it is binary protobuf");
}
