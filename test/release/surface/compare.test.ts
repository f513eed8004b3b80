import { describe, expect, it } from "vitest";
import { FORMATS } from "../formats";
import { brokenApi, brokenSchema, changedValues, shapeOf } from "./compare";

const { read } = FORMATS.find(({ name }) => name === "format-1");

const asInput = (released, current) => brokenSchema(released, current, "input", "it");
const asOutput = (released, current) => brokenSchema(released, current, "output", "it");
const asValues = (released, current) => changedValues(released, current, "it");

/** The schema at a path of property names. */
const at = (schema, ...names) => names.reduce((outer, name) => outer.properties[name], schema);
const bodyOf = (api, path) => api.paths[path].post.requestBody.content["application/json"].schema;
const replyOf = (api, path) => api.paths[path].get.responses[200].content["application/json"].schema;

/** For each pinned file: how it is compared, changes that break a user, and one that only adds. */
const CASES = {
  commands: {
    compare: asInput,
    breaking: {
      "it.train is gone": (it) => delete it.properties.train,
      "it.demo.--repo is gone": (it) => delete at(it, "demo").properties["--repo"],
      "it.approve.--reason is now required": (it) => at(it, "approve").required.push("--reason"),
      "it.pause.argument 1 is now required": (it) => at(it, "pause").required.push("argument 1"),
      "it.approve.argument 1 has a stricter maxItems": (it) => (at(it, "approve", "argument 1").maxItems = 1),
      "it.status.--all was of type boolean": (it) => (at(it, "status", "--all").type = "array"),
      "it.start.--host's default was": (it) => (at(it, "start", "--host").default = "::"),
    },
    adding: (it) => (at(it, "status").properties["--wide"] = { type: "boolean" }),
  },
  policy: {
    compare: asInput,
    breaking: {
      'it.delivery no longer has "train"': (it) => at(it, "delivery").enum.pop(),
      "it.train.minutes was of type null": (it) => at(it, "train", "minutes").anyOf.pop(),
      "it.tests has a stricter maxItems": (it) => (at(it, "tests").maxItems = 10),
      "it.tests[] has a stricter pattern": (it) => (at(it, "tests").items.pattern = "^npm"),
    },
    adding: (it) => at(it, "delivery").enum.push("queue"),
  },
  "open-api": {
    compare: brokenApi,
    breaking: {
      "GET /inbox is gone": (it) => delete it.paths["/inbox"],
      "GET /inbox.x-role was": (it) => (it.paths["/inbox"].get["x-role"] = "admin"),
      "repo is now required": (it) => bodyOf(it, "/what-if").required.push("repo"),
      "limit's default was": (it) =>
        (it.paths["/items"].get.parameters.find(({ name }) => name === "limit").schema.default = 10),
      "cursor is gone": (it) => delete replyOf(it, "/status").properties.cursor,
      "cursor may now be missing": (it) => replyOf(it, "/status").required.shift(),
      "cursor was of type integer, and is of type null": (it) =>
        (at(replyOf(it, "/status"), "cursor").type = ["integer", "null"]),
    },
    adding: (it) => {
      bodyOf(it, "/what-if").properties.until = { type: "string" };
      replyOf(it, "/status").properties.version = { type: "string" };
      replyOf(it, "/status").required.push("version");
    },
  },
  replies: {
    compare: asOutput,
    breaking: {
      "it.demo.cloneUrl is gone": (it) => delete at(it, "demo").properties.cloneUrl,
      "it.inbox was of type array": (it) => (it.properties.inbox = shapeOf([{ entries: [] }])),
      "it.status.items[].issue was of type number": (it) =>
        (at(it, "status", "items").items.properties.issue = shapeOf(["7"])),
    },
    adding: (it) => (at(it, "inbox").items.properties.title = shapeOf(["Add tax"])),
  },
  playbook: {
    compare: asInput,
    breaking: {
      "servePlaybook is gone": (it) => delete at(it, "./playbook").properties.servePlaybook,
      "toMatchToolSnapshot is gone": (it) =>
        delete at(it, "./playbook/vitest").properties.toMatchToolSnapshot,
      "say.parameter 2 is now required": (it) => at(it, "./playbook", "say").required.push("parameter 2"),
      "say.parameter 1 has a stricter const": (it) =>
        (at(it, "./playbook", "say").properties["parameter 1"] = { const: "never" }),
    },
    adding: (it) => (at(it, "./playbook").properties.think = {}),
  },
  "policy-defaults": {
    compare: asValues,
    breaking: {
      'it.risk.merge was "high", and is "low"': (it) => (it.risk.merge = "low"),
      "it.protectedPaths was []": (it) => it.protectedPaths.push("docs/**"),
    },
    adding: (it) => (it.format = []),
  },
  settings: {
    compare: asValues,
    breaking: {
      "it.defaults.CHECKWEIGH_SANDBOX was true": (it) => (it.defaults.CHECKWEIGH_SANDBOX = false),
      'and is "Error: X is not set"': (it) => (it.low = "Error: X is not set"),
    },
    adding: (it) => (it.defaults.CHECKWEIGH_NEW = 1),
  },
  "runner-variables": {
    compare: asValues,
    breaking: { "it.CHECKWEIGH_RESULT was": (it) => delete it.CHECKWEIGH_RESULT },
    adding: (it) => (it.CHECKWEIGH_REPO = "acme/shop"),
  },
  "exit-codes": {
    compare: asValues,
    breaking: { "it.verify[0] was 1, and is 2": (it) => (it.verify[0] = 2) },
    adding: (it) => (it.proof = [0]),
  },
};

describe.each(Object.entries(CASES))("the check of %s", (file, { compare, breaking, adding }) => {
  function findingsAfter(change) {
    const current = read(file);
    change(current);
    return compare(read(file), current);
  }

  it.each(Object.entries(breaking))("finds that %s", (finding, change) => {
    expect(findingsAfter(change)).toEqual([expect.stringContaining(finding)]);
  });

  it("allows an addition", () => {
    expect(findingsAfter(adding)).toEqual([]);
  });
});
