import { readTextFile } from "../../files/read-text";
import { UsageError } from "../../usage-error";
import { chosenRepo, type Context } from "./context";

export async function setSecret({ server, args, options, show }: Context): Promise<void> {
  const name = nameIn(args);
  const repo = await chosenRepo(server, options.repo);
  // A typed value would stay on the screen.
  const value = process.stdin.isTTY ? "" : (await readTextFile("-", 64 * 1024)).replace(/\r?\n$/, "");
  if (!value) throw new UsageError(`Pipe the value in: printenv ${name} | checkweigh secret set ${name}`);
  show(await server.call("PUT", `/repos/${repo}/secrets/${name}`, { body: { value } }), () => [
    `Set ${name} for ${repo}.`,
  ]);
}

export async function removeSecret({ server, args, options, show }: Context): Promise<void> {
  const name = nameIn(args);
  const repo = await chosenRepo(server, options.repo);
  show(await server.call("DELETE", `/repos/${repo}/secrets/${name}`), () => [
    `Removed ${name} from ${repo}.`,
  ]);
}

export async function listSecrets({ server, options, show }: Context): Promise<void> {
  const repo = await chosenRepo(server, options.repo);
  const reply = await server.call<{ names: string[] }>("GET", `/repos/${repo}/secrets`);
  show(reply, () => (reply.names.length > 0 ? reply.names : [`${repo} has no secrets.`]));
}

/** The message leaves the argument out, since it may be NAME=value. */
function nameIn([name = ""]: string[]): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw new UsageError(
    "A secret's name has only letters, digits and _, with no digit first. Its value comes on standard input.",
  );
}
