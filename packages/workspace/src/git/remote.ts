import type { Remote } from "@checkweigh/engine";

export function remoteConfig({ authorization }: Remote): Record<string, string> {
  return {
    ...(authorization && { "http.extraHeader": `Authorization: ${authorization}` }),
    // The header would follow a redirect to any host.
    "http.followRedirects": "false",
    "http.lowSpeedLimit": "1",
    "http.lowSpeedTime": "120",
  };
}

/** Git repeats what the server says, and a server may repeat the header. */
export function withoutCredential(text: string, { authorization }: Remote): string {
  const credential = authorization.split(" ").at(-1);
  return (credential ? text.replaceAll(credential, "***") : text).replace(/\s*\n\s*/g, " ");
}
