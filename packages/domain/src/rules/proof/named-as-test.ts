import { isTestFile } from "../risk/grade-paths";
import { textOf, type FileChange } from "./change";
import { declaredTests } from "./declared-tests";

/** Whatever these hold is taken to be for the tests. */
const IN_TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__)\/|^(?:specs?|e2e)\//i;
const SOURCE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|c|cc|cpp|sh)$/i;
const IMPORT = /\b(?:import|from|require|require_relative|include|source|use)\b/;

/** Why a file that counts as a test, and so is never undone, may be part of the product. Null if nothing says so. */
export function doubtAboutTest(file: FileChange, all: FileChange[]): string | null {
  const text = textOf(file);
  if (file.role !== "test" || file.isDeleted || !text || !isTestFile(file.path)) return null;
  const [name = "", folder] = file.path
    .replace(/\.\w+$/, "")
    .split("/")
    .reverse();
  // Only the end of its path is sought, as each language writes the beginning in its own way.
  const ends = isTestFile(`${name}.x`) || !folder ? [`/${name}`] : [`${folder}/${name}`, `${folder}.${name}`];
  const importer = all.find(
    (other) =>
      other.role === "code" &&
      textOf(other)?.head.bare.some((line) => ends.some((end) => line.includes(end)) && IMPORT.test(line)),
  );
  if (importer) return `it is named like a test, but ${importer.path} imports it`;
  const testsNothing =
    declaredTests(text.head.bare).length === 0 &&
    !text.head.bare.some((line) => /assert|expect|should|check|test/i.test(line));
  return testsNothing && SOURCE.test(file.path) && !IN_TEST_FOLDER.test(file.path)
    ? "it is named like a test, but holds none"
    : null;
}
