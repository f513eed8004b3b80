import { AUDIT_KINDS } from "@checkweigh/engine";
import { z } from "zod";
import { Cursor, PAGE_SIZE } from "./inputs";
import { procedure } from "./procedure";

export const audit = procedure("admin")
  .input(z.object({ kind: z.enum(AUDIT_KINDS).optional(), cursor: Cursor }))
  .query(({ ctx, input: { kind, cursor } }) =>
    ctx.store.auditTrail({ kind, after: cursor ?? undefined, limit: PAGE_SIZE }),
  );
