import { hasRole, ROLES } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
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

it("lets no viewer write, and only an admin into settings, set-up and the audit trail", () => {
  expect(procedures.filter(({ type, role }) => type === "mutation" && role === "viewer")).toEqual([]);
  expect(
    new Set(
      procedures.filter(({ path }) => /^(settings\.|setup\.|audit$)/.test(path)).map(({ role }) => role),
    ),
  ).toEqual(new Set(["admin"]));
});
