import { expect, it } from "vitest";
import { parse } from "yaml";
import { guidanceFiles } from "./guidance-files";

const places = { own: ".claude", instructions: "CLAUDE.md", skills: "skills", subagents: "agents" };
function given(files, instructions = "") {
  const guidance = {
    instructions,
    files: Object.entries(files).map(([path, text]) => ({ path, content: Buffer.from(text) })),
  };
  return Object.fromEntries(
    guidanceFiles(guidance, places).map(({ path, content }) => [path, content.toString()]),
  );
}
const subagent = (text) => given({ ".claude/agents/a.md": text })["agents/a.md"];

it("gives a CLI every skill, its own of two with one name, and only its own subagents", () => {
  const files = given(
    {
      ".agents/skills/a/notes.txt": "shared",
      ".agents/skills/a/more.txt": "shared",
      ".claude/skills/a/notes.txt": "own",
      ".codex/skills/b/run.sh": "b",
      ".codex/skills/b/agents/openai.yaml": "dependencies",
      ".codex/skills/b/.mcp.json": "{}",
      ".gemini/agents/g.md": "g",
    },
    "Rules.",
  );
  expect(files).toEqual({ "CLAUDE.md": "Rules.", "skills/a/notes.txt": "own", "skills/b/run.sh": "b" });
});

it.each([
  "---\nname: a\ntools:\n- Read\nhooks:\n  Stop: x\n---\nBody",
  "\uFEFF\r\n--- \r\nname: a\r\nmcpServers: [x]\r\n\r\ntools: [Read]\r\n---\r\nBody",
  '---\nname: "a"\n"hooks": x\n? mcpServers\n: x\n<<: { hooks: x }\n# note\ntools: [Read]\nallowed-tools: Bash\npermissionMode: x\n---\nBody',
])("keeps only harmless front matter of %j", (text) => {
  expect(subagent(text)).toBe('---\nname: "a"\ntools: ["Read"]\n---\nBody');
});

it.each([
  ["description: Use when: asked", "Use when: asked"],
  ["description: >-\n  one\n  two", "one two"],
  ["description:\u00a0pasted", "pasted"],
  ["description: *star", "*star"],
  ["description: [*unknown]", "[*unknown]"],
  ['description: "a\\n---\\nhooks: x"', "a\n---\nhooks: x"],
])("reads %j", (line, description) => {
  const [, frontMatter, body] = subagent(`---\n${line}\n---\nBody`).split("---");
  expect([parse(frontMatter), body]).toEqual([{ description }, "\nBody"]);
});

it("puts empty front matter before any that it does not know as such", () => {
  expect(subagent("---yaml\nhooks: x\n---\n")).toBe("---\n---\n---yaml\nhooks: x\n---\n");
});
