import type { Intent, Spot } from '../protocol/intent.ts'
import { Problem } from '../protocol/problem.ts'
import type { Place, StepForms } from '../protocol/step.ts'
import type { Driver } from '../session/session-contract.ts'
import { controlAt, type ControlNode, controlsOf, isA } from '../sites/controls.ts'
import { findByText } from '../sites/find-element.ts'
import { characters } from '../sites/keys.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { findControl, findElement, linkHolding, type Named, type View } from './find.ts'
import { missingSite, spotOf, viewOf } from './places.ts'

/** The intents that a step stands for. Each is worked out once the one before it has settled. */
export type Gesture<Form> = (driver: Driver, step: Form) => AsyncIterable<Intent> | Iterable<Intent>

export const pointer = (action: 'down' | 'move' | 'up', at: Spot): Intent => ({ type: 'pointer', action, at })

function addressOf(view: View, named: Named, type: ControlNode['type']): { site: string; path: string } {
  const { site, path } = findControl(view, named, type)
  return { site: site.id, path }
}

function oneOf(wanted: string, known: string[], missing: string, none: string): string {
  if (known.includes(wanted)) return wanted
  const listed = known.length > 0 ? `There are: ${known.join(', ')}.` : none
  throw new Problem(missing, { fix: didYouMean(wanted, known) ?? listed })
}

export const press: Gesture<StepForms['press']> = (driver, { press: key, nth, link: href }) => [
  href === undefined
    ? { type: 'press', ...addressOf(viewOf(driver), { key, nth }, 'Button') }
    : { type: 'press', ...addressOf(viewOf(driver), { key, nth }, 'Markdown'), href },
]

export const input: Gesture<StepForms['input']> = (driver, { input: key, nth, text, submit = true }) => [
  { type: 'input', ...addressOf(viewOf(driver), { key, nth }, 'Input'), text, isSubmit: submit },
]

export const select: Gesture<StepForms['select']> = (driver, { select: key, nth, value }) => {
  const { site, path, node } = findControl(viewOf(driver), { key, nth }, 'Select')
  const values = node.type === 'Select' ? node.props.options.map(option => option.value) : []
  if (values.includes(value)) return [{ type: 'select', site: site.id, path, value }]
  const fix = didYouMean(value, values) ?? `Its values are: ${values.join(', ')}.`
  throw new Problem(`The Select "${key}" has no option "${value}".`, { fix })
}

export const type: Gesture<StepForms['type']> = function* (driver, { type: typed, into: key, nth }) {
  for (const text of characters(typed)) {
    if (key === undefined) yield { type: 'text', text }
    else {
      const { site, path } = findControl(viewOf(driver), { key, nth }, 'Input')
      const field = site.view.fields[path]
      const before = field?.type === 'Input' ? field.text : ''
      yield { type: 'input', site: site.id, path, text: before + text, isSubmit: false }
    }
  }
}

export const focus: Gesture<StepForms['focus']> = (driver, { focus: target }) => {
  if (target === 'prompt') return [{ type: 'blur' }]
  const view = viewOf(driver)
  if ('key' in target) {
    const { site, path } = findElement(view, target)
    return [{ type: 'focus', site: site.id, path }]
  }
  if (!view.frame.sites.some(({ id }) => id === target.site)) throw missingSite(view, target.site)
  return [{ type: 'focus', site: target.site }]
}

export const answer: Gesture<StepForms['answer']> = ({ frame }, { answer: text }) => {
  if (frame().question) return [{ type: 'answer', text }]
  throw new Problem('No question is waiting for an answer.', { fix: 'Put this step after one that calls $.ui.ask.' })
}

export const tick: Gesture<StepForms['tick']> = ({ frame }, { tick: wanted }) => {
  const { question } = frame()
  const none = 'Put this step after one that asks a question with multiSelect.'
  const option = oneOf(wanted, question?.ticked ? question.options : [], `There is no "${wanted}" to tick.`, none)
  return [{ type: 'tick', option }]
}

export const dismiss: Gesture<StepForms['dismiss']> = ({ frame }, { dismiss: wanted }) => {
  const toasts = frame().toasts.filter(({ place }) => !place)
  const toast = toasts.findLast(({ text }) => text === wanted) ?? toasts.findLast(({ text }) => text.includes(wanted))
  if (toast) return [{ type: 'dismiss-toast', plugin: toast.plugin, text: toast.text }]
  throw new Problem(`No toast says "${wanted}".`, { fix: 'Put this step after one that calls $.ui.toast.' })
}

export const paneId = ({ frame }: Driver, id: string): string =>
  oneOf(
    id,
    frame().tabs.map(tab => tab.id),
    `No open pane has the id "${id}".`,
    'Put this step after one that opens the pane.',
  )

/** A click on these words where they are a question's option, a toast that no site repeats, or another pane's tab. */
function clickOnWords({ frame }: View, text: string): Intent | undefined {
  const { question, toasts, sites, tabs } = frame
  if (question?.options.includes(text))
    return question.ticked ? { type: 'tick', option: text } : { type: 'answer', text }
  const toast = toasts.findLast(each => !each.place && each.text.includes(text))
  if (toast && !sites.some(({ tree }) => findByText(tree, text, toast.text === text)))
    return { type: 'dismiss-toast', plugin: toast.plugin, text: toast.text }
  const tab = tabs.find(({ title, isShown }) => title === text && !isShown)
  return tab && { type: 'show-pane', id: tab.id }
}

/** What a click on a named element comes to, where that needs no pointer. */
function shortcut(view: View, place: Place): Intent | undefined {
  if (Array.isArray(place) || 'site' in place || ('cell' in place && place.cell)) return undefined
  const onWords = 'text' in place && clickOnWords(view, place.text)
  if (onWords) return onWords
  const { site, path } = findElement(view, place)
  const control = controlAt(controlsOf(site.tree), path)
  if (isA(control, 'Button') && view.frame.surface !== 'terminal')
    return { type: 'press', site: site.id, path: control.path }
  const href =
    isA(control, 'Markdown') && 'text' in place ? linkHolding(control.node.props.text, place.text) : undefined
  return href === undefined ? undefined : { type: 'press', site: site.id, path, href }
}

export const click: Gesture<StepForms['click']> = async function* (driver, { click: place }) {
  const direct = shortcut(viewOf(driver), place)
  if (direct) return yield direct
  const at = await spotOf(driver, place)
  yield* [pointer('down', at), pointer('up', at)]
}

export const drag: Gesture<StepForms['drag']> = async function* (driver, { drag: [start, end] }) {
  const [from, to] = [await spotOf(driver, start), await spotOf(driver, end, 'drag-end')]
  yield* [pointer('down', from), pointer('move', to), pointer('up', to)]
}

export const wheel: Gesture<StepForms['wheel']> = async function* (driver, { wheel: by, at = [0, 0] }) {
  yield { type: 'wheel', by, at: await spotOf(driver, at, 'wheel') }
}

export async function* point(driver: Driver, action: 'down' | 'move' | 'up', place: Place): AsyncGenerator<Intent> {
  yield pointer(action, await spotOf(driver, place, driver.held().isPointerDown ? 'drag-end' : 'point'))
}
