"""A gRPC model server on loopback, built on Triton's own messages. It prints its port, and ends
with its standard input. Both models double float32 values: "double" answers with raw bytes, and
"listed" with typed lists."""

import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
import numpy as np
from tritonclient.grpc import service_pb2, service_pb2_grpc


class Models(service_pb2_grpc.GRPCInferenceServiceServicer):
    def ModelInfer(self, request, context):
        if request.model_name not in ("double", "listed"):
            context.abort(grpc.StatusCode.NOT_FOUND, f"no model «{request.model_name}»")
        context.send_initial_metadata(())  # so a later status comes in the trailers
        response = service_pb2.ModelInferResponse(model_name=request.model_name)
        for tensor, raw in zip(request.inputs, request.raw_input_contents, strict=True):
            if tensor.datatype != "FP32":
                context.abort(grpc.StatusCode.INVALID_ARGUMENT, f"{tensor.name} is not FP32")
            doubled = np.frombuffer(raw, np.float32) * 2
            output = response.outputs.add(name="y", datatype="FP32", shape=tensor.shape)
            if request.model_name == "listed":
                output.contents.fp32_contents.extend(doubled)
            else:
                response.raw_output_contents.append(doubled.tobytes())
        return response


server = grpc.server(ThreadPoolExecutor(1))
service_pb2_grpc.add_GRPCInferenceServiceServicer_to_server(Models(), server)
port = server.add_insecure_port("127.0.0.1:0")
server.start()
print(port, flush=True)
sys.stdin.read()
server.stop(0).wait()
