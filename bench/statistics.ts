/** By nearest rank, so the result is always one of the samples. */
export function percentile(samples: number[], share: number): number {
  const sample = samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
  if (sample === undefined) throw new Error("Nothing was measured.");
  return round(sample);
}

export function round(value: number): number {
  return Math.round(value * 10) / 10;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
