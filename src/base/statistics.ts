/** The value that `share` (0 to 1) of `values` lie at or below, by linear interpolation as in NumPy. NaN for none. */
export function percentile(values: Iterable<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  if (sorted.length === 0) return Number.NaN;
  const position = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  // Infinity stands for a trial that never finished, and Infinity - Infinity is NaN.
  return below === above ? below : below + (above - below) * (position % 1);
}

export function median(values: Iterable<number>): number {
  return percentile(values, 0.5);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
