/** What a handler's result stands for. */
export const toAnswer = (result) => ({
  status: 200,
  body: 'ok',
  ...(typeof result === 'number' ? { status: result } : result),
})

/** A route's middleware, and its handler. */
export function splitStack(stack) {
  const isHandled = stack.length > 0 && typeof stack.at(-1) !== 'function'
  return isHandled ? [stack.slice(0, -1), stack.at(-1).handle] : [stack, () => undefined]
}
