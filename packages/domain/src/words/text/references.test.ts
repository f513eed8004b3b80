import { expect, it } from "vitest";
import { imagesIn, linksIn } from "./references";

const home = { repo: "acme/shop", url: "https://github.com/acme/shop/issues/7" };

it.each([
  ["see #1, (#2) and GH-3.", [1, 2, 3]],
  ["Acme/Shop#4 but not other/shop#5 or x/acme/shop#6", [4]],
  ["https://github.com/acme/shop/issues/8#issuecomment-1 https://github.com/acme/shop/pull/9/files", [8, 9]],
  ["https://github.com/other/shop/issues/1 https://example.com/acme/shop/issues/2", []],
  ["`#1` and\n\n```\n#2\n```\n\n#3", [3]],
  ["<!-- Fixes #123 --> #4 <!-- #5", [4]],
  ["&#38; page#2 https://example.com/#3 #4a5 #012 #1234567890", []],
  ['[#1](https://example.com) <a href="https://example.com">#2</a> [#3]', [3]],
  ["[that](https://github.com/acme/shop/issues/5)", [5]],
])("finds the links in %j", (text, numbers) => expect(linksIn(text, home)).toEqual(numbers));

it.each([
  ['![a](https://x.test/1 "title") ![](<https://x.test/2>)', ["https://x.test/1", "https://x.test/2"]],
  ['<img width="9" data-src="https://x.test/0" src="https://x.test/1?a&amp;b" />', ["https://x.test/1?a&b"]],
  [`<img alt="a > b" src='https://x.test/1'>`, ["https://x.test/1"]],
  [
    "![r][1] https://x.test/user-attachments/files/2/a.log.\n\n[1]: https://x.test/user-attachments/assets/1",
    ["https://x.test/user-attachments/files/2/a.log", "https://x.test/user-attachments/assets/1"],
  ],
  ["<IMG src=https://x.test/1>", ["https://x.test/1"]],
  ["`![a](https://x.test/1)` [a](https://x.test/2) ![a](docs/3.png) ![a](file:///4.png)", []],
  [
    `![a](/attachments/${"a".repeat(36)}) <img alt="b" src="attachments/${"b".repeat(36)}"> ![c](/c.png)`,
    [`/attachments/${"a".repeat(36)}`, `attachments/${"b".repeat(36)}`],
  ],
])("finds the images in %j", (text, addresses) => expect(imagesIn(text)).toEqual(addresses));
