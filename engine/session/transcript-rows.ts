import type { Fault } from '../protocol/fault.ts'
import { printable } from '../protocol/printable.ts'
import type { Tree } from '../protocol/tree.ts'
import { raises } from '../catalog/sites.ts'
import { siteId, type SiteRequest } from './site.ts'
import type { Stage } from './stage.ts'

const KEPT_ROWS = 200
const KEPT_FAULTS = 100
const NOTE_CHARACTERS = 2000
export const NOTE_PREFIX = 'note:'

/** Adds a row at the foot of the conversation as it stands. */
export function addRow(stage: Stage, request: Omit<SiteRequest, 'room'>): void {
  const last = stage.world
    .rows()
    .findLast(({ component }) => component !== 'Spinner' && raises(stage.surface, component))
  stage.extraRows = [...stage.extraRows.slice(1 - KEPT_ROWS), { after: last && siteId(last), request }]
}

/** The grey line that `$.ui.log` and a skipped hook leave in the transcript. */
export function addNote(stage: Stage, line: string): void {
  const text = printable(line.slice(0, NOTE_CHARACTERS))
  const grey = (words: string): Tree => ({ type: 'Text', props: { dimColor: true }, children: [words] })
  const mark: Tree = { type: 'Box', props: { minWidth: 2, flexShrink: 0 }, children: [grey('∷')] }
  const own: Tree = { type: 'Box', children: [mark, grey(text)] }
  addRow(stage, { component: 'InfoNotice', requestId: `${NOTE_PREFIX}${++stage.notes}`, props: { text }, own })
}

/** Logs a fault that the session itself has found, and reports it. */
export function raiseFault(stage: Stage, fault: Fault): void {
  if (stage.faults.some(({ message }) => message === fault.message)) return
  reportFault(stage, fault)
  stage.options.onLog?.({ type: 'debug', category: 'ui', level: 'error', text: fault.message })
  stage.options.onLog?.({ type: 'fault', fault })
}

/** Puts a fault in the outcome, and in the terminal's transcript the first time that it happens. */
export function reportFault(stage: Stage, fault: Fault): void {
  if (fault.kind === 'stopped') stage.stoppedBy ??= fault
  if (stage.faults.length >= KEPT_FAULTS || stage.faults.some(({ message }) => message === fault.message)) return
  stage.faults.push(fault)
  const isNoted = stage.extraRows.some(({ request }) => request.own && request.props.text === printable(fault.message))
  if (stage.isTerminal && !isNoted && (fault.kind === 'refused' || fault.kind === 'hook-failed')) {
    addNote(stage, fault.message)
  }
}
