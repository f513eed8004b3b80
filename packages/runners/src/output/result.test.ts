import { expect, it } from "vitest";
import { resultIn } from "./result";

it.each([
  ["the last block", 'Say\n```json\n{"a":1}\n```\nor\n```json\n{"a":2}\n```\nBye', { a: 2 }],
  ["CRLF and upper case", '```JSON\r\n{"a":1}\r\n```\r\n', { a: 1 }],
  ["a block with no language", '```\n{"a":1}\n```\n```\nnpm test\n```', { a: 1 }],
  ["a fence inside a string", '```json\n{"a":"```sh\\nls\\n```"}\n```', { a: "```sh\nls\n```" }],
  ["a block left open", '```json\n{"a":1}', { a: 1 }],
  ["bare JSON", ' {"a":1}\n', { a: 1 }],
  ["a broken block, as text", "```json\n{a:\n```", "{a:"],
  ["nothing from a quoted block", '````md\n```json\n{"a":1}\n```\n````', undefined],
  ["nothing from prose", "I set {a} to 1.", undefined],
])("takes %s", (_, message, result) => {
  expect(resultIn(message)).toEqual(result);
});
