import type { ComponentChildren, VNode } from 'preact'

interface Props {
  readonly title: string
  readonly hint?: ComponentChildren
  readonly tools?: ComponentChildren
  readonly children: ComponentChildren
}

export function Panel({ title, hint, tools, children }: Props): VNode {
  return (
    <section class="panel" aria-label={title}>
      <div class="panel-head">
        <div>
          <h2>{title}</h2>
          {hint && <p class="hint">{hint}</p>}
        </div>
        {tools && <div class="row">{tools}</div>}
      </div>
      {children}
    </section>
  )
}
