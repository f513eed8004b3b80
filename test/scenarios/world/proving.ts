import { advertise, type Runners } from "@checkweigh/engine";
import { functionRunners, type Agent } from "./agent";
import { createWorld, type World, type WorldOptions } from "./world";

const price = (body: string): string => `exports.price = (n) => {\n${body}  return 5;\n};\n`;
const CHECK = 'const { equal } = require("node:assert");\nconst { price } = require("../price.js");\n';
const OLD_TEST = `${CHECK}equal(price(1), 5);\n`;

export const SHOP = { "price.js": price(""), "test/price.test.js": OLD_TEST };

const BULK = "  if (n > 9) return 4;\n";
export const UNTESTED = { "price.js": price(BULK) };
/** Proven, though no test holds the line's boundary. */
export const LOOSELY_TESTED = { ...UNTESTED, "test/price.test.js": `${OLD_TEST}equal(price(50), 4);\n` };
export const TESTED = {
  ...UNTESTED,
  "test/price.test.js": `${OLD_TEST}equal(price(9), 5);\nequal(price(10), 4);\n`,
};

/** Makes these changes, one for each run, and then repeats the last. */
export function writing(...changes: Record<string, string>[]): Agent {
  return ({ role, count, write }) => {
    const files = role === "implement" ? (changes[count - 1] ?? changes.at(-1)) : {};
    for (const [path, text] of Object.entries(files)) write(path, text);
  };
}

export function createShop({ policy, ...options }: WorldOptions = {}): Promise<World> {
  return createWorld({
    files: SHOP,
    agent: writing(TESTED),
    ...options,
    policy: { tests: ["node test/price.test.js"], baseline: false, ...policy },
  });
}

export async function land(world: World): Promise<number> {
  const issue = await world.file();
  await world.settle();
  return issue;
}

export async function proofRunOf(world: World, issue: number) {
  return (await world.state(issue)).work.delivery.proof.run;
}

/** Runners whose scripts, in a proof, first do what `trap` says: wait to be stopped, or fail to start. */
export function trappedRunners(agent: Agent) {
  const runners = functionRunners(() => agent, []);
  const trap = { is: "hanging" as "hanging" | "broken" | "off", hanging: 0 };
  const script: Runners["script"] = async (command, request) => {
    if (!request.place.path.includes("-proof") || trap.is === "off") return runners.script(command, request);
    if (trap.is === "broken") throw new Error("The sandbox would not start.");
    trap.hanging += 1;
    if (!request.signal.aborted) await new Promise((end) => request.signal.addEventListener("abort", end));
    trap.hanging -= 1;
    return { command, passed: false, output: "" };
  };
  return { trap, agent, runners: () => ({ ...runners, script }) };
}

export async function sayAlive({ engine }: World, worker: string): Promise<void> {
  await advertise(engine, worker, []);
}
