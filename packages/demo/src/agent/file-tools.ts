import { execFile } from "node:child_process";
import { appendFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Tool } from "@checkweigh/playbook";

/** Real tools. Their parameters come only from the scripts in this package, never from a prompt. */
export const fileTools: Record<string, Tool> = {
  read: ({ path }, { cwd }) => readFile(join(cwd, String(path)), "utf8"),

  async append({ path, text }, { cwd }) {
    const file = join(cwd, String(path));
    await mkdir(dirname(file), { recursive: true });
    await appendFile(file, String(text));
    return marked("+", text);
  },

  async edit({ path, from, to }, { cwd }) {
    const file = join(cwd, String(path));
    const before = await readFile(file, "utf8");
    if (!before.includes(String(from)))
      throw new Error(`${String(path)} no longer holds the text to replace.`);
    await writeFile(
      file,
      before.replace(String(from), () => String(to)),
    );
    return `${marked("-", from)}\n${marked("+", to)}`;
  },

  // A failing test is a finding to report, not an error of the tool.
  test: (_params, { cwd, signal }) =>
    new Promise((resolve) => {
      execFile(process.execPath, ["--test", "--test-reporter=tap"], { cwd, signal }, (error, output) => {
        const findings = output.match(/^(not ok .*|# (pass|fail) \d+)$/gm);
        resolve(findings?.join("\n") ?? { text: error?.message ?? output, isError: true });
      });
    }),
};

function marked(sign: string, text: unknown): string {
  return String(text)
    .replace(/^\n|\n$/g, "")
    .replace(/^/gm, `${sign} `);
}
