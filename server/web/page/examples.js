// Documents to start from.

/**
 * @template Item
 * @param {number} length
 * @param {(position: number) => Item} item is given positions from -1 to 1
 */
function across(length, item) {
  return Array.from({ length }, (_, index) => item((2 * index) / (length - 1) - 1));
}

/**
 * @param {string} name
 * @param {string} dtype
 * @param {unknown[]} rows
 */
function tensorText(name, dtype, rows) {
  const lines = rows.map((row) => `  ${JSON.stringify(row).replaceAll(",", ", ")}`).join(",\n");
  return `{"name": "${name}", "dtype": "${dtype}", "values": [\n${lines}\n]}\n`;
}

/** @param {number} phase */
function ripple(phase) {
  /** @type {(x: number, y: number) => number} */
  const height = (x, y) => Math.cos(6 * Math.hypot(x, y) - phase) * Math.exp(-(x * x + y * y));
  return across(16, (y) => across(32, (x) => Number(height(1.6 * x, 0.8 * y).toFixed(3))));
}

/** @type {(x: number, y: number) => number[]} */
function sunset(x, y) {
  if (y > 0.55 + 0.1 * Math.sin(4 * x + 2)) return [30, 34, 66];
  if (y > 0.25 + 0.16 * Math.sin(3 * x)) return [84, 58, 110];
  if (Math.hypot(1.5 * x - 0.35, y - 0.05) < 0.36) return [255, 226, 140];
  return [205 + 50 * y, 120 + 60 * y, 130 - 40 * y].map(Math.round);
}

const TEXT_PROTO = `dtype: DT_FLOAT
tensor_shape {
  dim { size: 2 }
  dim { size: 3 }
}
float_val: [0.1, -2.5, 3e-8, 7]
`;

const PREDICT_REQUEST = `{
  "modelSpec": {"name": "ranker", "signatureName": "serving_default"},
  "inputs": {
    "user_id": {
      "dtype": "DT_INT64",
      "tensorShape": {"dim": [{"size": "2"}]},
      "int64Val": ["9007199254740993", "9223372036854775807"]
    },
    "query": {
      "dtype": "DT_STRING",
      "tensorShape": {"dim": [{"size": "2"}]},
      "stringVal": ["cmVkIHNob2Vz", "Y2Fmw6k="]
    },
    "scores": {
      "dtype": "DT_FLOAT",
      "tensorShape": {"dim": [{"size": "2"}, {"size": "3"}]},
      "floatVal": [0.12, 0.8, 0.08, 0.55, 0.05, 0.4]
    }
  }
}
`;

const PRINT = `tensor([[ 0.4963,  0.7682,  0.0885,     nan],
        [ 0.3074, -0.6341,  0.4901,  0.8964],
        [ 0.4556,  0.6323, -0.3489,  0.4017]], device='cuda:0', grad_fn=<AddBackward0>)
`;

const EXAMPLE = `features {
  feature { key: "clicked" value { int64_list { value: [1] } } }
  feature { key: "prices" value { float_list { value: [19.99, 5.5, 120] } } }
  feature { key: "query" value { bytes_list { value: ["red", "shoes"] } } }
}
`;

function trainingLog() {
  const rows = Array.from({ length: 200 }, (_, step) => {
    const loss = 0.25 + 2 * Math.exp(-step / 40) + 0.06 * Math.sin(step * step);
    return `${loss.toFixed(4)},${(1 - loss / 2.6).toFixed(4)},${10 * step}\n`;
  });
  return `loss,accuracy,step\n${rows.join("")}`;
}

/**
 * A model's outputs, as a server answers them.
 * @param {(value: number, row: number, column: number) => number} alter
 */
function outputs(alter) {
  const features = ripple(0).map((row, y) => row.map((value, x) => alter(value, y, x)));
  const rows = features.map((row) => `  [${row.join(", ")}]`).join(",\n");
  return `{"outputs": {"label": [3, 7], "score": [0.75, ${alter(0.25, 0, 0)}], "features": [\n${rows}\n]}}\n`;
}

/** Two runs of a model, of which the second went wrong around one place. */
export function comparisonExample() {
  /** @type {(y: number, x: number) => number} */
  const drift = (y, x) => 0.2 * Math.cos(x / 1.5) * Math.exp(-((y - 5) ** 2 + (x - 21) ** 2) / 14);
  const second = outputs((value, y, x) => Number((value + drift(y, x) + 1e-5).toFixed(5)));
  return { texts: [outputs((value) => value), second], atol: "0.001" };
}

const MISTAKE = `{
  "dtype": "uint8",
  "values": [[12, 200, 7],
             [90, 300, 41]]
}
`;

/** @type {{label: string, text: () => string}[]} */
export const EXAMPLES = [
  { label: "Matrix", text: () => tensorText("ripple", "float32", ripple(0)) },
  {
    label: "Image",
    text: () =>
      tensorText(
        "sunset",
        "uint8",
        across(48, (y) => across(72, (x) => sunset(x, y))),
      ),
  },
  {
    label: "Batch",
    text: () =>
      tensorText(
        "frames",
        "float32",
        across(8, (t) => ripple(3 * t)),
      ),
  },
  { label: "TensorProto", text: () => TEXT_PROTO },
  { label: "PredictRequest", text: () => PREDICT_REQUEST },
  { label: "Example", text: () => EXAMPLE },
  { label: "Print", text: () => PRINT },
  { label: "CSV", text: trainingLog },
  { label: "Python dict", text: () => "{'shape': (2, 2), 'values': [[1., nan], [-inf, .5]]}\n" },
  { label: "A mistake", text: () => MISTAKE },
];
