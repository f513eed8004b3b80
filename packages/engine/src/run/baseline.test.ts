import { DEFAULT_POLICY, hashOf } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { scriptsOf } from "./baseline";

it("keeps a baseline that passed when format commands are added", () => {
  const policy = { ...DEFAULT_POLICY, setup: ["npm ci"], tests: ["npm test"] };
  const stored = hashOf([["npm ci"], ["npm test"]]).slice(0, 16);
  expect([policy, { ...policy, format: ["npm run format"] }].map(scriptsOf)).toEqual([stored, stored]);
});
