import { existsSync } from "node:fs";
import { join } from "node:path";
import { readTextFile } from "../files/read-text";

/** The folder that a policy is drafted for. Names are relative to it. */
export class Project {
  constructor(private readonly dir: string) {}

  path(name: string): string {
    return join(this.dir, name);
  }

  /** Those of these names that are there. */
  having(...names: string[]): string[] {
    return names.filter((name) => existsSync(this.path(name)));
  }

  has(...names: string[]): boolean {
    return this.having(...names).length > 0;
  }

  read(name: string): Promise<string> {
    return readTextFile(this.path(name));
  }
}

/** What one language's files say.  */
export interface Finding {
  /** The files that it is drawn from. */
  sources: string[];
  setup: string[];
  tests: string[];
  /** Offered in comments, since they may fail on the default branch or rewrite files that no agent touched. */
  checks: string[];
  format: string[];
  /** Its name in `network.allow`. */
  registry: string | null;
  notes: string[];
}
