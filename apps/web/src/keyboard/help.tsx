import type { ReactNode } from "react";
import type { NavEntry } from "@/shell/places";
import { FormDialog } from "@/ui/dialog";
import { Key } from "./key";

const ANYWHERE = [
  { name: "Command palette", keys: "Ctrl K" },
  { name: "Search this screen", keys: "/" },
  { name: "Next row", keys: "J" },
  { name: "Previous row", keys: "K" },
  { name: "File an issue", keys: "C" },
  { name: "This list", keys: "?" },
];

const IN_THE_INBOX = [
  { name: "Approve, or give the leading answer", keys: "A Enter" },
  { name: "Write a rejection or an answer", keys: "R" },
  { name: "Send what you wrote", keys: "Ctrl Enter" },
  { name: "Open what replaced a stale entry", keys: "O" },
  { name: "Next file", keys: "N" },
  { name: "Previous file", keys: "P" },
  { name: "Select an approval", keys: "X" },
];

export function Help({ places, onClose }: { places: NavEntry[]; onClose(): void }): ReactNode {
  const going = places.map(({ name, key }) => ({ name: `Go to ${name}`, keys: `G ${key.toUpperCase()}` }));
  return (
    <FormDialog title="Keyboard shortcuts" onClose={onClose}>
      <div className="grid items-start gap-x-8 gap-y-2 text-[13px] sm:grid-cols-2">
        {[[...ANYWHERE, ...IN_THE_INBOX], going].map((shortcuts, index) => (
          <dl key={index} className="space-y-2">
            {shortcuts.map(({ name, keys }) => (
              <div key={name} className="flex justify-between gap-3">
                <dt>{name}</dt>
                <dd>
                  <Key>{keys}</Key>
                </dd>
              </div>
            ))}
          </dl>
        ))}
      </div>
    </FormDialog>
  );
}
