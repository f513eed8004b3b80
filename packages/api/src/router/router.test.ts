import { hasRole, ROLES } from "@checkweigh/domain";
import { describe, expect, it, vi } from "vitest";
import { appRouter } from "./router";

const procedures = Object.entries(appRouter._def.procedures).map(([path, { _def }]) => ({
  path,
  type: _def.type,
  role: _def.meta?.role,
}));

/** With no services, a call that passes the guard fails for some other reason. */
async function codeFor(path, role) {
  const caller = appRouter.createCaller({ person: role && { id: "1", name: "reviewer", role } });
  const call = path.split(".").reduce((node, key) => node[key], caller);
  return call().then(
    () => "OK",
    ({ code }) => code,
  );
}

describe.each(procedures)("$path", ({ path, role: needed }) => {
  it("refuses the signed-out and each role too low, and no other", async () => {
    expect(ROLES).toContain(needed);
    expect(await codeFor(path, null)).toBe("UNAUTHORIZED");
    for (const role of ROLES) {
      expect((await codeFor(path, role)) === "FORBIDDEN", role).toBe(!hasRole(role, needed));
    }
  });
});

it("lets a viewer write only their own tokens, and only an admin into settings, set-up and the audit trail", () => {
  expect(
    procedures.filter(({ type, role }) => type === "mutation" && role === "viewer").map(({ path }) => path),
  ).toEqual(["tokens.create", "tokens.revoke"]);
  expect(
    new Set(
      procedures.filter(({ path }) => /^(settings\.|setup\.|audit$)/.test(path)).map(({ role }) => role),
    ),
  ).toEqual(new Set(["admin"]));
});

it("takes an answer or a secret as long as the public API does, and a renamed repository's new name", async () => {
  const [answer, setSecret] = [vi.fn(async () => ({ ok: true })), vi.fn()];
  const repos = async () => [{ name: "acme/shop", currentName: "acme/store" }];
  const caller = appRouter.createCaller({
    person: { id: "1", name: "admin", role: "admin" },
    operations: { answer, setSecret },
    store: { repos, audit: vi.fn() },
  });
  const value = "x".repeat(65_536);

  await caller.inbox.answer({ id: "w1", verb: "answer", text: "x".repeat(20_000) });
  await caller.settings.setSecret({ repo: "Acme/Store", name: "KEY", value });
  expect(setSecret).toHaveBeenCalledWith(
    expect.objectContaining({ name: "admin" }),
    "acme/shop",
    "KEY",
    value,
  );
});
