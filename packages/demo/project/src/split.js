export function split(cents, people) {
  if (!Number.isInteger(people) || people < 1) throw new RangeError("A bill needs at least one person.");
  const share = Math.floor(cents / people);
  return Array.from({ length: people }, () => share);
}
