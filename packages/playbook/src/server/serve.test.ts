import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { call, fail, hang, playbook, say, servePlaybook, usageLimit, when } from "../index";

async function serve(...turns) {
  const server = await servePlaybook(playbook(...turns));
  onTestFinished(() => server.close());
  const post = (path, body) =>
    fetch(server.url + path, { method: "POST", body: JSON.stringify({ model: "m", ...body }) });
  return {
    server,
    messages: (messages, stream = false) => post("/v1/messages?beta=true", { messages, stream }),
    responses: (input, stream = false) => post("/v1/responses", { input, stream }),
  };
}

const user = (content) => ({ role: "user", content });
const withResult = (prompt, reply, content) => [
  user(prompt),
  { role: "assistant", content: reply.content },
  user([{ type: "tool_result", tool_use_id: reply.content.at(-1).id, content }]),
];
const json = async (response) => (await response).json();
const frames = async (response) =>
  (await (await response).text())
    .split("\n")
    .filter((line) => line.startsWith("data: "))
    .map((line) => JSON.parse(line.slice(6)));

describe("Messages", () => {
  it("streams text, a tool call and usage", async () => {
    const usage = { inputTokens: 7, outputTokens: 3 };
    const params = { file_path: "a.txt", content: "long enough to need several deltas" };
    const { messages } = await serve(when("go", [say("Writing."), call("Write", params)], { usage }));
    const events = await frames(messages([user("go"), { role: "system", content: "late" }], true));
    const parts = events.flatMap(({ delta }) => delta?.partial_json ?? []);
    expect(parts.length).toBeGreaterThan(1);
    expect(JSON.parse(parts.join(""))).toEqual(params);
    expect(events.slice(-2)).toMatchObject([
      { delta: { stop_reason: "tool_use" }, usage: { input_tokens: 7, output_tokens: 3 } },
      { type: "message_stop" },
    ]);
  });

  it("streams any text unchanged, in whole characters", async () => {
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: "binary", maxLength: 80, size: "max" }), async (text) => {
        const { messages } = await serve(when("", [say(`${text}\r\n\ndata: x`)]));
        const parts = (await frames(messages([user("go")], true))).flatMap(({ delta }) => delta?.text ?? []);
        expect(parts.join("")).toBe(`${text}\r\n\ndata: x`);
        expect(parts.every((part) => part.isWellFormed())).toBe(true);
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  it("keeps interleaved runs of a repeatable turn apart, and answers a retry alike", async () => {
    const actions = [
      call("create").after({ id: ({ text }) => text }),
      call("look"),
      call("approve", { params: ({ id }) => ({ id }), dependencies: ["id"] }),
    ];
    const { server, messages } = await serve(when(/go/g, actions, { repeatable: true }));
    const [a, b] = await Promise.all([json(messages([user("go")])), json(messages([user("go")]))]);
    const a2 = await json(messages(withResult("go", a, "A")));
    const b2 = await json(messages(withResult("go", b, "B")));
    expect(await json(messages(withResult("go", a, "A")))).toEqual(a2);
    expect((await json(messages(withResult("go", a2, "")))).content[0].input).toEqual({ id: "A" });
    expect((await json(messages(withResult("go", b2, "")))).content[0].input).toEqual({ id: "B" });
    server.assertConsumed();
  });

  it("matches only the newest prompt of a resumed conversation", async () => {
    const { messages } = await serve(when("first", [say("1")]), when("second", [say("2")]));
    const reply = await json(messages([user("first"), { role: "assistant", content: "1" }, user("second")]));
    expect(reply.content).toEqual([{ type: "text", text: "2" }]);
  });
});

describe("Responses", () => {
  it("sends a string as a custom tool call and an object as a function call", async () => {
    const patch = "*** Begin Patch\n*** Add File: b.txt\n+x\n*** End Patch\n";
    const { server, responses } = await serve(
      when("go", [call("apply_patch", patch), call("exec_command", { cmd: "ls" })]),
    );
    const [item] = (await frames(responses([user("go")], true))).at(-1).response.output;
    expect(item).toMatchObject({ type: "custom_tool_call", name: "apply_patch", input: patch });
    const output = { type: "custom_tool_call_output", call_id: item.call_id, output: "ok" };
    expect(await json(responses([user("go"), item, output]))).toMatchObject({
      output: [{ type: "function_call", arguments: '{"cmd":"ls"}' }],
      usage: { total_tokens: 120 },
    });
    expect(server.requests[1]).toMatchObject({
      protocol: "responses",
      prompt: "go",
      results: [{ text: "ok" }],
    });
  });
});

describe("trouble at the provider", () => {
  it("gives a usage limit in each protocol's form", async () => {
    const limit = usageLimit({ resetsAt: new Date(1_900_000_000_000) });
    const { messages, responses } = await serve(when("", [limit], { repeatable: true }));
    const reply = await messages([user("go")]);
    expect([reply.status, reply.headers.get("anthropic-ratelimit-unified-reset")]).toEqual([
      429,
      "1900000000",
    ]);
    expect((await json(responses("go"))).error).toMatchObject({
      type: "usage_limit_reached",
      resets_at: 1_900_000_000,
    });
  });

  it("repeats a failure to a client that retries, unless another turn matches", async () => {
    const down = fail({ status: 529, message: "busy" });
    const { server, messages } = await serve(when("a", [down]), when("b", [down]), when("b", [say("up")]));
    const statuses = [];
    for (const prompt of ["a", "a", "b", "b"]) statuses.push((await messages([user(prompt)])).status);
    expect(statuses).toEqual([529, 529, 529, 200]);
    server.assertConsumed();
  });

  it("hangs until the server closes", async () => {
    const { server, messages } = await serve(when("go", [say("Thinking"), hang()]));
    const outcome = (await messages([user("go")], true)).text().catch(() => "cut off");
    await server.close();
    expect(await outcome).toBe("cut off");
  });
});

describe("divergence", () => {
  it("refuses a prompt that no turn matches, and fails the test", async () => {
    const { server, messages } = await serve(when("go", [say("ok")]));
    expect((await messages([user("stop")])).status).toBe(400);
    expect(() => server.assertConsumed()).toThrow(/Expected: when\("go"\)\nActual: +the prompt "stop"/);
  });

  it("names the actions that were never played", async () => {
    const { server, messages } = await serve(when("go", [call("a"), say("ok")]));
    await messages([user("go")]);
    expect(() => server.assertConsumed()).toThrow('Remaining:\n  when("go"): say("ok")');
  });

  it("refuses a malformed or oversized request and an unknown path", async () => {
    const { server, messages } = await serve(when("go", [say("ok")]));
    expect((await json(messages("text"))).error.message).toContain("messages");
    expect((await json(messages([user("x".repeat(2 ** 25))]))).error.message).toContain("over 32 MiB");
    expect((await fetch(`${server.url}/v1/models`)).status).toBe(404);
    expect(() => server.assertConsumed()).toThrow("malformed");
  });
});
