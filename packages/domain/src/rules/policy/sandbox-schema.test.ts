import { expect, it } from "vitest";
import { parsePolicy } from "./parse";
import { allowedHosts } from "./sandbox-schema";

it("keeps a variable's name and value as they were written", () => {
  const { policy } = parsePolicy(
    'env:\n  pg_Port: 05432\n  DEBUG: no\n  VERSION: 1.10\n  EMPTY:\n  TEXT: "a\\tb"\n',
  );
  expect(policy.env).toEqual({ pg_Port: "05432", DEBUG: "no", VERSION: "1.10", EMPTY: "", TEXT: "a\tb" });
});

it("seals with an empty list too, and spells out a registry's hosts", () => {
  expect([parsePolicy("").policy.network, parsePolicy("network:\n  allow:\n").policy.network]).toEqual([
    null,
    { allow: [] },
  ]);
  expect(allowedHosts({ allow: ["PyPI", "Example.com", "constructor"] })).toEqual([
    "pypi.org",
    "files.pythonhosted.org",
    "example.com",
    "constructor",
  ]);
});

it.each([
  ["env:\n  HOME: /", "env.HOME is no name that can be set"],
  ["env:\n  A: [1]", "env.A must be text, not a list"],
  ["env: { A: 1,\n  A: 2 }", "env.A is set twice"],
  ["network:\n  allow: [https://example.com/]", "network.allow[0] must be a host such as"],
  ["services:\n  - run: postgres", "services[0].ready is required"],
])("refuses %j", (text, message) => {
  expect(parsePolicy(text).error).toEqual({ line: 2, message: expect.stringContaining(message) });
});

it("knows a registry by its tool's name too", () => {
  expect(allowedHosts({ allow: ["Pip", "crates"] })).toEqual(allowedHosts({ allow: ["pypi", "cargo"] }));
});
