#!/bin/sh
# JSON to a binary TensorProto, and back. Run: sh convert.sh
set -eu
url="${TENCONV_URL:-http://127.0.0.1:8080}/v1/convert"

curl -sS --fail-with-body "$url?from=json&to=pb" -o tensor.pb \
    --data-raw '{"dtype": "int64", "values": [[1, 2], [3, 9007199254740993]]}'
curl -sS --fail-with-body "$url?from=pb&to=json" --data-binary @tensor.pb
