import type { Launch } from "@checkweigh/engine";
import { hostsOf, type Host } from "./launch/launcher";

/** What an agent would otherwise learn only by failing. Empty if nothing is out of the ordinary. */
export function describeSurroundings(host: Host, request: Launch): string {
  const hosts = hostsOf(host, request);
  const { memoryMb, processes, workspaceMb } = request.resources ?? {};
  const limits = [
    memoryMb && `${memoryMb} MB of memory`,
    processes && `${processes} processes`,
    workspaceMb && `${workspaceMb} MB of files`,
  ].filter(Boolean);
  const variables = Object.keys(request.env ?? {});
  const lines = [
    hosts &&
      `Its network is sealed. Through the proxy in HTTPS_PROXY you can reach ${hosts.join(", ") || "no host"}. If you need another, ask.`,
    ...(request.services ?? []).map(({ run }) => `This service has been started for you: ${run}`),
    variables.length > 0 && `The repository sets these variables: ${variables.join(", ")}`,
    limits.length > 0 && `The run is stopped if it passes ${limits.join(", or ")}.`,
  ].filter(Boolean);
  return lines.length > 0 ? `Your sandbox:\n${lines.map((line) => `- ${line}`).join("\n")}` : "";
}
