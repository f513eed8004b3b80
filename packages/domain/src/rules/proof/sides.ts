import { textOf, type FileChange, type FileEdit } from "./change";
import { isManifest, withPartOfBase, type ManifestPart } from "./manifest";

export function undoFile({ path, basePath }: FileChange, base: string): FileEdit[] {
  const removal: FileEdit[] = path === basePath ? [] : [{ kind: "delete", path }];
  return basePath === null ? removal : [...removal, { kind: "restore", path: basePath, commit: base }];
}

/** A package.json that is new, deleted, moved or not JSON cannot be taken apart, and counts as code. */
export function hasParts(file: FileChange): boolean {
  const text = textOf(file);
  return file.role === "manifest" && file.path === file.basePath && text !== null && isManifest(text);
}

function undoPart(file: FileChange, part: ManifestPart): FileEdit[] {
  const content = textOf(file);
  const text = content && withPartOfBase(content, part);
  return text ? [{ kind: "write", path: file.path, text }] : [];
}

const isOfTests = ({ role }: FileChange): boolean => role === "test" || role === "settings";

/** Turns the head into the base's code under the head's tests and test settings. */
export function toBaseCode(files: FileChange[], base: string): FileEdit[] {
  return files.flatMap((file) => {
    if (hasParts(file)) return undoPart(file, "code");
    return isOfTests(file) || file.content === "submodule" ? [] : undoFile(file, base);
  });
}

/** Turns the head into its own code under the base's tests and test settings. */
export function toBaseTests(files: FileChange[], base: string): FileEdit[] {
  return files.flatMap((file) => {
    if (hasParts(file)) return undoPart(file, "settings");
    return isOfTests(file) ? undoFile(file, base) : [];
  });
}

export function onlyAddsTests(files: FileChange[]): boolean {
  return files.every((file) =>
    hasParts(file)
      ? undoPart(file, "settings").length === 0
      : !isOfTests(file) || (file.role === "test" && file.basePath === null),
  );
}
