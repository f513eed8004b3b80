import { setTimeout as sleep } from "node:timers/promises";
import { HOUR, MINUTE, SECOND } from "@checkweigh/domain";
import { Refused, Unavailable } from "@checkweigh/engine";
import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";
import type { Person } from "../auth/people";
import { hashSecret } from "../auth/secrets";
import type { AuthTables } from "../auth/tables";
import type { Context } from "./procedure";

interface Call {
  ctx: Pick<Context, "auth" | "requestKey"> & { person: Person };
  path: string;
  input: unknown;
}

/** A try that has run this long died with its process. */
const LONGEST_TRY = 5 * MINUTE;
const LONGEST_WAIT = 30 * SECOND;
const LOOK_MS = 100;

// What a request's row says. `running:` is followed by the time, and `done:` by the encrypted reply.
const [RUNNING, DONE, UNKNOWN] = ["running:", "done:", "unknown"];

/**
 * Wraps a mutation that makes something. For an hour, a request that comes again with the same key and input gets the
 * first one's reply, from any web process, and `make` does not run again. A refusal is not remembered. If a try ended
 * with no known result, the next is told so by `mayExist`, and can look before it acts.
 */
export async function once<Reply>(
  { ctx: { auth, person, requestKey }, path, input }: Call,
  make: (mayExist: boolean) => Promise<Reply>,
): Promise<Reply> {
  if (!requestKey) return make(false);
  const tables = await auth.tables();
  // The reply may be a token. It opens only with the request's key, which is not stored.
  const key = JSON.stringify([tables.secret, requestKey, person.id, person.role, path, input]);
  const identifier = `request:${hashSecret(`row ${key}`)}`;
  const turn = await takeTurn(tables, identifier);
  if ("sealed" in turn)
    return (JSON.parse(await symmetricDecrypt({ key, data: turn.sealed })) as { reply: Reply }).reply;

  let reply: Reply;
  try {
    reply = await make(turn.mayExist);
  } catch (error) {
    if (error instanceof Refused && !turn.mayExist)
      await tables.internalAdapter.deleteVerificationByIdentifier(identifier);
    else await replace(tables, identifier, turn.mark, UNKNOWN);
    throw error;
  }
  const sealed = await symmetricEncrypt({ key, data: JSON.stringify({ reply }) });
  await replace(tables, identifier, turn.mark, DONE + sealed);
  return reply;
}

/** Waits while another try runs. Returns its reply, or the right to try. */
async function takeTurn(
  tables: AuthTables,
  identifier: string,
): Promise<{ sealed: string } | { mark: string; mayExist: boolean }> {
  const rows = tables.internalAdapter;
  for (let waited = 0; waited < LONGEST_WAIT; waited += LOOK_MS) {
    const row = await rows.findVerificationValue(identifier);
    const mark = RUNNING + Date.now();
    if (!row || row.expiresAt < new Date()) {
      const expiresAt = new Date(Date.now() + HOUR);
      if (await rows.reserveVerificationValue({ identifier, value: mark, expiresAt }))
        return { mark, mayExist: false };
    } else if (row.value.startsWith(DONE)) {
      return { sealed: row.value.slice(DONE.length) };
    } else if (row.value === UNKNOWN || Number(row.value.slice(RUNNING.length)) < Date.now() - LONGEST_TRY) {
      if (await replace(tables, identifier, row.value, mark)) return { mark, mayExist: true };
    }
    await sleep(LOOK_MS);
  }
  throw new Unavailable("This was sent before, and is still under way. Try again in a few minutes.");
}

/** Of several callers that expect the same value, only one gets true. */
async function replace(
  { adapter }: AuthTables,
  identifier: string,
  was: string,
  value: string,
): Promise<boolean> {
  const where = [
    { field: "identifier", value: identifier },
    { field: "value", value: was },
  ];
  return (await adapter.updateMany({ model: "verification", where, update: { value } })) > 0;
}
