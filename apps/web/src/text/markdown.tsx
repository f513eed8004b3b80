import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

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

/** A relative link would lead into the dashboard, where the author has no business. */
const webOnly = (url: string): string => (/^https?:\/\//i.test(url) ? url : "");

/** For text from issues and agents. HTML stays text, and an image becomes a link, so nothing is fetched. */
export function Markdown({ children }: { children: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components} urlTransform={webOnly}>
        {children}
      </ReactMarkdown>
    </div>
  );
}

const INLINE = ["strong", "em", "del", "code"];

/** For a summary in a row, which may itself be a link. Blocks and links are reduced to their words. */
export function InlineMarkdown({ children }: { children: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} allowedElements={INLINE} unwrapDisallowed>
      {children}
    </ReactMarkdown>
  );
}
