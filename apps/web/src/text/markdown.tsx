import { assertTractable, withoutBidi } from "@checkweigh/domain";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkGfm from "remark-gfm";
import { isWebAddress, showHidden } from "./show-hidden";

function Outward({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer nofollow">
      {children}
    </a>
  );
}

const components: Components = {
  ...{ h1: "h4", h2: "h4", h3: "h4", h5: "h4", h6: "h4" },
  a: Outward,
  img: ({ src, alt }) => (
    <Outward href={typeof src === "string" ? src : undefined}>[image{alt && `: ${alt}`}]</Outward>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

const webOnly = (url: string): string => (isWebAddress(url) ? url : "");

/** Text that is too complex to parse is shown as it is, so that it cannot stall or break the page. */
function drawn(source: string, options: Options): ReactNode {
  const text = withoutBidi(source);
  try {
    assertTractable(text);
    return ReactMarkdown({ ...options, remarkPlugins: [remarkGfm, showHidden], children: text });
  } catch {
    return <span className="whitespace-pre-wrap">{text}</span>;
  }
}

/** For text from issues and agents. HTML stays text, and an image becomes a link, so nothing is fetched. */
export function Markdown({ children }: { children: string }): ReactNode {
  return <div className="markdown">{drawn(children, { components, urlTransform: webOnly })}</div>;
}

const INLINE = ["strong", "em", "del", "code"];

/** For a summary in a row, which may itself be a link. Blocks and links are reduced to their words. */
export function InlineMarkdown({ children }: { children: string }): ReactNode {
  return drawn(children, { allowedElements: INLINE, unwrapDisallowed: true });
}
