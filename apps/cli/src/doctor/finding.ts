export interface Finding {
  part: string;
  /** A warning is something to know, which need not keep Checkweigh from working. */
  status: "ok" | "warning" | "broken";
  /** What was found and, unless all is well, how to mend it. */
  detail: string;
}

export type Verdict = Omit<Finding, "part">;

export const ok = (detail: string): Verdict => ({ status: "ok", detail });
export const warning = (detail: string): Verdict => ({ status: "warning", detail });
export const broken = (detail: string): Verdict => ({ status: "broken", detail });

/** A check that throws is broken, for the reason that it gives, and the others go on. */
export async function examine(part: string, check: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    return { part, ...(await check()) };
  } catch (error) {
    return { part, ...broken((error as Error).message) };
  }
}
