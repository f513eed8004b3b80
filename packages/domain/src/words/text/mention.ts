import { sameName } from "./names";

/** Quoted lines, and code, which a forge does not take for a mention. */
const NOT_SAID = /^ {0,3}>.*$|^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|(?![^]))|`[^`\n]*`/gm;

/** How a text mentions this bot, such as `@checkweigh`. Undefined if it does not, or if the login is a person's. */
export function mentionOf(login: string, text: string): string | undefined {
  if (!login.endsWith("[bot]") || !text.includes("@")) return undefined;
  const mentions = text.replace(NOT_SAID, " ").match(/(?<![\w/])@[\w/-]+(?:\[bot\])?/g);
  return mentions?.find((mention) => sameBot(mention.slice(1), login));
}

/** People write a bot's login with or without `[bot]`. */
export function sameBot(a: string, b: string): boolean {
  const bare = (login: string): string => login.replace(/\[bot\]$/i, "");
  return sameName(bare(a), bare(b));
}

export function isListedBot(bots: string[], { login, isBot }: { login: string; isBot: boolean }): boolean {
  return isBot && bots.some((bot) => sameBot(bot, login));
}
