import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Whether there is such a program, at that path or on PATH. It is only looked at. */
export function isInstalled(program: string, path = process.env.PATH ?? ""): boolean {
  if (program.includes("/")) return isProgram(program);
  return path
    .split(delimiter)
    .some((folder) => folder && isProgram(join(/* turbopackIgnore: true */ folder, program)));
}

function isProgram(file: string): boolean {
  try {
    accessSync(/* turbopackIgnore: true */ file, constants.X_OK);
    return statSync(/* turbopackIgnore: true */ file).isFile();
  } catch {
    return false;
  }
}
