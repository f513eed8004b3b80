import { outermostFirst, realPaths, type Confined, type Rules } from "./rules";

// Claude Code notes its shell's folder in a `claude-*-cwd` file, wherever it is told to keep the others.
// com.apple.SecurityServer stays within reach, since TLS needs it. The Keychain's files are hidden.
const BASE = `(version 1)
(allow default)
(deny file-write*)
(allow file-write* (literal "/dev/null" "/dev/zero" "/dev/tty" "/dev/ptmx" "/dev/dtracehelper"))
(allow file-write* (regex #"^/dev/(fd/|ttys)[0-9]+$"))
(allow file-write* (regex #"^/private/(tmp|var/folders/[^/]+/[^/]+/T)/claude-[^/]+-cwd$"))
(deny signal process-info*)
(allow signal process-info* (target same-sandbox))
(deny appleevent-send lsopen job-creation)
(deny mach-lookup (global-name "com.apple.securityd.xpc"))
(deny network-outbound (remote unix-socket))
(allow network-outbound (literal "/private/var/run/mDNSResponder"))`;

export function seatbelt(program: string, rules: Rules): Confined {
  const each = (paths: string[], rule: string) => realPaths(paths).map((path) => ({ path, rule }));
  // The last rule that matches wins. Metadata stays readable, or no path through a hidden folder would resolve.
  const lines = outermostFirst([
    ...each(rules.hidden, "deny file-read-data file-read-xattr file-write*"),
    ...each(rules.readable, "allow file-read-data file-read-xattr"),
    ...each(
      [...rules.writable, rules.tmp],
      "allow file-read-data file-read-xattr file-write* network-outbound",
    ),
  ]).map(({ path, rule }) => `(${rule} (subpath ${JSON.stringify(path)}))`);
  return { wrapper: [program, "-p", [BASE, ...lines].join("\n")], tmp: rules.tmp };
}
