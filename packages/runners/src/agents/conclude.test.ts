import { expect, it } from "vitest";
import { Transcript } from "../output/transcript";
import { conclude } from "./conclude";

const adapter = { title: "Codex", login: "run codex login" };
const request = { cap: { usd: 1, tokens: 100 }, signal: new AbortController().signal };
const exited = (code) => ({ kind: "exited", code, signal: null });
const reportOf = (fields, tokens = 0) => ({
  transcript: new Transcript(() => {}, []),
  meter: { usage: { usd: 0, tokens, estimated: false } },
  ...{ session: null, text: "Done.", completed: false, failure: null },
  ...fields,
});

it("waits for a person when the account is empty, even if the provider calls that a 429", () => {
  const failure = { status: "usageLimit", message: "429 insufficient_quota" };
  expect(conclude(adapter, request, reportOf({ failure }), exited(1))).toMatchObject({
    status: "loginFailed",
    message: expect.stringContaining("no credit"),
  });
});
