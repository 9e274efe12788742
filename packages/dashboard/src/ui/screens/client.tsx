import type { VNode } from 'preact'
import type { ClientName, ClientView, FindingView } from '../../api-types'
import { withQuery } from '../api'
import { dateAndTime, duration, exact, NONE, plural } from '../format'
import { usePoll } from '../hooks'
import { type Confirmation, useConfirmation } from '../parts/actions'
import { Badge, Empty, Loaded, Notice, type Tone } from '../parts/notice'
import { type Column, Table } from '../parts/table'
import type { Scope } from '../route'

const EVERYWHERE = 'This applies on every connected instance, whichever is picked.'
const MAX_NAMED = 5

const refuses = ({ allowed, dryRun, queues }: FindingView): boolean => !allowed && !dryRun && !queues

function confirmationsFor(
  client: ClientName,
  row?: FindingView,
): Record<'reset' | 'ban' | 'unban' | 'credit', Confirmation> {
  const body = { ...client, rule: row?.rule, parts: row?.parts, plan: client.plan ?? row?.seen?.plan ?? row?.plan }
  const confirmation = (verb: string, path: Confirmation['path'], effect: string): Confirmation => {
    const title = `${verb} ${client.key.join(', ')} in ${row ? row.rule : 'every rate rule'}`
    return { title, verb, path, body, effect: `${effect} ${EVERYWHERE}` }
  }
  const ofPeriods = !row || row.resetsAt !== undefined ? ' What it has used of a period is lost, for billing too.' : ''
  return {
    reset: confirmation('Reset', 'reset', `Its count is reset, and any ban ends.${ofPeriods}`),
    unban: confirmation(
      'Unban',
      'unban',
      'Its ban ends, and what it has used still counts. If that is over a limit with banFor, its next request bans it again: Unblock forgets the count too.',
    ),
    ban: {
      ...confirmation(
        'Ban',
        'ban',
        'Each rate rule in the table refuses it for that long. A rule by ip then refuses all who share its address.',
      ),
      field: { name: 'duration', label: 'For how long', initial: '1h' },
    },
    credit: {
      ...confirmation('Credit', 'credit', 'Its limit is that much higher until this period ends.'),
      // With an id, a credit applies once, however many instances hear of it and however often it is sent.
      body: { ...body, id: crypto.getRandomValues(new Uint32Array(4)).join('-') },
      field: { name: 'amount', label: `How many ${row?.unit}`, initial: '' },
    },
  }
}

/** What the next request would meet at one rule, and why. */
function outcomeOf(row: FindingView): [tone: Tone, text: string] {
  const { allowed, kind, banned, queues, unavailable, retryAfterMs, resetsAt, by, dryRun } = row
  if (allowed) return ['good', 'admitted']
  if (queues) return ['warn', 'waits for a slot']
  const wait = retryAfterMs === null ? '' : ` for ${duration(retryAfterMs)}`
  const reasons: [unknown, string][] = [
    [unavailable, 'the store is down'],
    [kind === 'access', 'the list refuses it'],
    [banned, `banned${wait}`],
    [kind === 'concurrency', by ? 'its slots are taken' : 'all slots are taken'],
    [resetsAt, 'its quota is used up'],
    [true, `${by ? 'over the limit' : 'the limit for all is used up'}${wait}`],
  ]
  const reason = reasons.find(([applies]) => applies)![1]
  return dryRun ? ['info', `would be refused: ${reason}`] : ['bad', `refused: ${reason}`]
}

function columnsFor(
  { answered }: ClientView,
  client: ClientName,
  ask: (confirmation: Confirmation) => void,
): Column<FindingView>[] {
  const button = (row: FindingView, path: 'reset' | 'unban' | 'credit', label: string): VNode => (
    <button class="small" onClick={() => ask({ ...confirmationsFor(client, row)[path], verb: label })}>
      {label}
    </button>
  )
  return [
    {
      title: 'Rule',
      kind: 'name',
      value: (row) => row.rule,
      cell: ({ rule, plan, dryRun }) => (
        <>
          {rule} {plan !== undefined && <Badge>{plan}</Badge>} {dryRun && <Badge tone="info">dry run</Badge>}
        </>
      ),
    },
    {
      title: 'Next request',
      value: (row) => Number(!refuses(row)) + Number(row.allowed),
      cell: (row) => {
        const [tone, text] = outcomeOf(row)
        return (
          <Badge tone={tone}>
            {!row.allowed && row.refusedOn < answered ? `${text}, on ${row.refusedOn} of ${answered}` : text}
          </Badge>
        )
      },
    },
    {
      title: 'On',
      kind: 'name',
      value: ({ resource, limiter }) => (limiter === undefined ? resource : `limiter ${limiter}`),
    },
    {
      title: 'By',
      value: ({ by, parts }) =>
        parts ? `${by} (part ${parts.map((place) => place + 1).join(', ')})` : by || 'all clients',
    },
    {
      title: 'Used',
      kind: 'number',
      value: (row) => row.used,
      cell: ({ kind, used, limit, unit, banned, resetsAt, approximate }) => {
        // The answer to a banned key says nothing of a window's count.
        if (used === undefined || (banned && resetsAt === undefined)) return NONE
        return `${approximate ? 'about ' : ''}${exact(used)} of ${exact(limit)} ${kind === 'rate' ? unit : 'slots'}`
      },
    },
    {
      title: 'Resets',
      value: (row) => row.resetsAt,
      cell: ({ resetsAt }) => (resetsAt ? dateAndTime(resetsAt) : NONE),
    },
    {
      title: 'Actions',
      cell: (row) =>
        row.kind === 'rate' &&
        row.by !== '' && (
          <>
            {row.resetsAt !== undefined && button(row, 'credit', 'Credit')}
            {row.banned && button(row, 'unban', 'Unban')}
            {!!row.used && button(row, 'reset', row.allowed || row.resetsAt !== undefined ? 'Reset' : 'Unblock')}
          </>
        ),
    },
  ]
}

