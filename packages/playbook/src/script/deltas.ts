/** Splits text between characters, so that a client must join deltas as it does for a real model. */
export function deltas(text: string): string[] {
  return text.match(/.{1,24}/gsu) ?? [];
}
