const PAUSE_MS = 1000;

type Stroke = Pick<KeyboardEvent, "key" | "timeStamp">;

/**
 * Tells typing from shortcuts. Someone whose field has gone, or never had the focus, types on for a while, so after a
 * character that was no shortcut, all characters are text until they pause or press a key such as Escape.
 */
export function createTyping(): {
  isText(stroke: Stroke): boolean;
  noteText(stroke: Stroke): void;
  end(): void;
} {
  let endsAt = 0;
  return {
    isText({ key, timeStamp }) {
      if (key === "Escape" || key === "Enter" || key === "Tab") endsAt = 0;
      return timeStamp < endsAt;
    },
    noteText({ key, timeStamp }) {
      // A space by itself scrolls the page or presses a button.
      if (key.length === 1 && (key !== " " || timeStamp < endsAt)) endsAt = timeStamp + PAUSE_MS;
    },
    end: () => void (endsAt = 0),
  };
}
