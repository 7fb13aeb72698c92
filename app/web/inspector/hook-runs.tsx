import type { ReactNode } from 'react'
import type { EventTrace, HookRun } from '../../../engine/protocol/log.ts'
import { PlaceLink } from '../parts/source.tsx'

const formatMs = (ms: number): string => `${ms.toFixed(ms < 10 ? 1 : 0)} ms`

const conduct = ({ failed, calledNext }: HookRun): string =>
  failed ? 'failed' : calledNext ? 'called next' : 'answered without next'

/** The hooks that an event went through, from the top of the chain. */
export function HookRuns({ trace: { hooks } }: { trace: EventTrace }): ReactNode {
  if (hooks.length === 0) return <span className="muted">no hook, so the engine answered</span>
  return hooks.map((hook, index) => (
    <span key={index} className="hook-run">
      <b>{hook.plugin}</b> <span data-failed={hook.failed}>{conduct(hook)}</span>{' '}
      <span className="muted">{formatMs(hook.ms)}</span> {hook.place && <PlaceLink place={hook.place} />}
    </span>
  ))
}
