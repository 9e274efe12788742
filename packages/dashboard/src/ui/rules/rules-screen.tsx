import type { RuleInForce, RuleKind } from '@spillway/core'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Forms, Problem, RulesView } from '../../api-types'
import { restate } from '../../rules/in-force'
import { withQuery } from '../api'
import { useDraft } from '../drafts'
import { usePoll } from '../hooks'
import { Loaded, Notice, ResultNotice, ProblemNotice } from '../parts/notice'
import { Segments } from '../parts/segments'
import { link, type Scope, type ScreenProps } from '../route'
import { Editor } from './editor'
import { History } from './history'
import { ImportView } from './import-view'
import { useReview } from './review'
import { Rollout } from './rollout'
import { type FormDraft, hasInput, RuleForm, type FormStart } from './rule-form'
import { RuleList, RulesInForce } from './rule-list'
import { YamlView } from './yaml-view'

const TABS = { list: 'List', yaml: 'YAML', history: 'History', import: 'Import' }

/** Where nothing names routes, requests are counted under their limiter's name. Only a rule of that name can change it. */
function startFor({ rules, inForce }: RulesView, resource: string, caller: string | undefined): FormStart {
  const limit = inForce.find(({ limiter }) => limiter === resource)
  if (!limit) return { verb: 'Add', rule: { resource, caller } }
  const override = restate(limit)
  const index = rules.findIndex((rule) => rule.name === override.name)
  return index < 0 ? { verb: 'Override', rule: override } : { verb: 'Edit', rule: { ...rules[index] }, index }
}

function RulesOf({ scope, query: { tab = 'list', add, caller }, editor }: ScreenProps & { editor: Editor }): VNode {
  const { app, view, canSave } = editor
  const { data: forms } = usePoll<Forms>('forms', Infinity)
  const [form, setForm] = useDraft<FormDraft>(app, 'form')
  const { propose, problem, dialog } = useReview(editor)

  const showList = (): void => location.replace(link('rules', scope))
  const openForm = (start: FormStart): void => {
    if (form && hasInput(form) && !confirm('Discard the form that you have not saved?'))
      return setForm({ ...form, open: true })
    setForm({ ...start, base: view.yaml, kind: (start.rule.kind ?? 'rate') as RuleKind, typed: {}, open: true })
  }
  useEffect(() => {
    if (add === undefined) return
    if (canSave) openForm(startFor(view, add, caller))
    showList()
  }, [add, caller])

  return (
    <>
      <Rollout app={app} view={view} />
      {view.unrecorded && (
        <Notice tone="warn">
          Instances hold these rules, and no copy is stored. One that starts now will not get them until they are saved
          here.{' '}
          <button class="small" onClick={() => propose({ changes: [] }, 'Keep what instances held')}>
            Keep them
          </button>
        </Notice>
      )}
      {form && !form.open && (
        <Notice tone="warn">
          You have a form that is not saved.{' '}
          <button class="small" onClick={() => setForm({ ...form, open: true })}>
            Go back to it
          </button>{' '}
          <button class="small" onClick={() => setForm(undefined)}>
            Discard it
          </button>
        </Notice>
      )}
      <Segments
        label="Views of the rules"
        titles={TABS}
        chosen={tab}
        linkTo={(id) => link('rules', { ...scope, tab: id })}
      />
      <ProblemNotice problem={problem} />
      {tab === 'list' && <RuleList editor={editor} onForm={openForm} onPropose={propose} />}
      {tab === 'yaml' && <YamlView editor={editor} />}
      {tab === 'history' && <History app={app} present={view.version} onPropose={canSave ? propose : undefined} />}
      {tab === 'import' && <ImportView editor={editor} onSaved={showList} />}
      {form?.open && forms && <RuleForm editor={editor} forms={forms} draft={form} onChange={setForm} />}
      {dialog}
    </>
  )
}

/** What can still be said while the stored rules cannot be read. */
function Unreadable({ scope, problem }: { scope: Scope; problem: Problem }): VNode {
  const inForce = usePoll<RuleInForce[]>(withQuery('in-force', scope), 3_000)
  return (
    <>
      <ProblemNotice problem={problem} />
      <Notice tone="info">
        Instances keep their last good rules. Nothing can be saved until this is fixed; what you have typed is kept.
      </Notice>
      <Loaded polled={inForce}>{(rules) => <RulesInForce rules={rules} />}</Loaded>
      <History app={scope.app} present={undefined} />
    </>
  )
}

export function Rules(props: ScreenProps): VNode {
  const { app } = props.scope
  const polled = usePoll<RulesView>(withQuery('rules', { app }), 3_000)
  const [saved, setSaved] = useState<{ version: string; at: number } | undefined>(undefined)
  const onSaved = (version: string): void => {
    setSaved({ version, at: Date.now() })
    polled.refresh()
  }
  // A dialog stays, since it may be waiting to hear of a save.
  const isUnreadable = polled.problem && polled.problem.status >= 500 && !document.querySelector('dialog')
  if (isUnreadable) return <Unreadable scope={props.scope} problem={polled.problem} />
  return (
    <>
      {saved && (
        <ResultNotice key={saved.at} tone="info">
          Saved as version <code>{saved.version}</code>.
        </ResultNotice>
      )}
      <Loaded polled={polled}>{(view) => <RulesOf {...props} editor={new Editor(app, view, onSaved)} />}</Loaded>
    </>
  )
}
