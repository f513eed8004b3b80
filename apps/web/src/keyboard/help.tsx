import type { ReactNode } from "react";
import type { NavEntry } from "@/shell/places";
import { FormDialog } from "@/ui/dialog";
import { Key } from "./key";

const ANYWHERE = [
  { name: "Command palette", keys: "Ctrl K" },
  { name: "Search this screen", keys: "/" },
  { name: "Next row", keys: "J" },
  { name: "Previous row", keys: "K" },
  { name: "Select an approval", keys: "X" },
  { name: "File an issue", keys: "C" },
  { name: "This list", keys: "?" },
];

export function Help({ places, onClose }: { places: NavEntry[]; onClose(): void }): ReactNode {
  const going = places.map(({ name, key }) => ({ name: `Go to ${name}`, keys: `G ${key.toUpperCase()}` }));
  return (
    <FormDialog title="Keyboard shortcuts" onClose={onClose}>
      <div className="grid items-start gap-x-8 gap-y-2 text-[13px] sm:grid-cols-2">
        {[ANYWHERE, going].map((shortcuts, index) => (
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
