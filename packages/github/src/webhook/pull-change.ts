import type { Change } from "@checkweigh/engine";
import { z } from "zod";

export const Opener = z.object({ login: z.string().optional(), type: z.string().optional() }).nullish();

/** For a pull request as a webhook or a REST list gives it. */
export function pullChange(pull: {
  number: number;
  state?: string;
  user?: z.infer<typeof Opener>;
}): Extract<Change, { kind: "pull" }> {
  const bot = pull.state === "open" && pull.user?.type === "Bot" && pull.user.login;
  return { kind: "pull", number: pull.number, ...(bot && { bot }) };
}
