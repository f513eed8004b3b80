import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { InputError } from "../files/read-text";
import type { Finding, Project } from "./project";

const Lists = z.record(z.string(), z.array(z.unknown())).catch({});
const Pyproject = z.object({
  project: z.object({ "optional-dependencies": Lists }).optional().catch(undefined),
  "dependency-groups": Lists,
  tool: z.record(z.string(), z.unknown()).catch({}),
});
type Pyproject = z.infer<typeof Pyproject>;

const REQUIREMENTS = ["", "-dev", "_dev", "-test", "_test"]
  .map((suffix) => `requirements${suffix}.txt`)
  .concat("dev-requirements.txt", "test-requirements.txt", "requirements/dev.txt", "requirements/test.txt");
const MANIFESTS = ["pyproject.toml", "setup.py", "Pipfile", ...REQUIREMENTS];
const PYTEST = /^[^#\r\n]*\bpytest\b/im;

interface Tool {
  locks: string[];
  setup: string[];
  /** Put before a program of the environment. */
  run: string;
}

export async function findPython(project: Project): Promise<Finding | null> {
  const sources = project.having(...MANIFESTS);
  if (sources.length === 0) return null;
  const pyproject = await readPyproject(project);
  const texts = await Promise.all(
    [...sources, ...project.having("setup.cfg", "tox.ini")].map((name) => project.read(name)),
  );
  const usesPytest =
    texts.some((text) => PYTEST.test(text)) || project.has("pytest.ini", "conftest.py", "tests/conftest.py");
  const { locks, setup, run } = toolOf(project, pyproject, usesPytest);
  const unittest = project
    .having("tests", "test")
    .map((dir) => `${run}python -m unittest discover -s ${dir}`);
  const hasRuff = "ruff" in pyproject.tool || project.has("ruff.toml", ".ruff.toml");
  return {
    sources: [...sources, ...project.having(...locks)],
    setup,
    tests: usesPytest ? [`${run}python -m pytest`] : unittest.slice(0, 1),
    checks: [
      ...(hasRuff ? [`${run}ruff check .`] : []),
      ...("mypy" in pyproject.tool ? [`${run}mypy .`] : []),
    ],
    format: "black" in pyproject.tool ? [`${run}black .`] : hasRuff ? [`${run}ruff format .`] : [],
    registry: "pypi",
    notes: [],
  };
}

function toolOf(project: Project, pyproject: Pyproject, usesPytest: boolean): Tool {
  const extra = listWithPytest(pyproject.project?.["optional-dependencies"] ?? {});
  const group = listWithPytest(pyproject["dependency-groups"]);
  const flag = (name: string, value: string | undefined): string => (value ? ` --${name} ${value}` : "");
  const managed = (name: string, lock: string, install: string): Tool => ({
    locks: [lock],
    setup: [`${name} ${install}`],
    run: `${name} run `,
  });
  if (project.has("uv.lock"))
    return managed("uv", "uv.lock", `sync --locked${flag("group", group) || flag("extra", extra)}`);
  if (project.has("poetry.lock") || "poetry" in pyproject.tool)
    return managed("poetry", "poetry.lock", `install --no-interaction${flag("extras", extra)}`);
  if (project.has("pdm.lock")) return managed("pdm", "pdm.lock", `sync${flag("group", extra)}`);
  if (project.has("Pipfile"))
    return managed("pipenv", "Pipfile.lock", project.has("Pipfile.lock") ? "sync --dev" : "install --dev");

  const wanted = [
    ...project.having(...REQUIREMENTS).map((name) => `-r ${name}`),
    ...(pyproject.project || project.has("setup.py") ? [extra ? `-e '.[${extra}]'` : "-e ."] : []),
    ...(usesPytest && !extra ? ["pytest"] : []),
  ];
  return {
    locks: [],
    setup: [
      // Whatever git does not ignore would be taken for the agent's change.
      "python3 -m venv .venv && echo '*' > .venv/.gitignore",
      ...(wanted.length > 0 ? [`.venv/bin/pip install ${wanted.join(" ")}`] : []),
    ],
    run: ".venv/bin/",
  };
}

/** The name goes into a shell command, so only a valid one is taken. */
function listWithPytest(lists: Record<string, unknown[]>): string | undefined {
  return Object.keys(lists).find(
    (name) =>
      /^[a-z\d][\w.-]*$/i.test(name) &&
      lists[name]?.some((one) => typeof one === "string" && PYTEST.test(one)),
  );
}

async function readPyproject(project: Project): Promise<Pyproject> {
  const name = "pyproject.toml";
  try {
    return Pyproject.parse(parse(project.has(name) ? await project.read(name) : ""));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(project.path(name), error.line, `${error.message.split("\n")[0]}.`);
  }
}
