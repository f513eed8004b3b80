import { FILES_PLACEHOLDER } from "../policy/proof-schema";
import { textOf, type FileChange } from "./change";
import { declaredTests } from "./declared-tests";

/** The changed files that hold tests. Fixtures and helpers are left out, unless nothing else can be told apart. */
function changedTestFiles(files: FileChange[]): string[] {
  const tests = files.filter(({ role, isDeleted }) => role === "test" && !isDeleted);
  const declaring = tests.filter((file) => declaredTests(textOf(file)?.head.bare ?? []).length > 0);
  return (declaring.length > 0 ? declaring : tests).map(({ path }) => path);
}

/** The names become the shell's arguments, so it reads none as code, and `./` keeps one from being an option. */
export function quickCommand(template: string | null, files: FileChange[]): string | null {
  const words = changedTestFiles(files).map((path) => `'./${path.replaceAll("'", String.raw`'\''`)}'`);
  if (template === null || words.length === 0) return null;
  return `set -- ${words.join(" ")}; ${template.split(FILES_PLACEHOLDER).join('"$@"')}`;
}
