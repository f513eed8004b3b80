import { text } from "node:stream/consumers";
import { UsageError } from "../../usage-error";
import type { ChangedFile, ChangedFiles, Entry } from "../server/replies";
import { counted, escaped, printJson, printLines, table } from "../terminal/text";
import type { Context } from "./context";

export async function diff({ server, args: [given = "", path], options, show }: Context): Promise<void> {
  const id = given.trim();
  if (/^\.*$/.test(id)) throw new UsageError("The id is empty. `checkweigh inbox` lists the ids.");
  const { entries } = await server.call<{ entries: Entry[] }>("GET", "/inbox");
  const entry = entries.find((one) => one.id === id);
  const step = entry?.step ?? id;
  const route = `/steps/${encodeURIComponent(step)}/files`;
  const list = await server.call<ChangedFiles>("GET", route);
  if (path === undefined) return show(list, () => [...listLines(list), ...claimLines(entry?.claim)]);

  const file = list.files.find((one) => one.path === path || escaped(one.path) === path);
  if (!file)
    throw new UsageError(`${id} does not change ${path}. \`checkweigh diff ${id}\` lists its files.`);
  const reply = await server.open("GET", `${route}/${file.number}/diff`);
  const hunks = await text(reply).catch(() => Promise.reject(server.brokeOff()));
  if (options.json) return printJson({ ...file, diff: hunks });
  printLines(table([cellsOf(file)]));
  // Tabs and line ends are the code's own, so they stay.
  process.stdout.write(hunks.replace(/(?!\r\n)[^\t\n -~]/gu, escaped));
}

function listLines({ files, totals, conflicts }: ChangedFiles): string[] {
  if (files.length === 0) return ["No file changes."];
  return [
    ...table(files.map(cellsOf)),
    `${counted(totals.files, "file")} changed, +${totals.additions} -${totals.deletions}`,
    ...(conflicts.length > 0
      ? [
          `It conflicts with its base in ${counted(conflicts.length, "file")}, so these are the branch's own changes.`,
        ]
      : []),
  ];
}

/** Each line is marked, so that none can pass for one of ours. */
function claimLines(claim: Entry["claim"]): string[] {
  if (!claim) return [];
  return [
    "",
    "The agent says, unchecked:",
    ...claim
      .trim()
      .split(/\r?\n/)
      .map((line) => `  > ${line}`),
  ];
}

function cellsOf({ status, additions, deletions, path, previousPath, notes }: ChangedFile): string[] {
  const about = [...(previousPath === null ? [] : [`from ${escaped(previousPath)}`]), ...notes];
  return [
    status,
    `+${additions}`,
    `-${deletions}`,
    [escaped(path), ...about.map((one) => `[${one}]`)].join("  "),
  ];
}
