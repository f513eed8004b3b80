import { statSync } from "node:fs";
import { SOCKET_INSIDE } from "../network/bridge";
import { rebuiltFolder, type Mount } from "./rebuilt-folder";
import { outermostFirst, realPaths, type Confined, type Rules } from "./rules";

const PRIVATE_TMP = "/tmp/.checkweigh-tmp";
/** All of /run is hidden, for its sockets, except what NixOS's programs need. */
const KEPT_FOR_PROGRAMS = ["/run/current-system"];
/** A sealed program goes without these, since a lookup would carry a name out. */
const KEPT_FOR_LOOKUPS = ["/run/systemd/resolve", "/run/resolvconf", "/run/nscd"];

// No --new-session: the launcher has already left the terminal, and the sandbox stays in the watchdog's group.
const ISOLATION = [
  ["--die-with-parent", "--unshare-user-try", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"],
  ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
  // Root owns these, and could write them without any capability.
  ["--ro-bind", "/proc/sys", "/proc/sys", "--ro-bind-try", "/proc/sysrq-trigger", "/proc/sysrq-trigger"],
].flat();

export function bubblewrap(program: string, rules: Rules): Confined {
  const hidden = realPaths([...rules.hidden, "/run"]);
  const hiddenFolders = hidden.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  const homes = realPaths([rules.home]).filter(
    (path) => !["/", "/tmp"].includes(path) && !hidden.some((folder) => `${path}/`.startsWith(`${folder}/`)),
  );
  const leftOut = new Set([...hidden, ...rules.hidden, PRIVATE_TMP, SOCKET_INSIDE]);
  const mentions = [rules.mentions, rules.cwd, ...rules.readable, ...rules.writable].join("\n");
  const bind = (flag: string) => (path: string) => ({ path, args: [flag, path, path] });
  const resolver = realPaths(["/etc/resolv.conf"]).filter((path) => path.startsWith("/run/"));
  const forLookups = rules.proxy ? [] : [...KEPT_FOR_LOOKUPS, ...resolver];

  const mounts: Mount[] = [
    ...realPaths(["/tmp", ...homes]).flatMap((folder) => rebuiltFolder(folder, leftOut, mentions)),
    ...hidden.map((path) => ({
      path,
      args: hiddenFolders.includes(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path],
    })),
    ...[...KEPT_FOR_PROGRAMS, ...forLookups].map(bind("--ro-bind-try")),
    ...realPaths(rules.readable).map(bind("--ro-bind")),
    ...realPaths(rules.writable).map(bind("--bind")),
    { path: PRIVATE_TMP, args: ["--bind", rules.tmp, PRIVATE_TMP] },
    ...(rules.proxy ? [{ path: SOCKET_INSIDE, args: ["--ro-bind", rules.proxy, SOCKET_INSIDE] }] : []),
  ];
  const writable = realPaths(rules.writable);
  const sealed = [...hiddenFolders, ...homes].filter((path) => !writable.includes(path));
  return {
    wrapper: [
      program,
      ...ISOLATION,
      ...(rules.proxy ? ["--unshare-net"] : []),
      ...outermostFirst(mounts).flatMap(({ args }) => args),
      ...sealed.flatMap((path) => ["--remount-ro", path]),
      ...["--chdir", ...realPaths([rules.cwd]), "--"],
    ],
    tmp: PRIVATE_TMP,
  };
}
