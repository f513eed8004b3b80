"use client";
import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "./button";
import { toast } from "./toasts";

export function CopyButton({ text }: { text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      toast("refused", "The browser did not allow it. Select the text and copy it yourself.");
    }
  }
  return (
    <Button onClick={() => void copy()}>
      {isCopied ? <Check className="size-3.5" /> : <Copy className="size-3.5" />}
      {isCopied ? "Copied" : "Copy"}
    </Button>
  );
}
