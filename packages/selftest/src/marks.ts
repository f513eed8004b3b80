/** In the name of all that the cases make, so that a later run can tell it from a person's work. */
export const MARK = "checkweigh-selftest";

export const POLICY_FILE = ".checkweigh.yml";

export function titled(text: string): string {
  return `${MARK}: ${text}`;
}

/** The path of a file, or the name of a branch. */
export function filed(name: string): string {
  return `${MARK}/${name}`;
}

export function markedPolicy(text: string): string {
  return `# ${MARK}\n${text}\n`;
}

export function isMarkedPolicy(text: string | null): boolean {
  return text?.startsWith(`# ${MARK}\n`) ?? false;
}
