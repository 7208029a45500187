"""What Node prints of its typed arrays."""

import subprocess

from reading_prints import INTEGERS, PrintTest


def inspected(expression, limit="null"):
    script = f"console.dir({expression}, {{maxArrayLength: {limit}}})"
    return subprocess.run(["node", "-e", script], capture_output=True, check=True).stdout


def typed(array):
    name = array.dtype.name
    kind = ("Big" if name.endswith("int64") else "") + name.capitalize()
    return f"new {kind}Array(new Uint8Array({list(array.tobytes())}).buffer)"


class Node(PrintTest):
    def test_an_object_of_arrays(self):
        names = [*INTEGERS, "float32", "float64"]
        for count in 0, 3, 150:
            arrays = {name: self.random(name, (count,)) for name in names}
            members = ", ".join(f"{name}: {typed(array)}" for name, array in arrays.items())
            self.assert_set(inspected(f"{{{members}}}"), arrays)

    def test_one_array(self):
        array = self.random("float32", (150,))
        self.assert_reads(inspected(typed(array)), array)
        self.assert_refused(inspected(typed(array), 100), "maxArrayLength")
