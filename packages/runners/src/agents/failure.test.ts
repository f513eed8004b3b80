import { expect, it } from "vitest";
import { classify, resetTimeIn } from "./failure";

it.each([
  ["unexpected status 401 Unauthorized", "loginFailed"],
  ["Exited with code 1.\nNo API key found for anthropic.", "loginFailed"],
  ["exceeded retry limit, last status: 429 Too Many Requests", "usageLimit"],
  ["You’ve hit your usage limit.", "usageLimit"],
  ["Credit balance is too low", "outOfCredit"],
  ['429 {"code":"insufficient_quota"}', "outOfCredit"],
  ["Quota exceeded. Check your plan and billing details.", "outOfCredit"],
  ["Quota exceeded for metric: requests per minute", "usageLimit"],
  ["400 prompt is 401 tokens too long, url: http://127.0.0.1:429/", "failed"],
])("reads %j as %s", (message, status) => {
  expect(classify(message)).toBe(status);
});

it.each([
  ["or try again at 3:05 PM.", "2026-03-01T15:06:00.000Z"],
  ["or try again at 12:00 PM.", "2026-03-01T12:01:00.000Z"],
  ["try again at Mar 3rd, 2026 12:10 AM.", "2026-03-03T00:11:00.000Z"],
  ["Try again in ~90 min.", "2026-03-01T11:30:00.000Z"],
  ["try again in 2 days 3 hours 1 minute", "2026-03-03T13:01:00.000Z"],
  ['{"resets_at":1772366400}', "2026-03-01T12:00:00.000Z"],
  ["try again at 77:77 PM", null],
  ["try again later", null],
])("finds the reset time in %j", (message, resetsAt) => {
  expect(resetTimeIn(message, "2026-03-01T10:00:00Z")).toBe(resetsAt);
});
