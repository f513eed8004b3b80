import { hashOf } from "../../words/hash";
import type { Instant } from "../../words/instant";
import { todoAsWritten } from "./edits";
import { applySplices } from "./insert";
import { checkboxesIn } from "./items";
import { outlineOf } from "./outline";
import { readTodos, type Todo } from "./parse";
import { applyBodyEdits } from "./splice";

// A text of ours can hold copies of the todos of a body that we may not edit. Its first line lists them as they were
// when copied, which tells a change to the original from a change to the copy.

const LIST = /^<!-- copied:([\w +]*)-->\s*/;

const nameOf = ({ text }: Pick<Todo, "text">): string => hashOf(todoAsWritten(text)).slice(0, 10);

/** Whether each was ticked, by its name. */
function copiedInto(text: string): Map<string, boolean> {
  const entries = LIST.exec(text)?.[1]?.match(/\S+/g) ?? [];
  return new Map(entries.map((entry) => [entry.replace("+", ""), entry.endsWith("+")]));
}

/** Brings the copies in line with what has been added to, removed from or ticked in `originals` since they were made. */
export function withCopies(text: string, originals: Todo[], at: Instant): string {
  const copied = copiedInto(text);
  const names = new Set(originals.map(nameOf));
  const bare = text.replace(LIST, "");
  const removals = checkboxesIn(outlineOf(bare), "Todo")
    .filter((copy) => copied.has(nameOf(copy)) && !names.has(nameOf(copy)))
    .map(({ mark }) => ({
      start: bare.lastIndexOf("\n", mark) + 1,
      end: bare.indexOf("\n", mark) + 1 || bare.length,
      text: "",
    }));
  const textsOf = (test: (todo: Todo, wasTicked: boolean | undefined) => boolean): string[] =>
    originals.filter((todo) => test(todo, copied.get(nameOf(todo)))).map((todo) => todo.text);
  const updated = applyBodyEdits(
    applySplices(bare, removals),
    [
      { kind: "addTodos", todos: textsOf((_, wasTicked) => wasTicked === undefined) },
      { kind: "tick", todos: textsOf(({ checked }, wasTicked) => checked && !wasTicked) },
      { kind: "untick", todos: textsOf(({ checked }, wasTicked) => !checked && wasTicked === true) },
    ],
    at,
  );
  // One that found no room is not listed, or it would pass for a copy that someone has deleted.
  const present = new Set([...readTodos(updated).map(nameOf), ...copied.keys()]);
  const list = originals
    .filter((todo) => present.has(nameOf(todo)))
    .map((todo) => `${nameOf(todo)}${todo.checked ? "+" : ""} `);
  return list.length > 0 ? `<!-- copied: ${list.join("")}-->\n\n${updated}` : updated;
}

/** The todos of a text from `withCopies`, each copy in its original's words, and then the originals that have no copy. */
export function todosWithCopies(text: string, originals: Todo[]): Todo[] {
  const copied = copiedInto(text);
  const byName = new Map(originals.map((todo) => [nameOf(todo), todo]));
  return [
    ...readTodos(text).map((todo) => ({ ...(byName.get(nameOf(todo)) ?? todo), checked: todo.checked })),
    ...originals.filter((todo) => !copied.has(nameOf(todo))),
  ];
}
