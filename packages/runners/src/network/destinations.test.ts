import { expect, it } from "vitest";
import { addressesFor } from "./destinations";

const PUBLIC = "203.0.113.7";
const judge = async (allowed, name, port, addresses = [PUBLIC], privateHosts = []) => {
  const found = await addressesFor({ allowed, privateHosts, resolve: async () => addresses }, name, port);
  return found.refusal?.match(/network\.allow|private/)[0] ?? "allowed";
};

it.each([
  ["Example.test", "example.test", 443, "allowed"],
  ["example.test", "example.test", 22, "network.allow"],
  ["example.test:22", "example.test", 22, "allowed"],
  ["example.test:22", "example.test", 443, "network.allow"],
  ["example.test", "a.example.test", 443, "network.allow"],
  ["*.example.test", "a.b.example.test", 80, "allowed"],
  ["*.example.test", "badexample.test", 443, "network.allow"],
])("with %s allowed, %s:%i is: %s", async (pattern, name, port, expected) => {
  expect(await judge([pattern], name, port)).toBe(expected);
});

it.each([
  "127.0.0.2",
  "0.0.0.0",
  "10.1.2.3",
  "172.31.0.1",
  "192.168.1.1",
  "169.254.0.1",
  "100.64.0.1",
  "::1",
  "::",
  "fd00::1",
  "fe80::1",
  "::ffff:10.0.0.1",
])("refuses a name of which one address is %s, unless the server lists the name", async (address) => {
  const asked = [["example.test"], "example.test", 443, [PUBLIC, address]];
  expect([await judge(...asked), await judge(...asked, ["example.test"])]).toEqual(["private", "allowed"]);
});
