import type { Fault } from '../protocol/fault.ts'
import { printable } from '../protocol/printable.ts'
import type { Tree } from '../protocol/tree.ts'
import { raises } from '../catalog/sites.ts'
import { siteId, type SiteRequest } from './site.ts'
import type { Shared } from './stage.ts'

const NOTE_CHARACTERS = 2000
export const NOTE_PREFIX = 'note:'

/** Adds a row at the foot of the conversation as it stands. */
export function addRow({ mods, options, extras }: Shared, request: Omit<SiteRequest, 'room'>): void {
  const last = mods.world.rows().findLast(({ component }) => raises(options.surface, component))
  extras.addRow({ after: last && siteId(last), request })
}

/** The grey line that `$.ui.log` and a skipped hook leave in the transcript. */
export function addNote(shared: Shared, line: string): void {
  const text = printable(line.slice(0, NOTE_CHARACTERS))
  const grey = (words: string): Tree => ({ type: 'Text', props: { dimColor: true }, children: [words] })
  const mark: Tree = { type: 'Box', props: { minWidth: 2, flexShrink: 0 }, children: [grey('∷')] }
  const own: Tree = { type: 'Box', children: [mark, grey(text)] }
  addRow(shared, {
    component: 'InfoNotice',
    requestId: `${NOTE_PREFIX}${shared.extras.rowsAdded + 1}`,
    props: { text },
    own,
  })
}

/** Logs a fault that the session itself has found, and reports it. */
export function raiseFault(shared: Shared, fault: Fault): void {
  if (!reportFault(shared, fault)) return
  shared.options.onLog?.({ type: 'debug', category: 'ui', level: 'error', text: fault.message })
  shared.options.onLog?.({ type: 'fault', fault })
}

/** Puts a fault in the outcome, and in the terminal's transcript the first time that it happens. Says if it is news. */
export function reportFault(shared: Shared, fault: Fault): boolean {
  const { mods, report, extras, options } = shared
  if (fault.kind === 'stopped') mods.noteStopped(fault)
  if (!report.addFault(fault)) return false
  const isNoted = extras.rows.some(({ request }) => request.own && request.props.text === printable(fault.message))
  if (options.surface === 'terminal' && !isNoted && (fault.kind === 'refused' || fault.kind === 'hook-failed')) {
    addNote(shared, fault.message)
  }
  return true
}
