import type { Rule } from '@spillway/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Forms, RulesView } from '../../api-types'
import { restate } from '../../rules/restate'
import { withQuery } from '../api'
import { useAction, usePoll } from '../hooks'
import { Loaded, Notice, ProblemNotice } from '../parts/notice'
import { link, type ScreenProps } from '../route'
import { type Draft, Editor, type Proposal } from './editor'
import { History } from './history'
import { ImportView } from './import-view'
import { Review } from './review'
import { Rollout } from './rollout'
import { RuleForm, type Start } from './rule-form'
import { RuleList } from './rule-list'
import { YamlView } from './yaml-view'

const TABS = { list: 'List', yaml: 'YAML', history: 'History', import: 'Import' }

/** A limiter in code is counted under its name, and only a rule of that name can change it. */
function startFor({ rules, inForce }: RulesView, resource: string, caller: string | undefined): Start {
  const isLimiter = (rule: Rule): boolean =>
    rule.kind === 'rate' && rule.resource === resource && rule.name === resource
  const edited = rules.find(isLimiter)
  if (edited) return { verb: 'Edit', rule: { ...edited } }
  const declared = inForce.find(({ origin, rule }) => origin === 'declared' && isLimiter(rule))
  return declared ? { verb: 'Override', rule: restate(declared) } : { verb: 'Add', rule: { resource, caller } }
}

function RulesOf({ scope, query, editor }: ScreenProps & { editor: Editor }): VNode {
  const { app } = scope
  const { view } = editor
  const { tab = 'list', add, caller } = query
  const { data: forms } = usePoll<Forms>('forms', Infinity)
  const [opened, setOpened] = useState<Start | undefined>(undefined)
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const action = useAction()

  const start = add === undefined ? opened : startFor(view, add, caller)
  const propose = (draft: Draft, note: string): void =>
    action.run(async () => setProposal(await editor.propose(draft, note)))
  const showList = (): void => {
    setOpened(undefined)
    location.replace(link('rules', scope))
  }
  const endReview = (): void => setProposal(undefined)

  return (
    <>
      <Rollout app={app} view={view} />
      {view.unrecorded && (
        <Notice tone="warn">
          Instances hold these rules, and no copy is stored. One that starts now will not get them until they are saved
          here.{' '}
          <button class="small" onClick={() => action.run(() => editor.save(view.rules, 'Keep what instances held'))}>
            Keep them
          </button>
        </Notice>
      )}
      <nav class="segments" aria-label="Views of the rules">
        {Object.entries(TABS).map(([id, title]) => (
          <a key={id} href={link('rules', { ...scope, tab: id })} aria-current={id === tab ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <ProblemNotice problem={action.problem} />
      {tab === 'list' && <RuleList app={app} editor={editor} onForm={setOpened} onPropose={propose} />}
      {tab === 'yaml' && <YamlView editor={editor} />}
      {tab === 'history' && <History app={app} present={view.version} onPropose={propose} />}
      {tab === 'import' && <ImportView editor={editor} onSaved={showList} />}
      {start && forms && <RuleForm editor={editor} forms={forms} start={start} onClose={showList} />}
      {proposal && <Review editor={editor} proposal={proposal} onBack={endReview} onSaved={endReview} />}
    </>
  )
}

export function Rules(props: ScreenProps): VNode {
  const polled = usePoll<RulesView>(withQuery('rules', props.scope), 3_000)
  return (
    <Loaded polled={polled}>
      {(view) => <RulesOf {...props} editor={new Editor(props.scope.app, view, polled.refresh)} />}
    </Loaded>
  )
}
