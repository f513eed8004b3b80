import {
  describeMissing,
  withCheckoutNews,
  withDiff,
  withFiles,
  type MissingFile,
  type Sources,
} from "@checkweigh/domain";
import { gitOf } from "../engine";
import type { RunRequest } from "../ports/runners";
import type { Run } from "./context";
import type { RunCommand } from "./end";
import type { Fetched, Fetching } from "./files/fetched";
import { fetchImages } from "./files/images";
import { fetchLinks } from "./files/links";
import { fetchLogs } from "./files/logs";

type Brief = Required<Pick<RunRequest, "prompt" | "files">>;

/** The planned prompt, with what could not be known or stored when it was planned. */
export async function briefOf(run: Run, news: Parameters<typeof withCheckoutNews>[1]): Promise<Brief> {
  const { prompt, files, missing } = await briefBeforeCheckout(run, run.command);
  for (const file of missing) {
    const text = `Not given to the agent. ${describeMissing(file)}`;
    run.onEntry({ at: run.engine.clock.now(), kind: "notice", text });
  }
  return { prompt: withCheckoutNews(prompt, news), files };
}

/** All of it that takes no checkout. Writes nothing. */
export async function briefBeforeCheckout(
  fetching: Fetching,
  command: RunCommand,
): Promise<Brief & { missing: MissingFile[] }> {
  const fetched = command.sources ? await fetchAll(fetching, command.sources) : [];
  const given = fetched.filter((file) => "name" in file);
  const missing = fetched.filter((file) => "why" in file);
  return {
    prompt: withFiles(await promptOf(fetching, command), given, missing),
    files: Object.fromEntries(given.map(({ name, content }) => [name, content])),
    missing,
  };
}

async function fetchAll(fetching: Fetching, sources: Sources): Promise<Fetched[]> {
  const [links, logs] = await Promise.all([fetchLinks(fetching, sources), fetchLogs(fetching, sources.logs)]);
  const inLinks = links.flatMap(({ images = [] }) => images);
  return [...links, ...(await fetchImages(fetching, [...sources.images, ...inLinks])), ...logs];
}

const MOST_FILES_SHOWN = 200;

async function promptOf(
  { engine, key }: Fetching,
  { prompt, base, showsDiffFrom }: RunCommand,
): Promise<string> {
  if (!showsDiffFrom) return prompt;
  const diff = await gitOf(engine, key.repo).showDiff(showsDiffFrom, base, null);
  const files = [];
  for (const [index, { path, isBinary }] of diff.files.slice(0, MOST_FILES_SHOWN).entries()) {
    const hunks = isBinary ? null : await diff.hunksOf(index);
    files.push({ path, hunks: hunks && new TextDecoder().decode(hunks) });
  }
  return withDiff(prompt, files, diff.files.length - files.length);
}
