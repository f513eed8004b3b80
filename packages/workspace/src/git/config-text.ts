/** Keys such as `remote.origin.url` and their values, in the format of git's configuration files. */
export function configText(entries: [key: string, value: string][]): string {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  return entries
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/s.exec(key) ?? [];
      return `[${section}${subsection ? ` ${quoted(subsection)}` : ""}]\n  ${name} = ${quoted(value)}\n`;
    })
    .join("");
}
