import { type Attributes, context, createContextKey, type Span, trace } from '@opentelemetry/api'
import type { BlockedEvent, Spillway, SpillwayEvents } from '@spillway/core'
import type { Cancel } from '@spillway/core/internal'
import { ATTRIBUTE_NAMES } from './series'

/** Where the HTTP instrumentation keeps a request's own span, as `getRPCMetadata` of `@opentelemetry/core` reads it. */
const RPC_METADATA = createContextKey('OpenTelemetry SDK Context Key RPC_METADATA')

/** Under a framework's instrumentation the active span is that of the middleware, which has no route and no status. */
function serverSpan(): Span | undefined {
  return (context.active().getValue(RPC_METADATA) as { readonly span?: Span } | undefined)?.span
}

/** Marks refusals and waits on the active span. Keys stay out: an address is personal data, and traces leave the service. */
export function markSpans(spillway: Spillway, common: Attributes): Cancel {
  const about = ({ resource, rule }: { readonly resource: string; readonly rule: string }): Attributes => ({
    ...common,
    [ATTRIBUTE_NAMES.resource]: resource,
    [ATTRIBUTE_NAMES.rule]: rule,
  })

  const onBlocked = (event: BlockedEvent): void => {
    const span = trace.getActiveSpan()
    if (!span?.isRecording()) return
    const { rule, kind, retryAfterMs, dryRun } = event
    span.addEvent(dryRun ? 'spillway.call.dry_run_refused' : 'spillway.call.refused', {
      ...about(event),
      'spillway.rule.kind': kind,
      ...(Number.isFinite(retryAfterMs) && { 'spillway.retry_after': retryAfterMs / 1_000 }),
    })
    // Many backends search the attributes of spans, and not their events.
    if (dryRun) return
    for (const each of [span, serverSpan()]) if (each?.isRecording()) each.setAttribute('spillway.refused_by', rule)
  }

  const onWaited = (event: SpillwayEvents['waited']): void => {
    const span = trace.getActiveSpan()
    if (!span?.isRecording()) return
    span.addEvent('spillway.call.waited', { ...about(event), 'spillway.wait.duration': event.waitedMs / 1_000 })
  }

  spillway.on('blocked', onBlocked).on('waited', onWaited)
  return () => spillway.off('blocked', onBlocked).off('waited', onWaited)
}
