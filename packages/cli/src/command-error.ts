/** A fault in what the user gave. Its message says how to fix it, and is shown with no stack trace. */
export class CommandError extends Error {
  override readonly name = 'CommandError'
}
