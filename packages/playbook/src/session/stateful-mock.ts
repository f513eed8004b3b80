type Rule<Input, Output> = { when: number | ((input: Input) => boolean); output: Output };

/** A mock whose answer depends on the call. The first rule that fits wins; if none does, the test fails. */
export class StatefulMock<Input = Record<string, unknown>, Output = unknown> {
  readonly #rules: Rule<Input, Output>[] = [];
  readonly #calls: Input[] = [];

  /** Every input so far, in order. */
  get calls(): readonly Input[] {
    return this.#calls;
  }

  /** Adds a rule for the call with this index, counted from 0, or for the calls that pass this test. */
  onCall(when: number | ((input: Input) => boolean)): {
    return(output: Output): StatefulMock<Input, Output>;
  } {
    return {
      return: (output) => {
        this.#rules.push({ when, output });
        return this;
      },
    };
  }

  /** Records a call and gives its answer. */
  answer(input: Input): Output {
    const index = this.#calls.push(input) - 1;
    const rule = this.#rules.find(({ when }) => (typeof when === "number" ? when === index : when(input)));
    if (!rule) throw new Error(`The mock has no answer for call ${index}. Add .onCall(${index}).return(…).`);
    return rule.output;
  }
}