interface VerdictProps {
  readonly view: ClientView
  readonly plan: string | undefined
  readonly isStopped: boolean
}

function Verdict({ view: { standings, unchecked }, plan, isStopped }: VerdictProps): VNode {
  const names = (rules: readonly { rule: string }[]): string =>
    [...new Set(rules.map(({ rule }) => rule))].slice(0, MAX_NAMED).join(', ')
  const dependsOnPlan = (row: FindingView): boolean => plan === undefined && row.plan !== undefined && !row.seen
  const inEveryPlan = ({ limiter }: FindingView): boolean => {
    const rows = standings.filter((row) => dependsOnPlan(row) && row.limiter === limiter)
    return [...Map.groupBy(rows, (row) => row.plan).values()].every((same) => same.some(refuses))
  }
  const refusing = standings.filter((row) => refuses(row) && (!dependsOnPlan(row) || inEveryPlan(row)))
  const seen = plan === undefined ? standings.find((row) => row.seen)?.seen : undefined
  const isUnsure = standings.some((row) => refuses(row) && dependsOnPlan(row))
  return (
    <Notice tone={refusing.length > 0 ? 'bad' : isUnsure || isStopped ? 'warn' : 'info'}>
      <strong>
        {refusing.length > 0
          ? `Refused by ${names(refusing)}.`
          : isUnsure
            ? 'Whether it is refused depends on its plan.'
            : `No rule${unchecked.length > 0 ? ' that was checked' : ''} refuses this client.`}
      </strong>{' '}
      {isStopped && 'An open breaker or a pause, named above, refuses every client of its resource. '}
      {seen && `Its plan was ${seen.plan} at its latest request, ${duration(Math.max(1_000, seen.msAgo))} ago. `}
      {standings.some(dependsOnPlan) &&
        'No instance has seen its plan lately, so all plans are listed. Choose one above.'}
    </Notice>
  )
}

function Unchecked({ unchecked }: Pick<ClientView, 'unchecked'>): VNode {
  return (
    <Table<ClientView['unchecked'][number]>
      title="Rules that were not checked"
      hint="They tell clients apart by something else. Add that as a part, and look up again."
      rows={unchecked}
      columns={[
        { title: 'Rule', kind: 'name', value: (row) => row.rule },
        {
          title: 'Needs',
          kind: 'prose',
          value: ({ needs }) =>
            needs === 'limits' ? 'a request from this client: a function gives its limits' : needs,
        },
      ]}
      pageSize={MAX_NAMED}
      empty={<></>}
    />
  )
}

/** What a client's next request would meet, kept up to date, and what can be done about it. */
export function ClientStandings({
  scope,
  client,
  isStopped,
}: {
  scope: Scope
  client: ClientName
  isStopped: boolean
}): VNode {
  const polled = usePoll<ClientView>(withQuery('peek', scope), 2_000, client)
  const [ask, confirmView] = useConfirmation(scope, polled.refresh)
  const inEveryRule = (path: 'reset' | 'ban' | 'unban', label: string): VNode => (
    <button onClick={() => ask(confirmationsFor(client)[path])}>{label}</button>
  )
  return (
    <Loaded polled={polled}>
      {(view) => (
        <>
          {confirmView}
          <Verdict view={view} plan={client.plan} isStopped={isStopped} />
          {view.standings.some(({ approximate }) => approximate) && (
            <Notice tone="warn">The store is down, so these counts are only what instances know themselves.</Notice>
          )}
          {view.silent > 0 && <Notice tone="warn">{plural(view.silent, 'instance')} could not answer.</Notice>}
          <Table<FindingView>
            title={`Limits of ${client.key.join(', ')}`}
            hint={view.answered > 1 && `For each rule, the worst of ${view.answered} instances`}
            tools={
              view.standings.some(({ kind, by }) => kind === 'rate' && by) && (
                <>
                  {view.standings.some(({ banned }) => banned) && inEveryRule('unban', 'Unban in every rule')}
                  {inEveryRule('ban', 'Ban')}
                  {inEveryRule('reset', 'Reset in every rule')}
                </>
              )
            }
            rows={view.standings}
            keyOf={({ rule, limiter, plan, parts }) => JSON.stringify([rule, limiter, plan, parts])}
            columns={columnsFor(view, client, ask)}
            sortBy="Next request"
            pageSize={25}
            empty={<Empty title="No rule counts by this" />}
          />
          {view.unchecked.length > 0 && <Unchecked unchecked={view.unchecked} />}
        </>
      )}
    </Loaded>
  )
}
