export interface Question {
  title: string;
  /** The message of a confirm, the placeholder of an input or the prefill of an editor. */
  message?: string;
  options?: string[];
}
