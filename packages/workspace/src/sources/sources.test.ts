import { expect, it } from "vitest";
import { Forge } from "./sources";

const OWN = { url: "https://forge.example/acme/shop.git", authorization: "Basic shop" };
const LIB = { url: "https://forge.example/acme/lib.git", authorization: "Basic lib" };
const forge = new Forge(OWN, { "Acme/Lib": async () => LIB });
const anonymous = (url: string) => ({ url, authorization: "" });

it.each([
  ["./", OWN],
  ["../lib", LIB],
  ["../../acme/LIB.git/", LIB],
  ["git@forge.example:acme/lib.git", LIB],
  ["ssh://git@Forge.example:22/acme/lib", LIB],
  ["http://someone@forge.example/acme/lib", LIB],
  ["../secret.git", anonymous("https://forge.example/acme/secret.git")],
  ["git@forge.example:acme/lib/../secret", anonymous("https://forge.example/acme/secret")],
  ["https://forge.example/acme/lib.git/more", anonymous("https://forge.example/acme/lib.git/more")],
  ["https://forge.example:8443/acme/lib", anonymous("https://forge.example:8443/acme/lib")],
  ["https://forge.example@other.example/acme/lib", anonymous("https://forge.example@other.example/acme/lib")],
  ["git@other.example:acme/lib.git", "unsupported"],
  ["ext::sh -c true", "unsupported"],
  ["/srv/lib", "local"],
  ["/srv/a:b", "local"],
  ["file:///srv/lib", "local"],
  ["--upload-pack=true", "local"],
])("knows where %s leads, and with what credential", async (written, expected) => {
  const address = forge.resolve(written, OWN);
  expect(address.kind === "url" ? await forge.reach(address.url) : address.kind).toEqual(expected);
});
