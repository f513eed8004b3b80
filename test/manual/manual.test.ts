import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parsePolicy } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { anchorsOf, manualPages, nodesOf, readmes, root } from "./pages";

const pages = [...readmes(), ...manualPages()];

function linksOf(page: string): { url: string; path: string; anchor?: string }[] {
  return nodesOf(page, "link", "image", "definition")
    .filter(({ url }) => !/^[a-z]+:/.test(url))
    .map(({ url }) => {
      const [file, anchor] = url.split("#");
      return { url, path: file ? join(dirname(page), decodeURI(file)) : page, anchor };
    });
}

/** All that the product could print is in these. */
function sourceFiles(): string[] {
  const folders = ["apps", "packages"].flatMap((parent) =>
    readdirSync(join(root, parent)).map((name) => `${parent}/${name}/src`),
  );
  return ["bin", ...folders]
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map(
        (name) => `${folder}/${name}`,
      ),
    )
    .filter((file) => /(?<!\.test)\.(js|tsx?)$/.test(file));
}

it("has no link to a file or a heading that is not there", () => {
  const anchors = new Map(pages.map((page) => [page, anchorsOf(page)]));
  const links = pages.flatMap((page) => linksOf(page).map((link) => ({ page, ...link })));
  const broken = links.filter(({ path, anchor }) =>
    anchor === undefined ? !existsSync(join(root, path)) : !anchors.get(path)?.includes(anchor),
  );
  expect(links).not.toEqual([]);
  expect(broken.map(({ page, url }) => `${page}: ${url}`)).toEqual([]);
});

it("lists every page in its index", () => {
  const listed = ["docs/README.md", ...linksOf("docs/README.md").map(({ path }) => path)];
  expect(manualPages().filter((page) => !listed.includes(page))).toEqual([]);
});

it("has only policy examples that the product accepts", () => {
  // An example of another program's file names that file after its language.
  const examples = pages.flatMap((page) =>
    nodesOf(page, "code")
      .filter(({ lang, meta }) => /^ya?ml$/.test(lang ?? "") && !meta)
      .map(({ value, position }) => ({ at: `${page}:${position?.start.line}`, read: parsePolicy(value) })),
  );
  expect(examples).not.toEqual([]);
  expect(examples.flatMap(({ at, read }) => (read.ok ? [] : [`${at}: ${read.error.message}`]))).toEqual([]);
});

it("names only files and folders of this repository that are there", () => {
  const path = /(?<![\w/.-])(?:apps|packages|bench|scripts|prisma|test)\/[\w./-]*\w(?![\w./-]*[*(])/g;
  const named = manualPages()
    .filter((page) => page !== "docs/tutorial.md") // Its paths are the reader's own.
    .flatMap((page) => nodesOf(page, "code", "inlineCode"))
    .flatMap(({ value }) => value.match(path) ?? []);
  // A test runner takes the start of a file's name, and `N` stands for a number.
  const isThere = (one: string) =>
    ["", ".test.ts", ".spec.ts"].some((ending) => existsSync(join(root, one.replace(/-N$/, "-1") + ending)));
  expect(named).not.toEqual([]);
  expect(named.filter((one) => !isThere(one))).toEqual([]);
});

it("quotes in Troubleshooting only words that the product's source has", () => {
  const source = sourceFiles()
    .map((file) => readFileSync(join(root, file), "utf8"))
    .join("\n");
  const messages = readFileSync(join(root, "docs/troubleshooting.md"), "utf8")
    .split("\n")
    .flatMap((line) => line.split("|")[1]?.match(/(?<=(?:^| )`)[^`]+(?=`)/g) ?? []);
  const fixedParts = messages.flatMap((message) => message.split("…").map((part) => part.trim()));
  expect(messages).not.toEqual([]);
  expect(fixedParts.filter((part) => !source.includes(part))).toEqual([]);
});
