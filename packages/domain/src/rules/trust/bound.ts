/**
 * The exact one-sided (Clopper–Pearson) upper bound on a failure rate: the rate at which so few failures would be seen
 * only with probability `alpha`.
 */
export function upperBound(failures: number, trials: number, alpha = 0.05): number {
  if (failures >= trials) return 1;
  let [low, high] = [0, 1];
  for (let halving = 0; halving < 45; halving += 1) {
    const rate = (low + high) / 2;
    if (chanceOfAtMost(failures, trials, rate) > alpha) low = rate;
    else high = rate;
  }
  return high;
}

/** Each term is kept as a logarithm, since the first ones underflow with thousands of trials. */
function chanceOfAtMost(failures: number, trials: number, rate: number): number {
  const logOdds = Math.log(rate) - Math.log1p(-rate);
  let logTerm = trials * Math.log1p(-rate);
  let sum = 0;
  for (let count = 0; count <= failures; count += 1) {
    sum += Math.exp(logTerm);
    logTerm += Math.log((trials - count) / (count + 1)) + logOdds;
  }
  return sum;
}
