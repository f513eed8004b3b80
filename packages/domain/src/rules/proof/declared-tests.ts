/** A test or a group of tests, as its file declares it. */
export interface DeclaredTest {
  name: string;
  /** Of the line that declares it, from 0. */
  index: number;
  /** Its code up to the next declaration, without its name. */
  body: string;
}

/** Each captures the name. */
const DECLARATIONS = [
  /^(?:await )?(?:\w+\.)?[xf]?(?:it|test|tape|describe|suite|context|specify)(?:\.\w+)* ?\(? ?(["'`])(?<name>.*?)\1 ?(?:,|\)|do\b|\{)/,
  /^(?:async )?def (?<name>test\w*)/,
  /^class (?<name>Test\w*)/,
  /^func (?<name>(?:Test|Fuzz|test)\w*)\(/,
  /^(?:public )?(?:function )?(?<name>test\w+) ?\(\) ?(?:\{|:|$)/,
  /^@test (["'])(?<name>.*)\1/,
];
/** After one of these, the next function is a test. */
const ANNOTATION = /^(?:@(?:Parameterized)?Test\b|#\[(?:\w+::)?test\b|\[(?:Test|TestMethod|Fact|Theory)\b)/;
const ANNOTATED = /^[\w<> ]*?\b(?<name>\w+) ?\(/;
/** A formatter may move a long name to the next line. */
const OPEN_CALL = /^(?:\w+\.)?[xf]?(?:it|test|describe)(?:\.\w+)*\($/;

/** Bounds the time that a pattern can take. */
const LONGEST_LINE = 400;

export function tidy(line: string): string {
  return line.trim().slice(0, LONGEST_LINE).replace(/\s+/g, " ");
}

/** The same for two lines that differ only as formatters make them differ. */
export function essenceOf(line: string): string {
  return line.replace(/[\s;,]/g, "").replace(/["`]/g, "'");
}

export function declaredTests(bare: string[]): DeclaredTest[] {
  const lines = bare.map(tidy);
  const found: Omit<DeclaredTest, "body">[] = [];
  let isAnnotated = false;
  for (const [index, line] of lines.entries()) {
    const whole = OPEN_CALL.test(line) ? line + (lines[index + 1] ?? "") : line;
    const patterns: RegExp[] = isAnnotated ? [ANNOTATED] : DECLARATIONS;
    const name = patterns.map((pattern) => pattern.exec(whole)?.groups?.name).find(Boolean);
    if (name) found.push({ name, index });
    isAnnotated = ANNOTATION.test(line) || (isAnnotated && !name);
  }
  return found.map(({ name, index }, place) => {
    const code = lines.slice(index, found[place + 1]?.index).join("");
    return { name, index, body: essenceOf(code.replace(name, "")) };
  });
}
