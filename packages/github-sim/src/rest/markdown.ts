import { z } from "zod";
import { signedAddress } from "../attachments/uploads";
import { textReply } from "../http/exchange";
import type { Call, Routes } from "./route";

const Rendering = z.object({ text: z.string(), mode: z.string().optional(), context: z.string().optional() });

export const markdownRoutes: Routes<Call> = {
  // Only images are rendered. An upload's address is signed only in the context of a repository.
  "POST /markdown": ({ scope, body }) => {
    const { text, mode, context } = body(Rendering);
    const images = [...text.matchAll(/!\[[^\]]*\]\(([^\s)"<>]+)\)/g)].map(([, address = ""]) => {
      const source = mode === "gfm" && context ? signedAddress(scope, address) : address;
      return `<img src="${source.replaceAll("&", "&amp;")}" alt="">`;
    });
    return textReply(`<p>${images.join("")}</p>`, "text/html;charset=utf-8");
  },
};
