import { CASES, prepare, whySkipped, type Scratch } from "@checkweigh/selftest";
import { it } from "vitest";

/** Every adapter's test calls this. `open` may give a new repository each time, or the same one. */
export function keepsTheForgeContract(open: () => Promise<Scratch>): void {
  it.for(CASES.map((one) => [one.name, one] as const))("%s", async ([, { needs, run }], { skip }) => {
    const scratch = await open();
    const reason = whySkipped(needs, scratch);
    if (reason) skip(reason);
    await run(await prepare(scratch));
  });
}
