import { expect, it } from "vitest";
import { obstaclesOf } from "./obstacles";

const shop = { currentName: "Acme/Shop", pausedBecause: null };
const runner = { name: "own", status: "ready", worksSealed: false };
const state = { repos: [shop], runner: "own", runners: [runner], sealing: { isOn: false } };
const reaching = (obstacle) => ({ repos: [{ name: "acme/shop", obstacle }] });

it.each([
  ["all is well", {}, reaching(null), []],
  ["the token is revoked", {}, null, ["The credential cannot be used now."]],
  ["the token only reads", {}, reaching("No write access"), ["Acme/Shop: No write access."]],
  ["the token lacks the repository", {}, { repos: [] }, [expect.stringContaining("not among")]],
  ["the forge's list is cut short", {}, { repos: Array(1000).fill({ name: "acme/other" }) }, []],
  [
    "it is paused",
    { repos: [{ ...shop, pausedBecause: "`npm ci` failed:\nits log" }] },
    reaching(null),
    ["Acme/Shop is paused. `npm ci` failed."],
  ],
  [
    "the runner has no login",
    { runners: [{ ...runner, status: "noLogin" }] },
    reaching(null),
    [expect.stringContaining("own, cannot")],
  ],
  [
    "the seal cuts the runner off",
    { sealing: { isOn: true } },
    reaching(null),
    [expect.stringContaining("sealed")],
  ],
])("says what stands in the way when %s", (_, change, reach, lines) => {
  expect(obstaclesOf({ ...state, ...change }, reach)).toEqual(lines);
});
