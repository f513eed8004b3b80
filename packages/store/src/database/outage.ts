import { Conflict, Refused, Unavailable } from "@checkweigh/engine";

/** Prisma's codes for a lost connection or transaction, the system's, and Postgres's classes 08, 53 and 57P. */
const OUTAGE_CODE =
  /^(P100[128]|P1017|P202[48]|P2037|ECONN\w+|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN|08\w{3}|53\w{3}|57P0\d|25P03)$/;
const OUTAGE_KIND = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/;
/** `pg` gives these no code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client .* not queryable)/m;

function isOutage(error: unknown): boolean {
  if (typeof error !== "object" || error === null) return false;
  const { code, originalCode, kind, message, cause, meta, driverAdapterError } = error as Record<
    string,
    unknown
  >;
  return (
    [code, originalCode].some((one) => OUTAGE_CODE.test(String(one))) ||
    OUTAGE_KIND.test(String(kind)) ||
    OUTAGE_MESSAGE.test(String(message)) ||
    [cause, meta, driverAdapterError].some(isOutage)
  );
}

/** `Unavailable` if the database is out of reach; otherwise the error itself. */
export function asOutage(error: unknown): unknown {
  if (error instanceof Refused || error instanceof Conflict || !isOutage(error)) return error;
  const outage = new Unavailable(
    "The database does not answer. Check that Postgres is running, and try again.",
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
        ? result.catch((error: unknown) => Promise.reject(asOutage(error)))
        : result;
    },
  ]);
  return Object.fromEntries(wrapped) as Methods;
}
