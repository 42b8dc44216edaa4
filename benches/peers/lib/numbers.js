// The clock, and a little statistics.

/** Milliseconds on the monotonic clock, which all processes share. */
export const now = () => Number(process.hrtime.bigint() / 1000n) / 1000;

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number} value */
export const rounded = (value) => Number(value.toFixed(2));

/**
 * @param {number[]} values
 * @param {number} share From 0 to below 1
 */
export const percentile = (values, share) =>
  rounded(values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]);

/**
 * NaN if there are no values.
 * @param {number[]} values
 */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
