/** Anything shorter would be masked all over ordinary text. */
const SHORTEST_SECRET = 4;
const SHORTEST_LINE = 8;

/** Hides secrets in text: as they are, line by line, and in their JSON, URL and base64 forms. */
export class Mask {
  #forms: string[] = [];

  add(secrets: string[]): void {
    const forms = secrets
      .map((secret) => wellFormed(secret.trim()))
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .flatMap((secret) => [
        secret,
        JSON.stringify(secret).slice(1, -1),
        encodeURIComponent(secret),
        ...[secret, `${secret}\n`].map((text) => Buffer.from(text).toString("base64").replace(/=+$/, "")),
        ...secret
          .split("\n")
          .map((line) => line.trim())
          .filter((line) => line.length >= SHORTEST_LINE),
      ]);
    // Longest first, or a secret inside another would leave the rest of that one showing.
    this.#forms = [...new Set([...this.#forms, ...forms])].sort((a, b) => b.length - a.length);
  }

  finds(text: string): boolean {
    return this.#forms.some((form) => text.includes(form));
  }

  /** Also drops what Postgres cannot store. */
  text(text: string): string {
    const storable = wellFormed(text.replaceAll("\0", ""));
    return this.#forms.reduce((masked, form) => masked.replaceAll(form, "***"), storable);
  }

  /** Masks every string in parsed JSON. */
  value(value: unknown): unknown {
    if (typeof value === "string") return this.text(value);
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.value(item)]));
  }
}

/** Replaces half a surrogate pair, such as cutting a text leaves. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}
