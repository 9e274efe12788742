import type { VNode } from 'preact'
import type { CallTreeView } from '../../api-types'
import { withQuery } from '../api'
import { count } from '../format'
import { usePoll } from '../hooks'
import { Empty, Loaded } from '../parts/notice'
import { Panel } from '../parts/panel'
import { link, type ScreenProps } from '../route'

export function CallTree({ scope }: ScreenProps): VNode {
  const polled = usePoll<CallTreeView>(withQuery('call-tree', scope))
  return (
    <Loaded polled={polled}>
      {({ instance, nodes }) => (
        <Panel
          title="Call tree"
          hint={`What is called under what, on ${instance}. Tracing slows that instance, so it runs only while this screen is open.`}
        >
          {nodes.length === 0 ? (
            <Empty title="Waiting for calls" />
          ) : (
            <div class="scroller">
              <table>
                <thead>
                  <tr>
                    <th scope="col">Resource</th>
                    <th scope="col" class="number">
                      Admitted
                    </th>
                    <th scope="col" class="number">
                      Refused
                    </th>
                  </tr>
                </thead>
                <tbody>
                  {nodes.map(({ depth, resource, admitted, refused }, i) => (
                    <tr key={i}>
                      <td class="name">
                        <span
                          class={depth > 0 ? 'branch' : undefined}
                          style={{ marginLeft: `${Math.max(0, depth - 1) * 1.5}rem` }}
                        >
                          {depth > 0 && <span class="visually-hidden">At depth {depth}: </span>}
                          <a href={link('overview', { ...scope, resource })}>{resource}</a>
                        </span>
                      </td>
                      <td class="number">{count(admitted)}</td>
                      <td class={`number ${refused > 0 ? 'warn' : 'faint'}`}>{count(refused)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          )}
        </Panel>
      )}
    </Loaded>
  )
}
