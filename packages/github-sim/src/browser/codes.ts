import { randomBytes } from "node:crypto";

/** Codes that work once, for a while. A restart forgets them. */
export class Codes<Value> {
  private readonly issued = new Map<string, { value: Value; expiresAt: number }>();

  constructor(private readonly lifetimeMs: number) {}

  issue(value: Value): string {
    const code = randomBytes(20).toString("hex");
    this.issued.set(code, { value, expiresAt: Date.now() + this.lifetimeMs });
    return code;
  }

  spend(code: string): Value | undefined {
    const entry = this.issued.get(code);
    this.issued.delete(code);
    return entry && entry.expiresAt > Date.now() ? entry.value : undefined;
  }
}
