import { stripVTControlCharacters } from "node:util";
import { failingPart, type TranscriptEntry } from "@checkweigh/domain";
import { Mask, wellFormed } from "@checkweigh/engine";

const LONGEST_ENTRY = 16_000;
const MOST_ENTRIES = 10_000;
const MOST_CHARACTERS = 4_000_000;
const TAIL = 8000;
const HEAD = 1024 * 1024;

/** All that a program says passes through here, to be masked and bounded. */
export class Transcript {
  readonly mask = new Mask();
  readonly #onEntry: (entry: TranscriptEntry) => void;
  #entries = 0;
  #characters = 0;
  #cut = false;
  #tail = "";
  #head = "";
  #length = 0;

  constructor(onEntry: (entry: TranscriptEntry) => void, secrets: string[]) {
    this.#onEntry = onEntry;
    this.mask.add(secrets);
  }

  /** The end of what was given to `output`, even past the transcript's limit. */
  get tail(): string {
    return wellFormed(this.#tail.trim());
  }

  /** As long as `tail`, but with the first errors of the first megabyte as well as the end. */
  get failingPart(): string {
    const unseen = this.#length - this.#head.length;
    const whole =
      unseen > 0 ? `${this.#head}${unseen > TAIL ? "\n…\n" : ""}${this.#tail.slice(-unseen)}` : this.#head;
    return this.#length <= TAIL ? this.tail : wellFormed(failingPart(whole, TAIL));
  }

  output(lines: string[], label?: string): void {
    const text = this.#clean(lines.join("\n"));
    this.#tail = `${this.#tail}\n${text}`.slice(-TAIL);
    this.#length += text.length + 1;
    if (this.#head.length < HEAD) this.#head = `${this.#head}\n${text}`.slice(0, HEAD);
    // A burst of lines becomes several entries; one huge line keeps only its end.
    let batch = "";
    for (const line of this.#cut ? [] : text.split("\n")) {
      if (batch.length + line.length >= LONGEST_ENTRY) {
        this.#emit("output", batch.slice(0, -1), label);
        batch = "";
      }
      batch += `${line.slice(-LONGEST_ENTRY)}\n`;
    }
    this.#emit("output", batch.slice(0, -1), label);
  }

  add(kind: TranscriptEntry["kind"], text: string, label?: string): void {
    this.#emit(kind, this.excerpt(text), label);
  }

  /** Masked, and cut in the middle if it is long. */
  excerpt(text: string): string {
    const clean = this.#clean(text);
    if (clean.length <= LONGEST_ENTRY) return clean;
    const gap = `\n… ${clean.length - LONGEST_ENTRY} characters left out …\n`;
    return wellFormed(clean.slice(0, LONGEST_ENTRY / 2) + gap + clean.slice(-LONGEST_ENTRY / 2));
  }

  #clean(text: string): string {
    return this.mask.text(stripVTControlCharacters(text));
  }

  #emit(kind: TranscriptEntry["kind"], text: string, label?: string): void {
    if (this.#cut || text.trim() === "") return;
    const at = new Date().toISOString();
    this.#characters += text.length;
    this.#cut = ++this.#entries > MOST_ENTRIES || this.#characters > MOST_CHARACTERS;
    this.#onEntry(
      this.#cut
        ? { at, kind: "notice", text: "The transcript has reached its size limit. The program goes on." }
        : {
            at,
            kind,
            text: wellFormed(text),
            ...(label && { label: wellFormed(this.#clean(label).slice(0, 200)) }),
          },
    );
  }
}
