/** Dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
}

/** `input` leaves out the tokens that were read from or written to the cache. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

// List prices by family. The first match wins.
const PRICES: [RegExp, Price][] = [
  [/haiku/, { input: 1, output: 5 }],
  [/sonnet/, { input: 3, output: 15 }],
  [/opus/, { input: 5, output: 25 }],
  [/gemini-.*flash/, { input: 0.5, output: 3 }],
  [/gemini-2\.5-pro/, { input: 1.25, output: 10 }],
  [/gemini-3(\.1)?-pro/, { input: 2, output: 12 }],
  [/(^|\/)gpt-.*-pro/, { input: 30, output: 180 }],
  [/(^|\/)gpt-.*-(mini|nano)/, { input: 0.75, output: 4.5 }],
  [/(^|\/)gpt-5(\.1)?(-|$)/, { input: 1.25, output: 10 }],
  [/(^|\/)gpt-5\.[23](-|$)/, { input: 1.75, output: 14 }],
  [/(^|\/)gpt-5\.4(-|$)/, { input: 2.5, output: 15 }],
];
/** On the high side, so that an unknown model does not slip under a budget. */
const OTHERWISE: Price = { input: 5, output: 30 };

export function priceOf(model: string): Price {
  return PRICES.find(([family]) => family.test(model))?.[1] ?? OTHERWISE;
}

export function costOf({ input, output, cacheRead, cacheWrite }: Tokens, price: Price): number {
  return ((input + cacheRead * 0.1 + cacheWrite * 1.25) * price.input + output * price.output) / 1e6;
}

export function countOf({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}
