import { z } from "zod";

export const Failure = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
export type Failure = z.infer<typeof Failure>;
