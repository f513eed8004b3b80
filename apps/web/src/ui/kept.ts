const PREFIX = "checkweigh:";
const KEPT_MS = 30 * 86_400_000;

type Shelf = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/**
 * Texts that outlast a reload. `storage` may throw, as a browser's does when it is full or switched off: a text then
 * lasts as long as the page. Each is stored after the time of its writing, so that forgotten ones can be cleared.
 */
export function createKept(storage: () => Shelf): {
  read(key: string): string;
  write(key: string, text: string): void;
  clearOld(): void;
} {
  const unsaved = new Map<string, string>();
  return {
    read(key) {
      try {
        return unsaved.get(key) ?? (storage().getItem(PREFIX + key) ?? "").replace(/^\d+ /, "");
      } catch {
        return "";
      }
    },
    write(key, text) {
      try {
        if (text) storage().setItem(PREFIX + key, `${Date.now()} ${text}`);
        else storage().removeItem(PREFIX + key);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
    clearOld() {
      try {
        for (const [name, stored] of Object.entries(storage()))
          if (name.startsWith(PREFIX) && Number.parseInt(String(stored)) < Date.now() - KEPT_MS)
            storage().removeItem(name);
      } catch {
        // With no storage there is nothing to clear.
      }
    },
  };
}
