import type { Frame, Mark } from '../protocol/frame.ts'
import type { ControlIntent } from '../protocol/intent.ts'
import { type Step, stepOfPrompt } from '../protocol/step.ts'
import { tickedAnswer } from '../protocol/ticked-answer.ts'
import type { Deed } from '../session/session-contract.ts'
import { controlsOf } from '../sites/controls.ts'
import { characters } from '../sites/keys.ts'
import { controlsWithKey, elementsWithKey, nthAmong, type View } from './find.ts'

function nameControl(view: View, intent: ControlIntent): Step | undefined {
  const site = view.frame.sites.find(({ id }) => id === intent.site)
  const control = controlsOf(site?.tree).find(({ path }) => path === intent.path)
  if (!site) return undefined
  if (!control) return intent.type === 'focus' ? { focus: { site: site.id } } : undefined
  const { key, path, node } = control
  if (intent.type === 'focus') return { focus: { key, ...nthAmong(elementsWithKey(view, key), site, path) } }
  const nth = nthAmong(controlsWithKey(view, key, node.type), site, path)
  if (intent.type === 'select') return { select: key, value: intent.value, ...nth }
  if (intent.type === 'press') return { press: key, ...(intent.href !== undefined && { link: intent.href }), ...nth }
  const { text, isSubmit } = intent
  if (isSubmit) return { input: key, text, ...nth }
  const field = site.view.fields[path]
  const added = field?.type === 'Input' && text.startsWith(field.text) ? text.slice(field.text.length) : ''
  return characters(added).length === 1
    ? { type: added, into: key, ...nth }
    : { input: key, text, submit: false, ...nth }
}

/** The step that does a deed by its names, and so holds on any surface. Undefined when its control is gone. */
export function nameDeed(view: View, deed: Deed): Step | undefined {
  switch (deed.type) {
    case 'press':
    case 'focus':
    case 'input':
    case 'select':
      return nameControl(view, deed)
    case 'send':
      return stepOfPrompt(deed.text)
    case 'answer':
      return view.frame.question && { answer: deed.text }
    case 'tick':
      return { tick: deed.option }
    case 'dismiss-toast':
      return { dismiss: deed.text }
    case 'show-pane':
      return { showPane: deed.id }
    case 'close-pane':
      return { closePane: deed.id }
    case 'toggle-band':
      return { toggleBand: true }
    case 'hooked-key':
      return undefined
  }
}

/** What a click on one of the terminal's own marks does. */
export function deedOfMark({ tabs, question }: Frame, { kind, id = '' }: Mark): Deed | undefined {
  switch (kind) {
    case 'tab':
      return { type: 'show-pane', id }
    case 'close':
      return { type: 'close-pane', id: tabs.find(({ isShown }) => isShown)?.id ?? '' }
    case 'band-toggle':
      return { type: 'toggle-band' }
    case 'option':
      return question?.ticked ? { type: 'tick', option: id } : { type: 'answer', text: id }
    case 'submit':
      return question && tickedAnswer(question) ? { type: 'answer', text: tickedAnswer(question) } : undefined
    case 'edge':
      return undefined
  }
}
