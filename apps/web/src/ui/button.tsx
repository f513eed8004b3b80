import { clsx } from "clsx";
import { ArrowUpRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const BASE =
  "inline-flex h-9 shrink-0 items-center justify-center gap-1.5 rounded-md px-3 text-[13px] font-medium whitespace-nowrap transition-colors aria-disabled:opacity-50 sm:h-8";

const LOOKS = {
  primary: "bg-solid text-on-solid shadow-xs not-aria-disabled:hover:bg-solid/90",
  plain: "border border-edge bg-card shadow-xs not-aria-disabled:hover:bg-well",
  danger: "border border-edge bg-card text-bad shadow-xs not-aria-disabled:hover:bg-bad/8",
  quiet: "text-soft not-aria-disabled:hover:bg-well not-aria-disabled:hover:text-ink",
};

export type Look = keyof typeof LOOKS;

export function buttonClass(look: Look): string {
  return clsx(BASE, LOOKS[look]);
}

interface Props extends ComponentProps<"button"> {
  look?: Look;
  /** Each of several quick clicks counts, as when turning pages. */
  repeats?: boolean;
}

/**
 * A double click, or Enter held down, presses it once: what follows the first press may land on whatever has taken the
 * button's place. While `disabled` it ignores presses and keeps the focus, which the attribute of that name would drop.
 */
export function Button({
  look = "plain",
  repeats,
  disabled,
  className,
  onClick,
  ...props
}: Props): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={disabled}
      className={clsx(buttonClass(look), className)}
      onKeyDown={(event) => !repeats && event.repeat && event.key === "Enter" && event.preventDefault()}
      onClick={(event) =>
        disabled || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event)
      }
      {...props}
    />
  );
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
