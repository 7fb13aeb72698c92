import type { FloorCall } from '../host/host-contract.ts'
import type { Surface } from '../protocol/surface.ts'
import { mintUuid } from '../transcript/plain-lines.ts'
import { blit } from './blit.ts'
import { type FocusArgs, focusFor } from './focusing.ts'
import { pluginsHooking } from './hooked.ts'
import { type AskInput, askPerson, setStatus, showToast, type ToastArgs } from './notices.ts'
import { type CloseInput, openPane, removePane } from './panes.ts'
import { type FillInput, fillPrompt, paintPrompt, suggestPrompt } from './prompt-box.ts'
import { type Mover, type ScrollArgs, scrollFor } from './scrolling.ts'
import type { Props } from './site.ts'
import type { Stage } from './stage.ts'
import type { OpenArgs } from './state/panes.ts'
import { clearTheme, setTheme } from './theme-calls.ts'
import { addNote, addRow } from './transcript-rows.ts'

const NO_SURFACE = 'no-surface: no app has attached yet'
const NEEDS_SURFACE = ['ui.scroll', 'ui.focus', 'ui.blit']

/** Asks again every site that one of this plugin's hooks may hear. */
function invalidate(stage: Stage, plugin: string): void {
  for (const site of stage.stages.all.flatMap(({ sites }) => sites.all)) {
    const { component, own } = site.request
    if (!own && pluginsHooking(stage.mods.runtime.registrations, component).includes(plugin)) site.needs = 'answer'
  }
}

function place(stage: Stage, plugin: string, { id }: { id: string }): Props {
  const requestId = mintUuid(`placed ${plugin} ${id}`)
  const isThere = stage.extras.rows.some(({ request }) => request.requestId === requestId)
  if (!isThere) addRow(stage, { component: 'Placed', requestId, props: { id, plugin } })
  return stage.stages.surfaces.length > 0
    ? { isPlaced: true, requestId }
    : { isPlaced: false, requestId, reason: NO_SURFACE }
}

function log(stage: Stage, plugin: string, { text, to }: { text: string; to?: string }, call: FloorCall): void {
  if (to === 'debug') return
  stage.report.addSaid({ type: 'log', text })
  const line = `${plugin}: ${text}`.replace(/\r\n?|\n/g, '\ufffd')
  addNote(stage, line)
  if (call.hook !== 'session.append') stage.mods.world.appendNotice(line)
}

async function notify(
  stage: Stage,
  _: string,
  input: { text: string; title: string },
  call: FloorCall,
): Promise<Props> {
  if (call.hook !== 'classic.Notification') await stage.mods.world.announceNotification(input.text, input.title)
  if (stage.stages.surfaces.length === 0) return { isSent: false, reason: 'no-surface' }
  return { isSent: true, channel: stage.isTerminal ? 'terminal_bell' : 'client' }
}

const listPanes = (stage: Stage, plugin: string): Props[] =>
  stage.panes.all
    .filter(pane => pane.plugin === plugin)
    .sort((one, other) => Number(other.isPlaced) - Number(one.isPlaced))
    .map(({ args: { id, title = id }, isPlaced }) => ({
      id,
      title,
      isShown: id === stage.panes.shown?.args.id,
      isFocused: stage.focus.isOn(`Pane:${id}`),
      isPlaced,
    }))

/** As with any call, a move that a mod makes from a handler or a timer skips its own hooks. */
function moverOf({ mods }: Stage, plugin: string, { isInHook, isAnswering }: FloorCall): Mover {
  const others = mods.runtime.registrations.map(hook => hook.plugin).filter(name => name !== plugin)
  return { plugin, isAnswering, heardBy: isInHook ? undefined : others }
}

/** What each `$` call resolves to. The guest has checked the shape of its argument. */
const CALLS: Record<string, (stage: Stage, plugin: string, input: never, call: FloorCall) => unknown> = {
  'ui.open': (stage, plugin, input: OpenArgs, call) => openPane(stage, plugin, input, call),
  'ui.close': (stage, _, input: CloseInput) => removePane(stage, input),
  'ui.panes': listPanes,
  'ui.scroll': (stage, plugin, input: ScrollArgs, call) => scrollFor(stage, moverOf(stage, plugin, call), input),
  'ui.focus': (stage, plugin, input: FocusArgs, call) =>
    focusFor(stage, moverOf(stage, plugin, call), input, call.hook === 'ui.render'),
  'ui.invalidate': (stage, plugin, { event }: { event?: string }) => {
    if (event === 'ui.render' || event === 'ui.resolve') invalidate(stage, plugin)
    if (event === 'command.describe') stage.mods.descriptions.clear()
  },
  'ui.blit': blit,
  'ui.toast': (stage, plugin, input: ToastArgs) => showToast(stage, plugin, input),
  'ui.status': (stage, plugin, { text }: { text?: string }) => setStatus(stage, plugin, text),
  'ui.log': log,
  'ui.notice': (stage, plugin, { text }: { text?: string }, call) =>
    text ? log(stage, plugin, { text }, call) : undefined,
  'ui.place': place,
  'ui.selection': ({ pointer: { selectedText } }) => (selectedText ? { text: selectedText } : undefined),
  'ui.copy': ({ stages: { surfaces } }, _, { surface = surfaces[0] }: { surface?: Surface }) =>
    surface && surfaces.includes(surface) ? { isCopied: true } : { isCopied: false, reason: 'no-surface' },
  'session.surface': ({ stages }) => stages.surfaces[0] ?? null,
  'session.surfaces': ({ stages }) => stages.surfaces,
  'ui.view': ({ stages }, _, { agentId }: { agentId?: string }, { isInHook }) => {
    if (isInHook && !stages.surfaces.includes('terminal')) return { deny: 'only a press changes an app’s view' }
    return agentId === undefined ? {} : { deny: 'modstage draws only the main conversation' }
  },
  'ui.notify': notify,
  'ui.cancelNotify': () => ({ isSent: false }),
  'prompt.read': ({ prompt }) => prompt.draft,
  'prompt.paint': paintPrompt,
  'theme.set': setTheme,
  'theme.clear': clearTheme,
}

/** What the engine answers to events of its own that no hook took. The rest get `{}`. */
const ENGINE_ANSWERS: Record<string, Props> = { 'ui.tip': { id: null }, 'ui.offer': { isShown: true } }

/** The floor beneath every hook: the sites' own calls are answered here, and the rest by the world. */
export function answerFloor(stage: Stage, call: FloorCall): unknown {
  const { event, input, plugin, signal } = call
  if (event === 'tool.call' && plugin !== undefined && (input as Props).tool === 'AskUserQuestion') {
    return askPerson(stage, plugin, input as AskInput, signal)
  }
  if (event === 'prompt.fill') return fillPrompt(stage, input as FillInput)
  if (event === 'prompt.suggest') return suggestPrompt(stage, input as FillInput)
  const isMove = event === 'ui.scroll' || event === 'ui.focus'
  const answer = Object.hasOwn(CALLS, event) && !(isMove && plugin === undefined) ? CALLS[event] : undefined
  if (!answer) return event.startsWith('ui.') ? (ENGINE_ANSWERS[event] ?? {}) : stage.mods.world.answer(call)
  if (stage.stages.surfaces.length === 0 && NEEDS_SURFACE.includes(event)) return { value: { deny: NO_SURFACE } }
  const value = answer(stage, plugin ?? stage.options.mod.name, input as never, call)
  return value instanceof Promise ? value.then((late: unknown) => ({ value: late })) : { value }
}
