"""As much of TF Serving's PredictRequest as the benchmarks need. TensorFlow does not ship it."""

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from tensorflow.core.framework import tensor_pb2

FILE = f"""
name: "bench.proto" package: "bench" dependency: "{tensor_pb2.DESCRIPTOR.name}"
message_type {{
  name: "Entry"
  field {{ name: "key" number: 1 type: TYPE_STRING }}
  field {{ name: "value" number: 2 type_name: ".tensorflow.TensorProto" }}
}}
message_type {{
  name: "PredictRequest"
  field {{ name: "inputs" number: 2 label: LABEL_REPEATED type_name: ".bench.Entry" }}
}}
"""

pool = descriptor_pool.Default()
pool.Add(text_format.Parse(FILE, descriptor_pb2.FileDescriptorProto()))
PredictRequest = message_factory.GetMessageClass(pool.FindMessageTypeByName("bench.PredictRequest"))
