import { expect, it } from "vitest";
import { priceOf } from "./prices";

it.each([
  ["gpt-5", 1.25],
  ["openai/gpt-5.1-codex", 1.25],
  ["gpt-5.3-codex", 1.75],
  ["gpt-5.4-mini", 0.75],
  ["gpt-5-pro", 30],
])("prices %s by its family, with or without a provider's name", (model, input) => {
  expect(priceOf(model).input).toBe(input);
});

it("does not price a later model as the cheaper one that its name begins with", () => {
  expect(priceOf("gpt-5.9")).toEqual(priceOf("unheard-of"));
});
