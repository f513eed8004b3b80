import { quote } from "../script/describe";
import type { MockAnswer, MockUI, UI } from "./options";
import type { Question } from "./question";
import type { Run } from "./run";

/** Answers from `mockUI`. A question with no fitting answer fails the run, even if the asker catches errors. */
export function mockedUI(currentRun: () => Run): UI {
  async function ask(type: keyof MockUI, question: Question): Promise<unknown> {
    const run = currentRun();
    const { mockUI = {}, mode = "strict" } = run.options;
    const asked = `${type}(${quote(question.title)})`;
    const mocked = Object.hasOwn(mockUI, type);
    if (!mocked && mode === "strict")
      throw run.player.diverge("A question has no mock.", `an answer in mockUI.${type}`, asked);
    const declined = type === "confirm" ? false : undefined;
    const answer = await answerOf(mocked ? mockUI[type] : declined, question).catch((error: unknown) => {
      throw run.player.threw(`The mock for ${asked}`, error);
    });
    const wanted = misfit(type, question, answer);
    if (wanted)
      throw run.player.diverge(
        `The answer to ${asked} is one that nobody could give.`,
        wanted,
        quote(answer),
      );
    run.record({ kind: "question", type, ...question, answer });
    return answer;
  }

  async function askText(type: keyof MockUI, question: Question): Promise<string | undefined> {
    const answer = await ask(type, question);
    return typeof answer === "string" ? answer : undefined;
  }

  return {
    confirm: async (title, message) => (await ask("confirm", { title, message })) === true,
    select: (title, options) => askText("select", { title, options }),
    input: (title, message) => askText("input", { title, message }),
    editor: (title, message) => askText("editor", { title, message }),
    notify: (text) => currentRun().record({ kind: "notice", text }),
  };
}

async function answerOf(
  mock: MockAnswer<string | boolean | undefined>,
  question: Question,
): Promise<unknown> {
  if (typeof mock === "function") return mock(question);
  return typeof mock === "object" ? mock.answer(question) : mock;
}

function misfit(type: keyof MockUI, { options }: Question, answer: unknown): string | undefined {
  if (type === "confirm") return typeof answer === "boolean" ? undefined : "true or false";
  if (answer === undefined) return undefined;
  if (typeof answer !== "string") return "a string, or undefined to cancel";
  return !options || options.includes(answer) ? undefined : `one of ${quote(options)}`;
}
