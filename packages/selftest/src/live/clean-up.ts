import { messageOf } from "@checkweigh/engine";
import { eventually, Unexpected } from "../expect";
import { nameOf, readFiles, readNumbered, readRefs, type Numbered } from "./contents";
import { pushFiles, type Target } from "./target";

interface Leftover {
  name: string;
  remove(): Promise<unknown>;
}

/** A blocked issue closes only after its blocker, which may itself be a phase of another. */
const ROUNDS = 3;

/**
 * Closes and deletes what this or any earlier self-test made, and nothing else. It goes by what the forge shows, so a
 * write whose reply was lost is found too. Returns what is still there, each with the reason.
 */
export async function cleanUp(target: Target): Promise<string[]> {
  const reasons = new Map<string, string>();
  let left: Leftover[] = [];

  async function untilRemoved(): Promise<void> {
    left = await findLeftovers(target);
    if (left.some(({ name }) => !reasons.has(name))) throw new Unexpected("Something is still there.");
  }

  try {
    left = await eventually(target, () => findLeftovers(target));
    for (let round = 0; round < ROUNDS && left.length > 0; round += 1) {
      reasons.clear();
      for (const { name, remove } of left)
        await remove().catch((error) => reasons.set(name, messageOf(error)));
      await eventually(target, untilRemoved).catch((error: unknown) => {
        if (!(error instanceof Unexpected)) throw error;
      });
    }
    return left.map(({ name }) => `${name}: ${reasons.get(name) ?? "The forge still shows it."}`);
  } catch (error) {
    const reason = target.signal?.aborted ? "The clean-up was stopped." : messageOf(error);
    return [`whatever the run made: ${reason}`];
  }
}

/** In the order of removal. */
async function findLeftovers(target: Target): Promise<Leftover[]> {
  const repo = target.forge.repo(target.name);
  const repository = await repo.readRepository();
  const open: Numbered[] = [];
  for await (const one of readNumbered(repo)) if (one.isOurs && one.isOpen) open.push(one);
  const branches = (await readRefs(target, repository)).filter(({ isOurs }) => isOurs);
  const files = (await readFiles(target, repository)).filter(({ isOurs }) => isOurs);

  const close = ({ number, isPull }: Numbered) =>
    isPull ? repo.updatePull(number, { state: "closed" }) : repo.setIssueState(number, "notPlanned");
  const removals = Object.fromEntries(files.map(({ path }) => [path, null]));
  const onDefault = {
    name: `the test's files on ${repository.defaultBranch}`,
    remove: () => pushFiles(target, repository.defaultBranch, removals, "Remove the test's files"),
  };
  return [
    ...open.map((one) => ({ name: nameOf(one), remove: () => close(one) })),
    ...branches.map(({ name, sha }) => ({
      name: `branch ${name}`,
      remove: () => repo.moveBranch(name, sha, null),
    })),
    ...(files.length > 0 ? [onDefault] : []),
  ];
}
