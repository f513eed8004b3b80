import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parsePolicy } from "@checkweigh/domain";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { init } from "./init";

beforeEach(() =>
  [process.stdout, process.stderr].forEach((one) => vi.spyOn(one, "write").mockReturnValue(true)),
);
afterEach(() => vi.restoreAllMocks());

function project(files) {
  const dir = mkdtempSync(join(tmpdir(), "checkweigh-init-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return { dir, file: join(dir, ".checkweigh.yml") };
}

const manifest = (more) =>
  JSON.stringify({ scripts: { test: "vitest", lint: "eslint .", format: "x" }, ...more });
const node = (lock, more) => ({ "package.json": manifest(more), [lock]: "" });
const VENV = "python3 -m venv .venv && echo '*' > .venv/.gitignore";
const EXTRA =
  '[project]\nname = "shop"\n[project.optional-dependencies]\ntest = ["pytest>=8"]\n[tool.ruff]\n';

it.each([
  ["npm", node("package-lock.json"), ["npm ci"], ["npm test"]],
  ["pnpm", node("pnpm-lock.yaml"), ["pnpm install --frozen-lockfile"], ["pnpm test"]],
  ["Yarn 1", node("yarn.lock"), ["yarn install --frozen-lockfile"], ["yarn test"]],
  [
    "Yarn 4 beside a stale lockfile",
    { ...node("yarn.lock", { packageManager: "yarn@4.1.0" }), "pnpm-lock.yaml": "" },
    ["yarn install --immutable"],
    ["yarn test"],
  ],
  ["Bun", node("bun.lock"), ["bun install --frozen-lockfile"], ["bun run test"]],
  [
    "npm's placeholder and no lockfile",
    {
      "package.json": manifest({
        scripts: { test: 'echo "Error: no test specified"' },
        dependencies: { a: "1" },
      }),
    },
    ["npm install --no-package-lock"],
    [],
  ],
  ["UTF-16", { "package.json": Buffer.from(`\uFEFF${manifest()}`, "utf16le") }, [], ["npm test"]],
  [
    "uv",
    { "pyproject.toml": EXTRA, "uv.lock": "" },
    ["uv sync --locked --extra test"],
    ["uv run python -m pytest"],
  ],
  [
    "Poetry",
    { "pyproject.toml": '[tool.poetry.group.dev.dependencies]\npytest = "*"\n' },
    ["poetry install --no-interaction"],
    ["poetry run python -m pytest"],
  ],
  [
    "PDM",
    { "pyproject.toml": EXTRA, "pdm.lock": "" },
    ["pdm sync --group test"],
    ["pdm run python -m pytest"],
  ],
  [
    "Pipenv",
    { Pipfile: 'pytest = "*"', "Pipfile.lock": "" },
    ["pipenv sync --dev"],
    ["pipenv run python -m pytest"],
  ],
  [
    "pip",
    { "pyproject.toml": EXTRA },
    [VENV, ".venv/bin/pip install -e '.[test]'"],
    [".venv/bin/python -m pytest"],
  ],
  [
    "an extra that is no name",
    { "pyproject.toml": EXTRA.replace("test =", `"a' b" =`) },
    [VENV, ".venv/bin/pip install -e . pytest"],
    [".venv/bin/python -m pytest"],
  ],
  [
    "unittest",
    { "requirements.txt": "flask # not pytest\r\n", "tests/test_a.py": "" },
    [VENV, ".venv/bin/pip install -r requirements.txt"],
    [".venv/bin/python -m unittest discover -s tests"],
  ],
  [
    "Go and Cargo beside a Makefile",
    { "go.mod": "", "Cargo.toml": "", "Cargo.lock": "", Makefile: "test:\n" },
    ["go mod download", "cargo fetch --locked"],
    ["go test ./...", "cargo test --workspace"],
  ],
  [
    "a Makefile",
    { Makefile: ".PHONY: test\r\ntest := 1\r\ndeps:\r\n\ttests: no\r\nlint check: deps\r\n" },
    ["make deps"],
    ["make check"],
  ],
  ["nothing", {}, [], []],
])("drafts a policy for %s, which is valid with its offers taken up too", async (_, files, setup, tests) => {
  const { dir, file } = project(files);
  expect(await init(dir, {})).toBe(0);
  const text = readFileSync(file, "utf8");
  expect(parsePolicy(text).policy).toEqual({ ...parsePolicy("").policy, setup, tests });
  const takenUp = text.replace(/# (?= *- "|[a-z]\w+:)/g, "");
  expect(parsePolicy(takenUp)).toMatchObject({ ok: true, policy: { shadow: true } });
});

it("leaves a policy that is there, even a link that leads nowhere", async () => {
  const own = project({ ".checkweigh.yml": "shadow: true\n", "go.mod": "" });
  expect([await init(own.dir, {}), readFileSync(own.file, "utf8")]).toEqual([1, "shadow: true\n"]);
  const linked = project({});
  symlinkSync("elsewhere", linked.file);
  expect([await init(linked.dir, {}), existsSync(linked.file)]).toEqual([1, false]);
});

it("writes at the root of the clone from a folder inside it", async () => {
  const { dir, file } = project({ ".git/HEAD": "", "go.mod": "", "src/a.go": "" });
  vi.spyOn(process, "cwd").mockReturnValue(join(dir, "src"));
  await init(undefined, { json: true });
  expect(JSON.parse(process.stdout.write.mock.calls[0][0])).toMatchObject({ file, tests: ["go test ./..."] });
});

it.each([
  ["package.json", '{\n  "scripts": {,}\n}'],
  ["pyproject.toml", "[project]\nname = \n"],
])("names the line at fault in %s, and writes nothing", async (name, content) => {
  const { dir, file } = project({ [name]: content });
  await expect(init(dir, {})).rejects.toThrow(`${name}, line 2`);
  expect(existsSync(file)).toBe(false);
});
