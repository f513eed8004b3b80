import { expect, it } from "vitest";
import { readJunit } from "./junit";

const REPORT = `<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="prices">
    <testcase classname="cart" name="é &amp; more"/>
    <testcase name="fails"><failure><![CDATA[\u001b[31m<testcase name="not one"/>]]></failure></testcase>
    <testcase name="crashes"><error/></testcase>
    <testcase name="waits"><skipped/></testcase>
    <error>Of the suite, and of no test.</error>
  </testsuite>
</testsuites>
`;

it.each([
  ["as it is", Buffer.from(REPORT)],
  ["with CRLF and a BOM", Buffer.from(`\uFEFF${REPORT.replaceAll("\n", "\r\n")}`)],
  ["in UTF-16", Buffer.from(`\uFEFF${REPORT}`, "utf16le")],
])("reads a report %s", async (_, bytes) => {
  expect(await readJunit(bytes)).toEqual([
    { name: "é & more", group: "cart", status: "passed" },
    { name: "fails", group: "", status: "failed" },
    { name: "crashes", group: "", status: "failed" },
    { name: "waits", group: "", status: "skipped" },
  ]);
});

it.each([
  REPORT.slice(0, 150),
  "",
  "<html/>",
  '<!DOCTYPE testsuite [<!ENTITY a "aaa">]><testsuite><testcase name="&a;"/></testsuite>',
])("refuses what is no whole report (%#)", async (text) => {
  await expect(readJunit(Buffer.from(text))).rejects.toThrow();
});
