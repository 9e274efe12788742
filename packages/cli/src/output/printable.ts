/** Control characters, line separators, marks that turn the direction of text round, and what is no character. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff\ufffe\uffff]/gu

/** Text from a log or a rule, which now stays on its line and cannot steer a terminal. The escapes are JSON's. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}
