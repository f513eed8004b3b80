import { Refused } from "@checkweigh/engine";
import { expect, it, vi } from "vitest";
import { createTrpcHandler } from "./trpc-handler";

async function answer(input, decide) {
  const report = vi.fn();
  const auth = { identify: async () => ({ id: "1", name: "maintainer", role: "operator" }) };
  const response = await createTrpcHandler(
    { auth, operations: { answer: decide } },
    report,
  )(
    new Request("http://127.0.0.1/api/trpc/inbox.answer", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(input),
    }),
  );
  return { status: response.status, body: await response.json(), report };
}

const approval = { id: "s1", verb: "approve" };

it("answers as the signed-in person, and passes on a refusal", async () => {
  const decide = vi.fn(async () => ({ ok: false, refused: "stale", message: "s1 is stale." }));
  const { body } = await answer({ ...approval, text: " \r\n" }, decide);
  expect(decide).toHaveBeenCalledWith({ kind: "person", name: "maintainer", role: "operator" }, approval);
  expect(body.result.data).toEqual({ refusal: "s1 is stale." });
});

it.each([
  [
    { id: "s1", verb: "merge" },
    "verb",
    "The server does not understand the verb in this request. Reload the page, and try again.",
  ],
  [{ id: " ", verb: "approve" }, "id", "The ID cannot be empty."],
  [{ ...approval, text: "x".repeat(20_001) }, "text", "The text must be at most 20,000 characters."],
  [{ ...approval, text: "a\0" }, "text", "The text must not hold a NUL character."],
  [7, null, "The server does not understand this request. Reload the page, and try again."],
])("names the field at fault in bad input, in plain words (%#)", async (input, field, message) => {
  const { status, body } = await answer(input);
  expect([status, body.error.data.field, body.error.message]).toEqual([400, field, message]);
});

it("shows the engine's refusal", async () => {
  const { status, body } = await answer(approval, () => Promise.reject(new Refused("No such repository.")));
  expect([status, body.error.message]).toEqual([400, "No such repository."]);
});

it("reports any other failure, and does not show it", async () => {
  const failure = new Error("postgres://private");
  const { status, body, report } = await answer(approval, () => Promise.reject(failure));
  expect(status).toBe(500);
  expect(JSON.stringify(body)).not.toContain("private");
  expect(report).toHaveBeenCalledWith(failure, "inbox.answer");
});

it("refuses a body over 1 MB", async () => {
  expect((await answer({ ...approval, text: "x".repeat(1024 * 1024) })).status).toBe(413);
});
