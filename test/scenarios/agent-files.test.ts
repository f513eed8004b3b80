import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { issueId } from "@checkweigh/domain";
import { createRunners } from "@checkweigh/runners";
import { expect, it, onTestFinished } from "vitest";
import { functionRunners, usualAgent } from "./world/agent";
import { pastSecondOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const PNG = Buffer.from("89504e470d0a1a0a0000", "hex");
const JPEG = Buffer.from("ffd8ffe000", "hex");

async function noticesOf(world, issue) {
  const [{ id }] = await world.store.runs(issueId(REPO, issue));
  return (await world.store.transcript(id, 0)).map(({ text }) => text).join("\n");
}

it("gives linked issues and pull requests as they stood when the work was accepted", async () => {
  const world = await createWorld();
  const visitor = world.sim.addUser("visitor", "read");
  await world.file({ title: "Cents are lost", body: "As first told. See #2.", labels: [] }, visitor);
  await world.file({ title: "Only in code", labels: [] });
  world.sim.commit(REPO, { branch: "other", files: { "a.txt": "a" } });
  await world.rest("POST", "/pulls", { title: "Round", body: "My try.", head: "other", base: "main" });
  await world.say(1, "An early word.", visitor);
  await pastSecondOf();
  const body = `See #1, ${world.sim.url}/${REPO}/pull/3, #5 and #99, but not \`#2\`, other/shop#2 or #4.`;
  const issue = await world.file({ body });
  await world.rest("PATCH", "/issues/1", { title: "Late title", body: "Late edit." }, visitor);
  await world.say(1, "Late comment.", visitor);
  await world.say(1, "Keep cents.");
  await world.file({ title: "Late issue", labels: [] }, visitor);
  await world.settle();

  expect(world.turns.map(({ files }) => Object.keys(files))).toEqual(
    Array(2).fill(["issue-1.md", "pull-3.md"]),
  );
  const { files, prompt } = world.turns[1];
  expect(files["issue-1.md"]).toMatch(
    /by visitor \(untrusted\)[^]*Cents are lost[^]*As first told[^]*An early word[^]*\(a maintainer's words\)[^]*Keep cents/,
  );
  expect(files["pull-3.md"]).toMatch(
    /Pull request #3, open, by maintainer \(a maintainer's words\)[^]*My try/,
  );
  expect(JSON.stringify(world.turns)).not.toContain("Late");
  expect(prompt).toContain("`issue-1.md`: #1");
  for (const told of [prompt, await noticesOf(world, issue)])
    expect(told).toMatch(/#5: Someone without write access[^]*#99: acme\/shop has no issue/);
});

it("reads nothing more for an issue with no links, ten at most for another, and runs though none can be read", async () => {
  const world = await createWorld();
  const asked = [];
  world.sim.onExchange(
    ({ route, body }) => /Linked|markdown/.test(route) && asked.push(body.variables.number),
  );
  await world.file({ body: "Plain, as in `#7`." });
  await world.settle();
  expect([world.turns.length, asked]).toEqual([2, []]);

  const numbers = Array.from({ length: 11 }, (_, index) => 20 + index);
  const issue = await world.file({ body: numbers.map((number) => `#${number}`).join(" ") });
  await world.say(issue, "Above all #1.");
  world.sim.inject({ graphql: "Linked", effect: { status: 403 }, times: Infinity });
  await world.settle();
  expect(new Set(asked)).toEqual(new Set([1, ...numbers.slice(0, 9)]));
  expect(world.turns.at(-1)).toMatchObject({ issue, role: "implement" });
  expect(world.turns.at(-1).prompt).toMatch(/#1: .*Injected failure[^]*#29: Only 10 links/);
});

it("keeps from a phase what a stranger wrote on its parent after that was accepted", async () => {
  const phases = [{ title: "One" }, { title: "Two" }];
  const world = await createWorld({
    policy: { proposal: { when: "never" } },
    async agent(turn) {
      if (turn.role !== "triage") return usualAgent(turn);
      await world.say(turn.issue, "Late comment.", world.sim.addUser("visitor", "read"));
      await pastSecondOf();
      return { size: "large", phases };
    },
  });
  await world.file({ body: "The whole." });
  await world.settle();
  const parent = world.turns.at(-1).files["issue-1.md"];
  expect(parent).toContain("The whole.");
  expect(parent).not.toContain("Late");
});

it("gives uploaded images, a private repository's and a linked issue's too, and says why it gives no other", async () => {
  let reached = 0;
  const server = createServer((_, response) => response.end(PNG)).on("connection", () => void (reached += 1));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const elsewhere = `http://127.0.0.1:${server.address().port}/user-attachments/assets/1`;

  const world = await createWorld();
  const { sim } = world;
  await world.file({ body: `![](${sim.upload(JPEG)})`, labels: [] });
  const refused = [
    elsewhere,
    sim.upload(PNG, { storedAt: elsewhere }),
    sim.upload(Buffer.from("<svg/>")),
    sim.upload(Buffer.concat([PNG, Buffer.alloc(5_000_000)])),
  ];
  const shown = refused.map((address) => `![](${address})`).join("\n");
  await world.file({
    body: `As in #1. <img width="9" src="${sim.upload(PNG, { isPrivate: true })}">\n\n${shown}`,
  });
  const many = await world.file({
    body: Array.from({ length: 11 }, () => `![](${sim.upload(PNG)})`).join(" "),
  });
  await world.settle();

  const { files, prompt } = world.turns.find(({ issue }) => issue === 2);
  expect(files).toEqual({ "issue-1.md": expect.any(String), "image-1.png": PNG, "image-5.jpg": JPEG });
  expect(prompt).toMatch(/uploaded to the forge[^]*a private address[^]*not a PNG[^]*larger than 5 MB/);
  expect([reached, prompt.includes("jwt")]).toEqual([0, false]);
  expect(Object.keys(world.turns.find(({ issue }) => issue === many).files)).toHaveLength(10);
});

it("gives the whole log of a failed test command and of a red check", async () => {
  const turns = [];
  const lines = Array.from({ length: 9000 }, (_, index) => `line ${index + 1}`);
  const failing = "! grep -qs 'run 1' issue-1.txt || { seq -f 'line %g' 9000; echo broke >&2; exit 1; }";
  const log = ["x".repeat(2 ** 20), ...lines]
    .map((line) => `2026-03-01T12:00:00.0Z \u001b[31m${line}`)
    .join("\n");
  const world = await createWorld({
    policy: { tests: ["echo passes", failing] },
    ci: ({ branch }) => [
      { name: "unit", ...(branch !== "main" && turns.length < 4 && { conclusion: "failure", log }) },
    ],
    runners(dir) {
      const real = createRunners({
        ...{ definitions: {}, stateDir: join(dir, "runners"), sandbox: true, hiddenPaths: [dir] },
        env: { PATH: process.env.PATH, HOME: join(dir, "home") },
      });
      return { ...functionRunners(() => usualAgent, turns), script: (...args) => real.script(...args) };
    },
  });
  await world.file();
  await world.settle();

  expect(turns.map(({ files }) => Object.keys(files))).toEqual([[], [], ["command-1.log"], ["check-1.log"]]);
  const [tests, check] = turns.slice(2);
  expect(tests.files["command-1.log"]).toContain(`${lines.join("\n")}\nbroke\n`);
  expect(tests.files["command-1.log"]).not.toContain("passes");
  expect(check.files["check-1.log"]).toContain(lines.join("\n"));
  expect(check.files["check-1.log"].slice(0, 60)).toContain("only the last megabyte");
  expect(check.prompt).toContain('`check-1.log`: "unit"');
  for (const { prompt } of [tests, check]) expect(prompt).not.toContain("line 4500");
});
