import type { TRPCLink } from "@trpc/client";
import type { AppRouter } from "@checkweigh/api";
import { tap } from "@trpc/server/observable";

interface Shelf {
  read(name: string): string;
  write(name: string, text: string): void;
}

/**
 * Gives each mutation the key by which the server knows a repeat. A procedure keeps its key until a call succeeds, a
 * reload notwithstanding, so a second click or a retry after a lost reply has the key of the first. The server also
 * compares the input, which is therefore not stored here: it may be a secret.
 */
export function requestKeyLink(shelf: Shelf): TRPCLink<AppRouter> {
  return () =>
    ({ op, next }) => {
      const name = `request:${op.path}`;
      // Unlike `randomUUID`, this exists on a page that is served over plain HTTP.
      const requestKey = shelf.read(name) || crypto.getRandomValues(new Uint32Array(4)).join("-");
      shelf.write(name, requestKey);
      return next({ ...op, context: { requestKey } }).pipe(
        tap({ next: () => void (shelf.read(name) === requestKey && shelf.write(name, "")) }),
      );
    };
}
