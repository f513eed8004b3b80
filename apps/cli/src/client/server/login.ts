import { readSavedLogin } from "../../saved-login";
import { UsageError } from "../../usage-error";

export interface Login {
  /** With no slash at its end. */
  url: string;
  token: string;
}

export function findLogin(): Login {
  const givenUrl = process.env.CHECKWEIGH_URL?.trim();
  const givenToken = process.env.CHECKWEIGH_TOKEN?.trim();
  const saved = givenUrl && givenToken ? undefined : readSavedLogin();
  const address = givenUrl || saved?.url;
  if (!address) {
    throw new UsageError(
      "No Checkweigh runs here. Run `checkweigh start` or `checkweigh demo`, or set CHECKWEIGH_URL and CHECKWEIGH_TOKEN.",
    );
  }
  const url = baseOf(address);
  // A saved token goes only to the server that issued it.
  const token = givenToken || (saved && baseOf(saved.url) === url ? saved.token : undefined);
  if (!token) throw new UsageError(`Set CHECKWEIGH_TOKEN to an API token of ${url}.`);
  if (!/^[!-~]+$/.test(token))
    throw new UsageError("CHECKWEIGH_TOKEN holds a space or a character that no token has. Copy it again.");
  return { url, token };
}

function baseOf(address: string): string {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new UsageError(
      `CHECKWEIGH_URL is "${address}". Set it to the dashboard's address, such as http://127.0.0.1:4680.`,
    );
  }
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/(\/api\/v1)?\/*$/, "");
}
