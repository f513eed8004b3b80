import { parsePolicy } from "@checkweigh/domain";
import { broken, ok, type Verdict } from "./finding";

/** `text` is null where the repository has no such file. */
export function judgePolicy(text: string | null): Verdict {
  if (text === null) return ok("No .checkweigh.yml, so the defaults apply.");
  const result = parsePolicy(text);
  return result.ok
    ? ok(".checkweigh.yml is valid.")
    : broken(
        `.checkweigh.yml:${result.error.line}: ${result.error.message} Check an edit with \`checkweigh config\`.`,
      );
}
