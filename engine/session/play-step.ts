import type { Component } from '../protocol/component.ts'
import type { Intent, Spot } from '../protocol/intent.ts'
import { Problem } from '../protocol/problem.ts'
import type { Place, Step } from '../protocol/story.ts'
import type { MarkdownNode } from '../protocol/tree.ts'
import { siteRemark, raises, shownAs, SITES } from '../catalog/sites.ts'
import { type Control, controlAt, type ControlNode, isA } from '../sites/controls.ts'
import { findByText } from '../sites/find-element.ts'
import { characters } from '../sites/keys.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { blur } from './focusing.ts'
import { requestIdNamed } from './hooked.ts'
import { perform } from './intents.ts'
import { tellClient } from './locate.ts'
import { findPane, openPane, showPane } from './panes.ts'
import { findTarget, missingKey, searchOrder, spotOf } from './places.ts'
import type { Runner } from './runner.ts'
import { type Site, siteId } from './site.ts'
import type { Stage } from './stage.ts'

export function findControl(
  stage: Stage,
  key: string,
  type: ControlNode['type'],
): { site: Site; control: Control } | undefined {
  for (const site of searchOrder(stage)) {
    const control = site.controls.find(each => each.key === key && each.node.type === type)
    if (control) return { site, control }
  }
  return undefined
}

function addressOfControl(
  stage: Stage,
  key: string,
  type: ControlNode['type'],
): { site: string; path: string; node: ControlNode } {
  const found = findControl(stage, key, type)
  if (!found) throw missingKey(stage, key, type)
  return { site: found.site.id, path: found.control.path, node: found.control.node }
}

function selectIntent(stage: Stage, key: string, value: string): Intent {
  const { node, ...address } = addressOfControl(stage, key, 'Select')
  const values = node.type === 'Select' ? node.props.options.map(option => option.value) : []
  if (values.includes(value)) return { type: 'select', ...address, value }
  const fix = didYouMean(value, values) ?? `Its values are: ${values.join(', ')}.`
  throw new Problem(`The Select "${key}" has no option "${value}".`, { fix })
}

function pressIntent(stage: Stage, key: string, href: string | undefined): Intent {
  if (href === undefined) return { type: 'press', ...addressOfControl(stage, key, 'Button') }
  return { type: 'press', ...addressOfControl(stage, key, 'Markdown'), href }
}

