export function formatAmount(cents) {
  const dollars = (Math.abs(cents) / 100).toFixed(2);
  return `$${cents < 0 ? "-" : ""}${dollars}`;
}
