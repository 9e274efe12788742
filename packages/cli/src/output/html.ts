import escapeHtml from 'escape-html'
import { printable } from './printable'

/** Markup that is safe to put in a page. */
export class Html {
  constructor(readonly text: string) {}
}

type Content = Html | string | number | false | undefined | readonly Content[]

function render(content: Content): string {
  if (content instanceof Html) return content.text
  if (typeof content === 'object') return content.map(render).join('')
  return content === false || content === undefined ? '' : escapeHtml(printable(String(content)))
}

/** A template tag that escapes every value but other markup. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Html(parts.map((part, i) => part.replace(/\n\s*/g, '\n') + render(values[i])).join(''))
}
