import { clsx } from "clsx";
import { ArrowUpRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const BASE =
  "inline-flex h-9 shrink-0 items-center justify-center gap-1.5 rounded-md px-3 text-[13px] font-medium whitespace-nowrap transition-colors disabled:opacity-50 sm:h-8";

const LOOKS = {
  primary: "bg-solid text-on-solid shadow-xs enabled:hover:bg-solid/90",
  plain: "border border-edge bg-card shadow-xs not-disabled:hover:bg-well",
  danger: "border border-edge bg-card text-bad shadow-xs enabled:hover:bg-bad/8",
  quiet: "text-soft not-disabled:hover:bg-well not-disabled:hover:text-ink",
};

export type Look = keyof typeof LOOKS;

export function buttonClass(look: Look): string {
  return clsx(BASE, LOOKS[look]);
}

export function Button({
  look = "plain",
  className,
  ...props
}: ComponentProps<"button"> & { look?: Look }): ReactNode {
  return <button type="button" className={clsx(buttonClass(look), className)} {...props} />;
}

export function OutLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <a
      href={href}
      target="_blank"
      rel="noreferrer"
      className="inline-flex items-center gap-0.5 whitespace-nowrap text-soft hover:text-ink hover:underline"
    >
      {children}
      <ArrowUpRight className="size-3.5" />
    </a>
  );
}
