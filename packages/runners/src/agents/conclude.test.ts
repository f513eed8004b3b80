import { expect, it } from "vitest";
import { Transcript } from "../output/transcript";
import { conclude, mustStop } from "./conclude";
import { GatewayWatch } from "./metering";

const adapter = { title: "Codex", login: "run codex login" };
const request = { cap: { usd: 1, tokens: 100 }, signal: new AbortController().signal };
const unwatched = new GatewayWatch({}, request.cap, null);
const exited = (code) => ({ kind: "exited", code, signal: null });
const reportOf = (fields, tokens = 0) => ({
  transcript: new Transcript(() => {}, []),
  meter: { usage: { usd: 0, tokens, estimated: false } },
  ...{ session: null, text: "Done.", completed: false, failure: null },
  ...fields,
});

it("waits for a person when the account is empty, even if the provider calls that a 429", () => {
  const failure = { status: "usageLimit", message: "429 insufficient_quota" };
  expect(conclude(adapter, request, reportOf({ failure }), unwatched, exited(1))).toMatchObject({
    status: "loginFailed",
    message: expect.stringContaining("no credit"),
  });
});

it("lets a run whose last reply reached the cap exit, and keeps its work", () => {
  const report = reportOf({ completed: true }, 100);
  expect(conclude(adapter, request, report, unwatched, exited(0))).toMatchObject({
    status: "finished",
    text: "Done.",
  });
  expect(mustStop(report, request.cap)).toBe(false);
});

it("stops a run that reaches the cap with more to do", () => {
  const report = reportOf({}, 100);
  expect(conclude(adapter, request, report, unwatched, { kind: "stopped", why: "cancelled" }).status).toBe(
    "overBudget",
  );
  expect(mustStop(report, request.cap)).toBe(true);
});
