import { Conflict, Refused, Unavailable } from "@checkweigh/engine";

/** Prisma's codes for a lost connection or transaction, the system's, and Postgres's classes 08, 53 and 57P. */
const OUTAGE_CODE =
  /^(P100[128]|P1017|P202[48]|P2037|ECONN\w+|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN|08\w{3}|53\w{3}|57P0\d|25P03)$/;
const OUTAGE_KIND = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/;
/** `pg` gives these no code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client .* not queryable)/m;

/** Postgres's class 22, for a value that its column cannot hold, and Prisma's code for a number out of range. */
const BAD_VALUE_CODE = /^(22\w{3}|P2020)$/;

/** The error, and all that Prisma and its adapter have wrapped in it. */
function layersOf(error: unknown): Record<string, unknown>[] {
  if (typeof error !== "object" || error === null) return [];
  const layer = error as Record<string, unknown>;
  return [layer, ...[layer.cause, layer.meta, layer.driverAdapterError].flatMap(layersOf)];
}

function hasCode(error: unknown, codes: RegExp): boolean {
  return layersOf(error).some(({ code, originalCode }) =>
    [code, originalCode].some((one) => codes.test(String(one))),
  );
}

function isOutage(error: unknown): boolean {
  return (
    hasCode(error, OUTAGE_CODE) ||
    layersOf(error).some(
      ({ kind, message }) => OUTAGE_KIND.test(String(kind)) || OUTAGE_MESSAGE.test(String(message)),
    )
  );
}

/** `Refused` if Postgres will never take a value that it was given; otherwise the error itself. */
function asRefusal(error: unknown): unknown {
  if (error instanceof Refused || !hasCode(error, BAD_VALUE_CODE)) return error;
  const refusal = new Refused(
    "The database cannot hold one of the values given. Check each date, number and text.",
  );
  return Object.assign(refusal, { cause: error });
}

/** `Unavailable` if the database is out of reach; otherwise the error itself. */
export function asOutage(error: unknown): unknown {
  if (error instanceof Refused || error instanceof Conflict || !isOutage(error)) return error;
  const outage = new Unavailable(
    /No space left on device/.test(String(error))
      ? "The database's disk is full. Make room on it, and try again."
      : "The database does not answer. Check that Postgres is running, and try again.",
  );
  return Object.assign(outage, { cause: error });
}

export function reportingOutages<Methods extends Record<string, (...args: never[]) => unknown>>(
  methods: Methods,
): Methods {
  const wrapped = Object.entries(methods).map(([name, method]) => [
    name,
    (...args: never[]) => {
      const result = method(...args);
      return result instanceof Promise
        ? result.catch((error: unknown) => Promise.reject(asOutage(asRefusal(error))))
        : result;
    },
  ]);
  return Object.fromEntries(wrapped) as Methods;
}
