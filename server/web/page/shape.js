// Between an element's coordinates and its index in row-major order.

/** @param {number[]} sizes */
export function product(sizes) {
  return sizes.reduce((a, b) => a * b, 1);
}

/** @param {number[]} shape */
export function stridesOf(shape) {
  return shape.map((_, axis) => product(shape.slice(axis + 1)));
}

/**
 * @param {number[]} shape
 * @param {(number | string)[]} coordinates of the first axes; the others count as 0
 */
export function indexAt(shape, coordinates) {
  const strides = stridesOf(shape);
  return coordinates.map((at, axis) => Number(at) * strides[axis]).reduce((a, b) => a + b, 0);
}

/**
 * @param {number[]} shape
 * @param {number} index
 */
export function coordinatesOf(shape, index) {
  return stridesOf(shape).map((stride, axis) => Math.floor(index / stride) % shape[axis]);
}
