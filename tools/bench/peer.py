"""What tenconv is measured against: the service that a Python programmer would write.

It takes the fastest route that its libraries offer: uvloop and httptools, no access log, no
validation of the body, and NumPy arrays handed straight to orjson.
"""

import socket

import numpy as np
import orjson
import tensorflow as tf
import uvicorn
from fastapi import FastAPI, Request, Response
from google.protobuf import json_format
from predict import PredictRequest
from tensorflow.core.framework.tensor_pb2 import TensorProto

app = FastAPI()


def from_strings(values: list[str]) -> TensorProto:
    tensor = TensorProto(dtype=tf.string.as_datatype_enum, string_val=map(str.encode, values))
    tensor.tensor_shape.dim.add(size=len(values))
    return tensor


def from_instances(body: bytes) -> bytes:
    rows = orjson.loads(body)["instances"]
    request = PredictRequest()
    for name, first in rows[0].items():
        column = [row[name] for row in rows]
        if isinstance(first, str):
            tensor = from_strings(column)
        else:
            dtype = np.int32 if isinstance(first, int) else np.float32
            tensor = tf.make_tensor_proto(np.array(column, dtype))
        request.inputs.add(key=name, value=tensor)
    return request.SerializeToString()


def read(body: bytes, source: str) -> TensorProto:
    if source == "pb":
        return TensorProto.FromString(body)
    document = orjson.loads(body)
    if source == "protojson":
        return json_format.ParseDict(document, TensorProto())
    if document["dtype"] == "string":
        return from_strings(document["values"])
    dtype = tf.as_dtype(document["dtype"]).as_numpy_dtype
    return tf.make_tensor_proto(np.array(document["values"], dtype).reshape(document["shape"]))


def write(tensor: TensorProto, target: str) -> bytes:
    if target == "pb":
        return tensor.SerializeToString()
    if target == "protojson":
        return orjson.dumps(json_format.MessageToDict(tensor))
    if tensor.string_val:
        values = list(map(bytes.decode, tensor.string_val))
        return orjson.dumps({"dtype": "string", "shape": [len(values)], "values": values})
    array = tf.make_ndarray(tensor)
    values = array.astype(np.float32) if array.dtype.name == "bfloat16" else array
    document = {"dtype": array.dtype.name, "shape": array.shape, "values": values}
    return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY)


@app.post("/v1/convert")
async def convert(request: Request) -> Response:
    source, target = request.query_params["from"], request.query_params["to"]
    body = await request.body()
    is_rows = source == "serving-request"
    answer = from_instances(body) if is_rows else write(read(body, source), target)
    media_type = "application/x-protobuf" if target.endswith("pb") else "application/json"
    return Response(answer, media_type=media_type)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"listening on 127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(
        app, loop="uvloop", http="httptools", log_level="warning", timeout_keep_alive=600
    )
    uvicorn.Server(config).run(sockets=[listener])
