import type { Guidance, RepoFile } from "@checkweigh/engine";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "yaml";

/** Where in its own folder a CLI reads what its user has written for it. */
export interface GuidancePlaces {
  /** The CLI's folder in a repository, such as `.claude`. */
  own: string;
  instructions: string;
  skills: string;
  /** Absent if it has no subagents in Markdown. */
  subagents?: string;
}

/** These describe it, or choose among the run's tools. Any other might start a hook or a server. */
const KEPT_FIELDS = new Set(
  `name description when_to_use argument-hint disable-model-invocation user-invocable paths context agent
  tools disallowedTools permission skills model mode effort temperature maxTurns max_turns steps`.split(
    /\s+/,
  ),
);

const LONGEST_FRONT_MATTER = 32_000;

const SKILL = /^(?<cli>\.\w+)\/skills\/(?<name>[^/]+)\/(?<rest>.+)$/s;
/** A hidden file can make a skill a plugin, and Codex reads a skill's MCP servers from the other. */
const NOT_FOR_A_SKILL = /(^|\/)(\.|agents\/openai\.ya?ml$)/i;

/** The repository's instructions, skills and subagents, by their paths in the CLI's own folder. */
export function guidanceFiles({ instructions, files }: Guidance, places: GuidancePlaces): RepoFile[] {
  const skills = files.flatMap((file) => {
    const { cli, name, rest } = SKILL.exec(file.path)?.groups ?? {};
    return cli && name && rest && !NOT_FOR_A_SKILL.test(`${name}/${rest}`) ? { file, cli, name, rest } : [];
  });
  // Skills have one format, so each CLI gets all. Of two with one name, it gets its own.
  const rank = (cli: string) => (cli === places.own ? "" : cli);
  const sources = new Map(
    skills.toSorted((a, b) => rank(b.cli).localeCompare(rank(a.cli))).map(({ name, cli }) => [name, cli]),
  );
  const subagents = `${places.own}/agents/`;
  return [
    ...(instructions
      ? [{ path: places.instructions, content: Buffer.from(instructions), isExecutable: false }]
      : []),
    ...skills
      .filter(({ name, cli }) => sources.get(name) === cli)
      .map(({ file, name, rest }) => ({
        ...(/(^|\/)SKILL\.md$/i.test(rest) ? disarmed(file) : file),
        path: `${places.skills}/${name}/${rest.replace(/^skill\.md$/i, "SKILL.md")}`,
      })),
    ...files
      .filter(({ path }) => places.subagents && path.startsWith(subagents) && /\.md$/i.test(path))
      .map((file) => ({
        ...disarmed(file),
        path: `${places.subagents}/${file.path.slice(subagents.length)}`,
      })),
  ];
}

/** The front matter is written anew, so that no CLI can read into it what we did not. */
function disarmed(file: RepoFile): RepoFile {
  const text = legacyHookDecode(file.content).replace(/\r\n?/g, "\n");
  const [whole = "", frontMatter = ""] = /^\s*--- *\n(.*?\n)?--- *(?:\n|$)/s.exec(text) ?? [];
  const lines = frontMatter
    .slice(0, LONGEST_FRONT_MATTER)
    .split(/^(?=[^\s-])/m)
    .flatMap((block) => {
      const [, name = "", raw = ""] = /^([\w-]+) *:(.*)$/s.exec(block) ?? [];
      if (!KEPT_FIELDS.has(name)) return [];
      // A CLI may take any three dashes for the front matter's end.
      return `${name}: ${JSON.stringify(valueOf(raw) ?? null).replaceAll("---", "-\\u002d-")}\n`;
    });
  return { ...file, content: Buffer.from(`---\n${lines.join("")}---\n${text.slice(whole.length)}`) };
}

function valueOf(raw: string): unknown {
  try {
    return (parse(`value: ${raw.replace(/^[^\S\n]+/, "")}`, { logLevel: "error" }) as { value: unknown })
      .value;
  } catch {
    // Claude Code reads a description with a colon in it, which YAML does not.
    return raw.trim();
  }
}
