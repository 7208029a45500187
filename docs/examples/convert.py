"""JSON to a binary TensorProto, and back. Run: python3 convert.py"""

import json
import os
from urllib.error import HTTPError
from urllib.request import urlopen

URL = os.environ.get("TENCONV_URL", "http://127.0.0.1:8080")


def convert(body: bytes, source: str, target: str) -> bytes:
    try:
        with urlopen(f"{URL}/v1/convert?from={source}&to={target}", body) as response:
            return bytes(response.read())
    except HTTPError as error:
        raise ValueError(json.load(error)["detail"]) from None


tensor = {"dtype": "int64", "values": [[1, 2], [3, 9007199254740993]]}
proto = convert(json.dumps(tensor).encode(), "json", "pb")
print(convert(proto, "pb", "json").decode())
