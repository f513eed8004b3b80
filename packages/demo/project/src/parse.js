export function parseAmount(text) {
  const digits = text.trim();
  if (!/^\d+(\.\d{1,2})?$/.test(digits)) throw new RangeError(`"${text}" is not an amount such as 42.50.`);
  return Math.round(Number(digits) * 100);
}
