const MOST_STEPS = 5;

/** An axis around the values, with a tick at each multiple of 1, 2 or 5 times a power of ten. */
export function roundAxis(values: number[], leastStep: number): { domain: number[]; ticks: number[] } {
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const rough = Math.max((high - low) / MOST_STEPS, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough)!;
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  const ticks = Array.from({ length: steps + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
  return { domain: [ticks[0], ticks[steps]], ticks };
}
