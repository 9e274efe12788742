import type { VNode } from 'preact'
import type { InstanceView, RulesView } from '../../api-types'
import { withQuery } from '../api'
import { plural } from '../format'
import { usePoll } from '../hooks'
import { Notice } from '../parts/notice'
import { link } from '../route'

/** What Redis, and a file or the dashboard, call rules that were never saved. Instances have no version for those. */
const isSaved = ({ version, rules }: RulesView): boolean => rules.length > 0 || !['0', 'none'].includes(version)

/** An instance gives the versions of all its sources, joined. */
export function hasRules({ rulesVersion = '' }: InstanceView, view: RulesView): boolean {
  return !isSaved(view) || `+${rulesVersion}+`.includes(`+${view.version}+`)
}

export function Destination({ destination }: Pick<RulesView, 'destination'>): VNode {
  switch (destination.mode) {
    case 'source':
      return (
        <>
          Edits go to <code>{destination.name}</code>, and reach the instances that follow it.
        </>
      )
    case 'file':
      return (
        <>
          Edits go straight to connected instances, and are kept in <code>{destination.name}</code>. An instance that
          starts has them once it connects.
        </>
      )
    case 'memory':
      return (
        <>
          Edits go straight to this process, and <strong>are lost at a restart</strong>. To keep them, have the engine
          follow a file or Redis.
        </>
      )
  }
}

/** Says where edits go, and how far the present version has got. */
export function Rollout({ app, view }: { app: string; view: RulesView }): VNode {
  const { data = [] } = usePoll<InstanceView[]>(withQuery('instances', { app }))
  const { destination } = view
  const connected = data.filter(({ health }) => health !== 'gone')
  const current = connected.filter((instance) => hasRules(instance, view)).length
  return (
    <Notice tone={view.readOnly || destination.mode === 'memory' || current < connected.length ? 'warn' : 'info'}>
      {view.readOnly !== undefined && 'name' in destination ? (
        <>
          <code>{destination.name}</code> is <strong>read-only</strong>: {view.readOnly}
        </>
      ) : (
        <Destination destination={destination} />
      )}{' '}
      {isSaved(view) && connected.length > 0 && (
        <>
          Version <code>{view.version}</code> is in force on{' '}
          <a href={link('instances', { app })}>
            {current} of {plural(connected.length, 'instance')}
          </a>
          .
        </>
      )}
    </Notice>
  )
}