/** The address of the Markdown link whose text or address holds these words. */
function linkHolding({ props }: MarkdownNode, words: string): string | undefined {
  const links = Array.from(props.text.matchAll(/\[([^\][]*)\]\(<?([^()\s>]+)/g), ([, text = '', href = '']) => ({
    text,
    href,
  }))
  return links.find(({ text, href }) => href === words || text.includes(words))?.href
}

/** A click on these words where they are a question's option, or a toast that no site repeats. */
function noticeClick(stage: Stage, text: string): Intent | undefined {
  const [question] = stage.questions
  if (question?.options.includes(text))
    return question.ticked ? { type: 'tick', option: text } : { type: 'answer', text }
  const toast = stage.toasts.findLast(each => !each.place && each.text.includes(text))
  if (!toast || searchOrder(stage).some(({ tree }) => findByText(tree, text, toast.text === text))) return undefined
  return { type: 'dismiss-toast', plugin: toast.plugin, text: toast.text }
}

/** What a click on a named element comes to, where that needs no pointer. */
function shortcut(stage: Stage, place: Place): Intent | undefined {
  if (Array.isArray(place)) return undefined
  const notice = 'text' in place && noticeClick(stage, place.text)
  if (notice) return notice
  const tabs = stage.placedPanes.length > 1 && 'text' in place ? stage.placedPanes : []
  const tab = tabs.find(
    ({ args }) => 'text' in place && (args.title ?? args.id) === place.text && args.id !== stage.shownPaneId,
  )
  if (tab) return { type: 'show-pane', id: tab.args.id }
  const { site, path } = findTarget(stage, place)
  const control = controlAt(site.controls, path)
  if (isA(control, 'Button') && !stage.isTerminal) return { type: 'press', site: site.id, path: control.path }
  const href = isA(control, 'Markdown') && 'text' in place ? linkHolding(control.node, place.text) : undefined
  return href === undefined ? undefined : { type: 'press', site: site.id, path, href }
}

const pointer = (action: 'down' | 'move' | 'up', at: Spot): Intent => ({ type: 'pointer', action, at })

/** The intents that a step stands for. Undefined when it is not something that a person does to a surface. */
async function intentsOf(stage: Stage, step: Step): Promise<Intent[] | undefined> {
  if ('event' in step) return undefined
  if ('wheel' in step) return [{ type: 'wheel', by: step.wheel, at: await spotOf(stage, step.at ?? [0, 0]) }]
  if ('hover' in step) return [pointer('move', await spotOf(stage, step.hover))]
  if ('click' in step) {
    const direct = shortcut(stage, step.click)
    if (direct) return [direct]
    const at = await spotOf(stage, step.click)
    return [pointer('down', at), pointer('up', at)]
  }
  if ('drag' in step) {
    const [from, to] = [await spotOf(stage, step.drag[0]), await spotOf(stage, step.drag[1], true)]
    return [pointer('down', from), pointer('move', to), pointer('up', to)]
  }
  if ('key' in step) return (step.key.match(/\S+/g) ?? ['space']).map(key => ({ type: 'key', key }))
  if ('type' in step) return characters(step.type).map(text => ({ type: 'text', text }))
  if ('resize' in step) return [{ type: 'resize', columns: step.resize[0], rows: step.resize[1] }]
  if ('press' in step) return [pressIntent(stage, step.press, step.link)]
  if ('select' in step) return [selectIntent(stage, step.select, step.value)]
  if ('input' in step) {
    const { input: key, text, submit = true } = step
    return [{ type: 'input', ...addressOfControl(stage, key, 'Input'), text, isSubmit: submit }]
  }
  if (!('answer' in step)) return undefined
  if (stage.questions.length > 0) return [{ type: 'answer', text: step.answer }]
  throw new Problem('No question is waiting for an answer.', { fix: 'Put this step after one that calls $.ui.ask.' })
}

function mount(stage: Stage, { mount: named, props = {}, requestId: given }: Extract<Step, { mount: unknown }>): void {
  const { name } = stage.options.mod
  const remark = siteRemark(stage.surface, named)
  if (remark) stage.remarks.add(remark)
  if (!raises(stage.surface, named)) return
  const component = shownAs(named)
  const isSingle = ['band', 'beside-prompt', 'backdrop', 'prompt'].includes(SITES[component].region)
  const known = requestIdNamed(stage.runtime.registrations, name, component)
  const open = component === 'Pane' ? stage.shownPaneId : undefined
  const requestId = (isSingle ? undefined : (given ?? open ?? known)) ?? SITES[component].requestId
  stage.mounts.set(siteId({ component, requestId }), { component, requestId, props: component === named ? props : {} })
  if (component !== 'Pane') return
  const pane = findPane(stage, requestId)
  const title = typeof props.title === 'string' ? props.title : name
  void openPane(stage, pane?.plugin ?? name, pane?.args ?? { id: requestId, title })
  showPane(stage, requestId)
}

function redraw(stage: Stage, named: Component): void {
  const component = shownAs(named)
  for (const site of stage.shown) if (site.request.component === component) site.needs = 'answer'
}

function reachClient(stage: Stage, { client: key, ...message }: Extract<Step, { client: string }>): Promise<void> {
  const found = findControl(stage, key, 'Client')
  if (!found) throw missingKey(stage, key, 'Client')
  return tellClient(stage, { site: found.site, plugin: found.control.plugin, key }, message)
}

/** Plays what the person sent. By then the prompt has the keys and is empty. */
async function send(stage: Stage, runner: Runner, play: () => Promise<void>): Promise<void> {
  blur(stage)
  Object.assign(stage, { draft: '', scrolledBack: 0, selection: undefined })
  await runner.play(play, 'person')
  stage.selectedText = undefined
}

/** A pane may open at any width only in answer to something deliberate, which these are not. */
const isIdleGesture = (intent: Intent): boolean =>
  ['wheel', 'resize', 'pointer-leave', 'threw'].includes(intent.type) ||
  (intent.type === 'pointer' && intent.action === 'move')

export async function playIntent(stage: Stage, intent: Intent, runner: Runner): Promise<void> {
  const before = stage.submitted
  stage.submitted = undefined
  await runner.start(() => perform(stage, intent), isIdleGesture(intent) ? 'unasked' : 'person')
  const text = stage.submitted as string | undefined
  if (text === undefined) stage.submitted = before
  else await send(stage, runner, () => (text.startsWith('/') ? stage.world.command(text) : stage.world.prompt(text)))
}

export async function playStep(stage: Stage, step: Step, runner: Runner): Promise<void> {
  const { world, runtime } = stage
  if ('command' in step) return send(stage, runner, () => world.command(step.command))
  if ('prompt' in step) return send(stage, runner, () => world.prompt(step.prompt))
  if ('advance' in step) return runner.play(() => world.advance(step.advance), 'clock')
  if ('turn' in step) return runner.play(() => world.playToTurn(step.turn), 'replay')
  if ('event' in step) return runner.start(() => runtime.raise(step.event, step.input ?? {}), 'unasked')
  if ('mount' in step) return runner.start(() => mount(stage, step), 'person')
  if ('redraw' in step) return runner.start(() => redraw(stage, step.redraw), 'unasked')
  if ('window' in step) return runner.start(() => runtime.setWindow(step.window), 'unasked')
  if ('client' in step) return runner.start(() => reachClient(stage, step), 'person')
  for (const intent of (await intentsOf(stage, step)) ?? []) await playIntent(stage, intent, runner)
}
