/** The sections that mean something, by the title that we give them, with the other titles that people use. */
const ALIASES = {
  Description: [],
  Todo: ["Todos", "Todo list"],
  "Iteration History": ["History"],
  "Agent Notes": ["Agent Note"],
  Questions: ["Question", "Open Questions"],
  "Affected Areas": ["Affected Area"],
  Requirements: ["Requirement"],
  Approach: [],
  "Acceptance Criteria": [],
  Testing: ["Test plan"],
  Related: ["Related issues"],
} satisfies Record<string, string[]>;
export type SectionName = keyof typeof ALIASES;

/** Only letters count, so `**TO-DO:**` and `2. ✅ Todo (1/3)` are both the Todo section. */
export function lettersOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/<[^<>]*>|(?<=^|\s):[\w+-]+:/g, "")
    .replace(/\P{L}/gu, "");
}

const NAMES = new Map(
  (Object.keys(ALIASES) as SectionName[]).flatMap((name) =>
    [name, ...ALIASES[name]].map((title) => [lettersOf(title), name] as const),
  ),
);

export function sectionNamed(title: string): SectionName | null {
  return NAMES.get(lettersOf(title)) ?? null;
}

export const HISTORY_START = "<!-- iteration_history_start -->";
export const HISTORY_END = "<!-- iteration_history_end -->";

export function blockMarker(edge: "start" | "end", name: SectionName): string {
  return `<!-- checkweigh_${name.toLowerCase().replaceAll(" ", "_")}_${edge} -->`;
}

export function readBlockMarker(html: string): { edge: string; name: SectionName } | null {
  const [, title = "", edge = ""] = /^<!-- checkweigh_(\w{1,40})_(start|end) -->$/i.exec(html.trim()) ?? [];
  const name = sectionNamed(title);
  return name && { edge: edge.toLowerCase(), name };
}
