/** Bad arguments or settings: the command prints the message and exits with code 2. */
export class UsageError extends Error {}
