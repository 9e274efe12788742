// Stands in for a language model. A word is a token.
import { setTimeout } from 'node:timers/promises'

export function countTokens(text) {
  return text.split(/\s+/).filter(Boolean).length
}

/** Streams the prompt back, three times or until `maxTokens`. It fails on the word "crash". */
export async function* complete(prompt, { maxTokens, signal }) {
  const words = prompt.split(/\s+/).filter(Boolean)
  if (words.includes('crash')) throw new Error('The model has failed')
  for (let i = 0; i < Math.min(maxTokens, 3 * words.length); i++) {
    yield await setTimeout(10, `${words[i % words.length]} `, { signal })
  }
}
