import { codeIn, editApart } from "./code-spans";
import { sameName } from "./names";

/** A repository, as its forge's pages name it. */
export interface Home {
  repo: string;
  /** Of any of its pages. */
  url: string;
}

// Every repetition is bounded, since anyone can write these texts.
const NUMBER = String.raw`([1-9]\d{0,8})(?![\w-])`;
const REPO = String.raw`[\w.-]{1,100}/[\w.-]{1,100}`;
const LINK = new RegExp(
  String.raw`https?://([^\s/]{1,260})/(${REPO})/(?:issues|pulls?)/${NUMBER}|(?<![\w&/.=?-])(?:(${REPO})?#|GH-)${NUMBER}`,
  "gi",
);
/** The words of a link are not where it leads. */
const LINK_WORDS = /\[[^[\]]{0,300}\](?=\()|(?<=<a\s[^<>]{0,2000}>)[^<]{1,300}/gi;
const IMAGE = new RegExp(
  [
    String.raw`!\[[^[\]]{0,1000}\]\(\s{0,9}<?(https?://[^\s<>()]{1,2000})`,
    String.raw`<img\s(?:(?:[^<>"']|"[^"]{0,300}"|'[^']{0,300}'){0,1000}?\s)?src=["']?(https?://[^\s"'<>]{1,2000})`,
    // An upload is one wherever it stands: in a reference's definition, in a link, or bare. Gitea's editor writes one
    // without the server's address.
    String.raw`(https?://[^\s/]{1,260}/user-attachments/[\w./%-]{0,500}\w|(?<=\]\(|\ssrc=")/?attachments/[\da-f-]{36})`,
  ].join("|"),
  "gi",
);

/** The numbers of the repository's own issues and pull requests that a Markdown text refers to, in order. */
export function linksIn(text: string, home: Home): number[] {
  if (!/#\d|GH-\d|\/(?:issues|pulls?)\/\d/i.test(text)) return [];
  const homeHost = /^https?:\/\/([^/]+)/.exec(home.url)?.[1] ?? "";
  return [...proseOf(text).replace(LINK_WORDS, " ").matchAll(LINK)].flatMap(
    ([, host = homeHost, inUrl, urlNumber, named, number]) =>
      sameName(host, homeHost) && sameName(inUrl ?? named ?? home.repo, home.repo)
        ? [Number(urlNumber ?? number)]
        : [],
  );
}

/** The addresses of the images that a Markdown text shows, and of its other uploads, in order. */
export function imagesIn(text: string): string[] {
  if (!/!\[|<img|user-attachments/i.test(text)) return [];
  return [...proseOf(text).matchAll(IMAGE)].map(([, markdown, html, upload]) =>
    (markdown ?? html ?? upload ?? "").replaceAll("&amp;", "&"),
  );
}

/** Without code, and without HTML comments, where templates keep their examples. */
function proseOf(text: string): string {
  const prose = editApart(text, codeIn(text), { prose: (part) => part, code: () => " " });
  return prose.replace(/<!--[^]*?(?:-->|$)/g, " ");
}
