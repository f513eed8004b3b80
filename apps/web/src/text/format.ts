export function dollars(usd: number): string {
  return usd > 0 && usd < 0.005
    ? "<$0.01"
    : usd.toLocaleString("en-US", { style: "currency", currency: "USD" });
}

export function compact(count: number): string {
  return count.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 1 });
}

/** Rounded down, so that 100% means all. */
export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 48 * 3600 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}

/** To a tenth of its unit, for figures that are compared. */
export function preciseDuration(ms: number): string {
  const [size, unit] =
    ms < 60_000
      ? [1000, "s"]
      : ms < 3_600_000
        ? [60_000, "m"]
        : ms < 172_800_000
          ? [3_600_000, "h"]
          : [86_400_000, "d"];
  return `${Number((ms / size).toFixed(1))}${unit}`;
}

export function relative(instant: string, now: number): string {
  const ms = now - Date.parse(instant);
  if (Math.abs(ms) < 10_000) return "just now";
  return ms > 0 ? `${duration(ms)} ago` : `in ${duration(-ms)}`;
}

/** `awaitingApproval` reads "Awaiting approval". */
export function words(name: string): string {
  const spaced = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** Spells out the characters of a name that would show as nothing, break its line or reorder it. */
export function visible(name: string): string {
  return name.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (one) => `\\u{${one.codePointAt(0)?.toString(16)}}`);
}
