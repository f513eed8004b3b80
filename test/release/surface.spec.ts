import { expect } from "@playwright/test";
import { checkout, checkweigh, succeed } from "../e2e/shipping/programs";
import { test } from "../e2e/stack";
import { FORMATS } from "./formats";
import { brokenApi, brokenSchema, changedValues } from "./surface/compare";
import { readPlaybook } from "./surface/playbook";
import { takeTour, type Tour } from "./surface/tour";

let tour: Tour;

test.beforeAll(async () => {
  tour = await takeTour(checkout);
});

for (const { name, read } of FORMATS) {
  test.describe(`the build still offers what ${name} did`, () => {
    test("every command is in its help", async () => {
      const help = await succeed([...checkweigh, "--help"], {});
      const commands = Object.keys(read("commands").properties);
      expect(commands.filter((command) => !help.includes(`\n  ${command} `))).toEqual([]);
    });

    test("each command's JSON and exit codes", () => {
      expect(changedValues(read("exit-codes"), tour.exitCodes, "exit code")).toEqual([]);
      expect(brokenSchema(read("replies"), tour.replies, "output", "checkweigh")).toEqual([]);
    });

    test("each route of /api/v1, with its role, its input and its reply", () => {
      expect(brokenApi(read("open-api"), tour.openApi)).toEqual([]);
    });

    test("the policy's defaults", () => {
      expect(changedValues(read("policy-defaults"), tour.policyDefaults, "policy")).toEqual([]);
    });

    test("the command runner's variables", () => {
      expect(changedValues(read("runner-variables"), tour.runnerVariables, "runner")).toEqual([]);
    });

    test("the playbook kit's exports", () => {
      expect(brokenSchema(read("playbook"), readPlaybook(checkout), "input", "checkweigh")).toEqual([]);
    });
  });
}
