export function taxOn(cents, percent) {
  return Math.round((cents * percent) / 100);
}
