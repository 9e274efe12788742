import type { VNode } from 'preact'

interface Props {
  readonly label: string
  /** The text of each link, by its value. */
  readonly titles: Readonly<Record<string, string>>
  readonly chosen: string
  readonly linkTo: (value: string) => string
}

/** A row of links, of which one is chosen. */
export function Segments({ label, titles, chosen, linkTo }: Props): VNode {
  return (
    <nav class="segments" aria-label={label}>
      {Object.entries(titles).map(([value, title]) => (
        <a key={value} href={linkTo(value)} aria-current={value === chosen ? 'true' : undefined}>
          {title}
        </a>
      ))}
    </nav>
  )
}
