import { z } from "zod";
import { type Answer, type Entry, type Protocol, summarize, Text, ToolNames } from "./protocol";

const Part = z.object({
  text: z.string().optional(),
  functionResponse: z
    .object({
      id: z.string().default(""),
      response: z.object({ output: z.unknown().optional(), error: z.unknown().optional() }).default({}),
    })
    .optional(),
});

const Content = z.object({ role: z.string().default("user"), parts: z.array(Part).default([]) });

const Request = z.object({
  systemInstruction: z.object({ parts: Text }).nullish(),
  tools: z.array(z.object({ functionDeclarations: ToolNames })).nullish(),
  contents: z.array(Content),
});

export const GEMINI_ROUTE = /^POST \/v1(?:beta)?\/models\/([^/:]+):(streamG|g)enerateContent$/;

const statuses: Record<number, string> = {
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
};

/** Google's Gemini API, as Gemini CLI speaks it. */
export const gemini: Protocol = {
  name: "gemini",

  read(body, route) {
    const { systemInstruction, tools, contents } = Request.parse(body);
    const [, model = "", how] = GEMINI_ROUTE.exec(route) ?? [];
    return {
      model,
      stream: how === "streamG",
      tools: (tools ?? []).flatMap(({ functionDeclarations }) => functionDeclarations),
      ...summarize([{ from: "system", text: systemInstruction?.parts }, ...contents.flatMap(entriesOf)]),
    };
  },

  whole: (answer) => closingOf(answer, answer.reply.texts),

  stream: (answer) => ({
    frames: answer.reply.texts.map((text) => ({
      candidates: [{ content: { role: "model", parts: [{ text }] } }],
    })),
    closing: [closingOf(answer, [])],
  }),

  refuse(action) {
    if (action.kind === "fail") return refusal(action.status, action.message, []);
    const violations = [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }];
    return refusal(429, "The usage limit has been reached.", [
      { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations },
    ]);
  },
};

function refusal(code: number, message: string, details: object[]) {
  const status = statuses[code] ?? (code < 500 ? "INVALID_ARGUMENT" : "INTERNAL");
  return { status: code, body: { error: { code, message, status, details } } };
}

function entriesOf({ role, parts }: z.infer<typeof Content>): Entry[] {
  if (role === "model") return [{ from: "model" }];
  return parts.map(({ text, functionResponse }) => {
    if (!functionResponse) return { from: "user", text };
    const { id, response } = functionResponse;
    const said = response.error ?? response.output ?? "";
    const result = {
      id,
      text: typeof said === "string" ? said : JSON.stringify(said),
      isError: response.error !== undefined,
    };
    return { from: "user", result };
  });
}

function closingOf({ id, model, reply: { end, usage } }: Answer, texts: string[]) {
  const parts: object[] = texts.map((text) => ({ text }));
  if (end.kind === "call") {
    const args = typeof end.params === "string" ? { input: end.params } : end.params;
    parts.push({ functionCall: { id, name: end.tool, args } });
  }
  return {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
    modelVersion: model,
    usageMetadata: {
      promptTokenCount: usage.inputTokens,
      candidatesTokenCount: usage.outputTokens,
      totalTokenCount: usage.inputTokens + usage.outputTokens,
    },
  };
}
