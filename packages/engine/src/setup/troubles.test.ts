import { expect, it } from "vitest";
import { findTroubles } from "./troubles";

const now = "2026-01-01T12:00:00.000Z";

async function headlines({
  seenAt = now,
  credential = { kind: "token" },
  pause = null,
  alarms = {},
  ...signs
}) {
  const store = {
    workers: async (since) => [{ seenAt }].filter((worker) => worker.seenAt >= since),
    repos: async () => [{ name: "acme/shop", pausedBecause: pause?.message }],
    load: async (_, id) => ({ state: id === "alarms" ? alarms : { currentName: "acme/shop", pause } }),
  };
  const engine = { store, clock: { now: () => now }, settings: { credential } };
  return (await findTroubles(engine, { forge: "github", ...signs })).map(
    ({ about, headline }) => `${about}: ${headline}`,
  );
}

it.each([
  [{}, []],
  [{ seenAt: "2026-01-01T11:59:01.000Z" }, []],
  [{ seenAt: "2026-01-01T11:58:59.000Z" }, ["worker: No worker is running."]],
  [{ credential: null }, ["setup: GitHub is not connected."]],
  [{ credential: null, isLocked: true }, ["credential: GitHub is not connected."]],
  [
    { pause: { cause: "access", message: "401" } },
    ["credential: The GitHub token no longer reaches acme/shop."],
  ],
  [{ credential: null, forge: null }, ["setup: No forge is connected."]],
  [
    { forge: "gitea", pause: { cause: "access", message: "401" } },
    ["credential: The Gitea token no longer reaches acme/shop."],
  ],
  [{ pause: { cause: "policy", message: "line 1" } }, []],
  [{ badSignatureAt: "2026-01-01T11:01:00.000Z" }, ["webhooks: Webhooks arrive with a bad signature."]],
  [{ badSignatureAt: "2026-01-01T10:59:00.000Z" }, []],
])("given %j, reports %j", async (given, expected) => expect(await headlines(given)).toEqual(expected));
