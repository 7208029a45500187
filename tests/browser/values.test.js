// How values are shown.
import assert from "node:assert/strict";
import { cells, paste, pixelAt, press, see } from "./browser.js";
import { pageTest } from "./fixture.js";

const SHOWN = {
  int64: [["-9223372036854775808", "9007199254740993"]],
  uint64: [["18446744073709551615"]],
  float64: [["0.1", "-0.0", "5e-324", "-Infinity"]],
  float32: [["0.1", "16777216.0", "3.4028235e+38"]],
  float16: [
    ["0.1", "65504"],
    ["0.099975586", "65504.0"],
  ],
  bfloat16: [["-1.5", "NaN"]],
  float8_e4m3fnuz: [["-240.0", "NaN"]],
  int4: [["-8", "7"]],
  qint16: [["-32768"]],
  quint8: [["255"]],
  bool: [
    [true, false],
    ["true", "false"],
  ],
  complex64: [[[0.1, -2]], ["0.1-2.0i"]],
  string: [
    ["a\n", { b64: "/w==" }],
    ['"a\\n"', '{"b64":"/w=="}'],
  ],
  variant: [[{ typeName: "list" }], ['{"typeName":"list"}']],
};

pageTest("each kind of value shows exactly", async (page) => {
  const tensors = Object.entries(SHOWN).map(([dtype, [values]]) => ({
    name: dtype,
    dtype,
    values,
  }));
  await paste(page, JSON.stringify({ tensors }));
  await see(page, ".stats", "min-9223372036854775808max9007199254740993");
  for (const [dtype, [values, shown = values]] of Object.entries(SHOWN)) {
    await press(page, dtype);
    assert.deepEqual(await cells(page), shown, dtype);
  }
});

pageTest("a short list that stands for a huge tensor is not expanded", async (page) => {
  await paste(
    page,
    "dtype: DT_FLOAT tensor_shape { dim { size: 9007199254740993 } } float_val: [1, 2]",
  );
  assert.deepEqual(await cells(page), ["1.0", ...Array(15).fill("2.0")]);
  await see(page, "article", "9,007,199,254,740,993 values");
  await press(page, "Load them all");
  await see(page, "article .error", "too_large");
});

pageTest("a slider moves through a leading dimension", async (page) => {
  await paste(page, "[[[0, 1], [2, 3]], [[7, 6], [5, 0]]]");
  assert.deepEqual(await cells(page), ["0", "1", "2", "3"]);
  const lowest = await pixelAt(page, 0, 0);
  await page.getByRole("slider", { name: "Dimension 0" }).press("ArrowRight");
  assert.deepEqual(await cells(page), ["7", "6", "5", "0"]);
  assert.deepEqual(await pixelAt(page, 1, 1), lowest);
  assert.notDeepEqual(await pixelAt(page, 0, 0), lowest);
});

pageTest("an image shape is a picture, with its channels last or first", async (page) => {
  const range = (length) => [...Array(length).keys()];
  const level = (y, x, channel) => [10 * y, 20 * x, 255][channel];
  const last = range(8).map((y) => range(9).map((x) => range(3).map((c) => level(y, x, c))));
  const first = range(3).map((c) => range(8).map((y) => range(9).map((x) => level(y, x, c))));
  await paste(page, JSON.stringify({ tensors: { last, first: [first] } }));
  for (const name of ["last", "first"]) {
    await press(page, name);
    await page.getByRole("spinbutton", { name: "Channel" }).fill("1");
    assert.deepEqual(await pixelAt(page, 5, 2), [20, 100, 255, 255]);
    assert.equal((await cells(page))[5], "100");
  }
  await press(page, "As matrices");
  await page.getByRole("img", { name: "Heat map" }).waitFor();
});

pageTest("a long set is listed in part, and filtered in full", async (page) => {
  const tensors = Object.fromEntries(Array.from({ length: 8000 }, (_, i) => [`layer${i}`, [i]]));
  await paste(page, JSON.stringify({ tensors }));
  await see(page, "#report", "Showing 100 of 8,000");
  await page.getByRole("searchbox", { name: "Filter by name" }).fill("LAYER1999");
  await press(page, "layer1999");
  assert.deepEqual(await cells(page), ["1999"]);
});

pageTest("a long list of strings arrives whole and in order", async (page) => {
  await paste(page, JSON.stringify(Array.from({ length: 150_000 }, (_, index) => `word ${index}`)));
  await page.getByRole("spinbutton", { name: "From index" }).fill("149998");
  assert.deepEqual(await cells(page), ['"word 149998"', '"word 149999"']);
});
