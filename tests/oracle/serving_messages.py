"""TF Serving's messages around TensorFlow's own TensorProto, declared apart from proto/.

The field numbers are those of tensorflow_serving/apis/predict.proto and model.proto."""

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, wrappers_pb2
from tensorflow.core.framework import tensor_pb2

Field = descriptor_pb2.FieldDescriptorProto
FILE = descriptor_pb2.FileDescriptorProto(
    name="oracle/predict.proto",
    package="tensorflow.serving",
    syntax="proto3",
    dependency=[tensor_pb2.DESCRIPTOR.name, wrappers_pb2.DESCRIPTOR.name],
)


def add_field(message, number, name, type_name=None, **more):
    """A string, unless `type_name` names a message."""
    kind = Field.TYPE_MESSAGE if type_name else Field.TYPE_STRING
    message.field.add(number=number, name=name, type=kind, type_name=type_name, **more)


def add_tensor_map(message, number, name):
    entry = message.nested_type.add(name=f"{name.title()}Entry", options={"map_entry": True})
    add_field(entry, 1, "key")
    add_field(entry, 2, "value", ".tensorflow.TensorProto")
    add_field(message, number, name, entry.name, label=Field.LABEL_REPEATED)


spec = FILE.message_type.add(name="ModelSpec", oneof_decl=[{"name": "version_choice"}])
add_field(spec, 1, "name")
add_field(spec, 2, "version", ".google.protobuf.Int64Value", oneof_index=0)
add_field(spec, 4, "version_label", oneof_index=0)
add_field(spec, 3, "signature_name")

request = FILE.message_type.add(name="PredictRequest")
add_field(request, 1, "model_spec", "ModelSpec")
add_tensor_map(request, 2, "inputs")
add_field(request, 3, "output_filter", label=Field.LABEL_REPEATED)

response = FILE.message_type.add(name="PredictResponse")
add_tensor_map(response, 1, "outputs")
add_field(response, 2, "model_spec", "ModelSpec")

TYPES = descriptor_pool.Default().AddSerializedFile(FILE.SerializeToString()).message_types_by_name
PredictRequest = message_factory.GetMessageClass(TYPES["PredictRequest"])
PredictResponse = message_factory.GetMessageClass(TYPES["PredictResponse"])
