#include "format/format.h"

#include "format/serving/predict_dialect.h"
#include "format/tensorflow/graph_dialect.h"
#include "graph.pb-c.h"
#include "onnx.pb-c.h"
#include "predict.pb-c.h"
#include "values/tensor_dialect.h"

#define PROTOBUF "application/protobuf"
#define PROTOJSON "application/protobuf+json; charset=utf-8"
#define JSON "application/json"
#define TEXT "text/plain; charset=utf-8"
#define BYTES "application/octet-stream"

#define TENSOR &tensorflow__tensor_proto__descriptor, &tensor_dialect, .has_protos = true
#define REQUEST                                                                                    \
    &tensorflow__serving__predict_request__descriptor, &predict_dialect, .has_protos = true,       \
                                                                         .is_request = true
#define RESPONSE                                                                                   \
    &tensorflow__serving__predict_response__descriptor, &predict_dialect, .has_protos = true
#define GRAPH &tensorflow__graph__graph_def__descriptor, &graph_dialect, .has_protos = true
#define SAVED_MODEL &tensorflow__graph__saved_model__descriptor, &graph_dialect, .has_protos = true

/* can_read, can_write, many */
#define ONE true, true, false
#define MANY true, true, true
#define READ_ONLY true, false, true

// clang-format off
static const format formats[FORMATS] = {
    [FORMAT_PB] = {{"pb", PROTOBUF, {".pb", ".binpb"}, "TensorProto, binary", ONE, true},
        SYNTAX_WIRE, read_tensor_proto, write_tensor_proto, TENSOR},
    [FORMAT_PROTOJSON] = {{"protojson", PROTOJSON, {0}, "TensorProto, ProtoJSON", ONE, false},
        SYNTAX_JSON, read_tensor_proto, write_tensor_proto, TENSOR},
    [FORMAT_JSON] = {{"json", JSON, {".json"}, "A readable tensor, or a set", MANY, false},
        SYNTAX_JSON, read_json, write_json, .root = NULL},
    [FORMAT_PBTXT] = {{"pbtxt", TEXT, {".pbtxt", ".txtpb"}, "TensorProto, text format", ONE, false},
        SYNTAX_PBTXT, read_tensor_proto, write_tensor_proto, TENSOR},
    [FORMAT_BASE64] = {{"base64", TEXT, {".b64"}, "pb in base64", ONE, false},
        SYNTAX_BASE64, read_tensor_proto, write_tensor_proto, TENSOR},
    [FORMAT_RAW] = {{"raw", BYTES, {".bin", ".raw"}, "Little-endian elements only", ONE, true},
        SYNTAX_BYTES, read_raw, write_raw, .root = NULL},
    [FORMAT_NPY] = {{"npy", "application/x-npy", {".npy"}, "NumPy array", ONE, true},
        SYNTAX_BYTES, read_npy, write_npy, .root = NULL},
    [FORMAT_ONNX] = {{"onnx", PROTOBUF, {0}, "ONNX TensorProto", ONE, true},
        SYNTAX_WIRE, read_onnx, write_onnx, .root = &onnx__tensor_proto__descriptor},
    [FORMAT_SAFETENSORS] = {{"safetensors", BYTES, {".safetensors"}, "A safetensors file", MANY, true},
        SYNTAX_BYTES, read_safetensors, write_safetensors, .root = NULL},
    [FORMAT_TFRECORD] = {{"tfrecord", BYTES, {".tfrecord"}, "TFRecord, one pb a record", MANY, true},
        SYNTAX_BYTES, read_tfrecord, write_tfrecord, .has_protos = true},
    [FORMAT_REQUEST_PB] = {{"predict-request.pb", PROTOBUF, {0}, "TF Serving's PredictRequest, binary", MANY, true},
        SYNTAX_WIRE, read_predict, write_predict, REQUEST},
    [FORMAT_REQUEST_PROTOJSON] = {{"predict-request.protojson", PROTOJSON, {0}, "PredictRequest, ProtoJSON", MANY, false},
        SYNTAX_JSON, read_predict, write_predict, REQUEST},
    [FORMAT_REQUEST_PBTXT] = {{"predict-request.pbtxt", TEXT, {0}, "PredictRequest, text format", MANY, false},
        SYNTAX_PBTXT, read_predict, write_predict, REQUEST},
    [FORMAT_RESPONSE_PB] = {{"predict-response.pb", PROTOBUF, {0}, "TF Serving's PredictResponse, binary", MANY, true},
        SYNTAX_WIRE, read_predict, write_predict, RESPONSE},
    [FORMAT_RESPONSE_PROTOJSON] = {{"predict-response.protojson", PROTOJSON, {0}, "PredictResponse, ProtoJSON", MANY, false},
        SYNTAX_JSON, read_predict, write_predict, RESPONSE},
    [FORMAT_RESPONSE_PBTXT] = {{"predict-response.pbtxt", TEXT, {0}, "PredictResponse, text format", MANY, false},
        SYNTAX_PBTXT, read_predict, write_predict, RESPONSE},
    [FORMAT_SERVING_REQUEST] = {{"serving-request", JSON, {0}, "TF Serving's REST request", MANY, false},
        SYNTAX_JSON, read_serving, write_serving, .is_request = true},
    [FORMAT_SERVING_RESPONSE] = {{"serving-response", JSON, {0}, "TF Serving's REST response", MANY, false},
        SYNTAX_JSON, read_serving, write_serving, .is_request = false},
    [FORMAT_OIP_REQUEST] = {{"oip-request", JSON, {0}, "Open Inference Protocol request (KServe, Triton)", MANY, false},
        SYNTAX_JSON, read_oip, write_oip, .is_request = true},
    [FORMAT_OIP_RESPONSE] = {{"oip-response", JSON, {0}, "Open Inference Protocol response", MANY, false},
        SYNTAX_JSON, read_oip, write_oip, .is_request = false},
    [FORMAT_GRAPH_PB] = {{"graph.pb", PROTOBUF, {0}, "A GraphDef's constants, binary", READ_ONLY, true},
        SYNTAX_WIRE, read_graph, NULL, GRAPH},
    [FORMAT_GRAPH_PBTXT] = {{"graph.pbtxt", TEXT, {0}, "A GraphDef's constants, text format", READ_ONLY, false},
        SYNTAX_PBTXT, read_graph, NULL, GRAPH},
    [FORMAT_SAVEDMODEL_PB] = {{"savedmodel.pb", PROTOBUF, {0}, "A SavedModel's constants, binary", READ_ONLY, true},
        SYNTAX_WIRE, read_graph, NULL, SAVED_MODEL},
    [FORMAT_SAVEDMODEL_PBTXT] = {{"savedmodel.pbtxt", TEXT, {0}, "A SavedModel's constants, text format", READ_ONLY, false},
        SYNTAX_PBTXT, read_graph, NULL, SAVED_MODEL},
};
// clang-format on

const format *format_of(format_id id) {
    return id < FORMATS ? &formats[id] : NULL;
}

const tenconv_format_info *tenconv_format_at(size_t index) {
    return index < FORMATS ? &formats[index].info : NULL;
}

const format *format_named(span name) {
    for (size_t i = 0; i < FORMATS; i++) {
        if (same_in_any_case(name, formats[i].info.name)) {
            return &formats[i];
        }
    }
    return NULL;
}
