import { type Control, hotkeyClaims, isA } from '../sites/controls.ts'
import { editInput, type InputState, insertText, type SelectState, steerSelect } from '../sites/fields.ts'
import { boxOf } from '../sites/hit-test.ts'
import { characters, keyName, type KeyPress, typedBy } from '../sites/keys.ts'
import type { ScrollWindow } from '../sites/scroll.ts'
import { BUTTON_ACTIONS, pressByAction } from './action-keys.ts'
import { focusSite, walkRing } from './focusing.ts'
import { isLive, tellClient } from './locate.ts'
import { metricsOf, windowOf } from './measure-site.ts'
import { closeByHand, nudgePane, showPane, toggleBand } from './panes.ts'
import { typeInPrompt } from './prompt-box.ts'
import { keyAtPrompt, keyAtQuestion, PROMPT_ACTIONS, PROMPT_REWRITES } from './prompt-keys.ts'
import { reveal, scrollSite } from './scrolling.ts'
import type { Props, Site } from './site.ts'
import type { Stage } from './stage.ts'
import type { ClientHold } from './state/pointer.ts'
import { changeInput, pick, press, submitInput } from './work-control.ts'

/** What a key is bound to in a pane or the band, under the names that `ui.key` gives. */
const SITE_ACTIONS: Record<string, string> = {
  tab: 'abovePrompt:next',
  'shift+tab': 'abovePrompt:previous',
  return: 'abovePrompt:press',
  escape: 'abovePrompt:leave',
  up: 'pane:scrollUp',
  down: 'pane:scrollDown',
  pageup: 'pane:pageUp',
  pagedown: 'pane:pageDown',
  home: 'pane:top',
  end: 'pane:bottom',
}
const BAND_ACTIONS: Record<string, string> = { left: 'abovePrompt:previous', right: 'abovePrompt:next' }
const SELECT_ACTIONS: Record<string, string> = {
  up: 'abovePrompt:highlightPrevious',
  down: 'abovePrompt:highlightNext',
}
const FIELD_KEYS = ['up', 'down', 'left', 'right', 'home', 'end']

const DISTANCES: Record<string, (window: ScrollWindow) => number> = {
  'pane:scrollUp': () => -1,
  'pane:scrollDown': () => 1,
  'pane:pageUp': ({ bodyRows }) => -bodyRows,
  'pane:pageDown': ({ bodyRows }) => bodyRows,
  'pane:top': ({ contentRows }) => 0 - contentRows,
  'pane:bottom': ({ contentRows }) => contentRows,
}

function actionOf(site: Site, press: KeyPress): string | undefined {
  const name = keyName(press)
  const control = site.ringControl
  if (isA(control, 'Select') && FIELD_KEYS.includes(name)) return SELECT_ACTIONS[name]
  if (isA(control, 'Input') && FIELD_KEYS.includes(name)) return undefined
  return SITE_ACTIONS[name] ?? (site.request.component === 'AbovePrompt' ? BAND_ACTIONS[name] : undefined)
}

async function pressRing(stage: Stage, site: Site): Promise<void> {
  const { ring, ringControl: control } = site
  if (ring?.kind === 'close') await closeByHand(stage, site.request.requestId)
  else if (ring?.kind === 'tab') showPane(stage, ring.id)
  else if (isA(control, 'Button')) await press(stage, site, control)
  else if (isA(control, 'Input')) await submitInput(stage, site, control)
  else if (isA(control, 'Select')) {
    const { highlighted } = site.fieldOf(control) as SelectState
    await pick(stage, site, control, control.node.props.options[highlighted]?.value)
  } else stage.report.explainSilence('The focus ring is on nothing. Press tab first, or give a control autoFocus.')
}

async function leaveSite(stage: Stage, site: Site): Promise<void> {
  stage.focus.blur()
  if (site === stage.sites.pane && stage.panes.shown?.args.closeOnEscape)
    await closeByHand(stage, site.request.requestId)
}

/** Whether the field under the ring had a use for the key. */
async function offerToField(stage: Stage, site: Site, control: Control | undefined, key: KeyPress): Promise<boolean> {
  if (isA(control, 'Select')) {
    const state = steerSelect(control.node, site.fieldOf(control) as SelectState, key)
    if (state) site.setField(control, state)
    return state !== undefined
  }
  if (!isA(control, 'Input')) return false
  const rowStarts = stage.isTerminal ? boxOf(await metricsOf(stage, site), control.path)?.rowStarts : undefined
  const state = editInput(site.fieldOf(control) as InputState, key, (control.node.props.rows ?? 1) > 1, rowStarts)
  const direction = { up: -1 as const, down: 1 as const }[keyName(key)]
  if (state) await changeInput(stage, site, control, state)
  else if (direction) await walkRing(stage, site, direction, 'arrow')
  return state !== undefined || direction !== undefined
}

async function runAction(stage: Stage, site: Site, action: string): Promise<void> {
  const by = DISTANCES[action]
  if (by) {
    const isArrow = action.startsWith('pane:scroll')
    const window = await windowOf(stage, site)
    if (isArrow && window.lastOffset === 0) await walkRing(stage, site, by(window) > 0 ? 1 : -1, 'arrow')
    else await scrollSite(stage, site, { by })
  } else if (action === 'abovePrompt:next') await walkRing(stage, site, 1, 'tab')
  else if (action === 'abovePrompt:previous') await walkRing(stage, site, -1, 'tab')
  else if (action === 'abovePrompt:press') await pressRing(stage, site)
  else if (action === 'abovePrompt:leave') await leaveSite(stage, site)
  else if (action === 'pane:grow' || action === 'pane:shrink') nudgePane(stage, action === 'pane:grow' ? 1 : -1)
  else if (action.startsWith('abovePrompt:highlight')) {
    await offerToField(stage, site, site.ringControl, { key: action.endsWith('Next') ? 'down' : 'up' })
  }
}

async function keyAtSite(stage: Stage, site: Site, key: KeyPress): Promise<void> {
  const control = site.ringControl
  const isField = stage.isTerminal && (isA(control, 'Input') || isA(control, 'Select'))
  const fieldRows = async (): Promise<number | undefined> =>
    isField ? boxOf(await metricsOf(stage, site), control.path)?.rows : undefined
  const rows = await fieldRows()
  if (await offerToField(stage, site, control, key)) {
    // A field that has opened or grown is kept in view.
    if (control && site.ringControl?.key === control.key && (await fieldRows()) !== rows)
      await reveal(stage, site, control.path)
    return
  }
  const action = actionOf(site, key)
  if (action) return runAction(stage, site, action)
  const typed = typedBy(key)
  if (typed === undefined) return
  const { winner, claims } = hotkeyClaims(site.controls, typed)
  if (isA(winner, 'Button')) return press(stage, site, winner)
  // Text that a site has no use for takes the keys back to the prompt.
  stage.focus.blur()
  await typeInPrompt(stage, typed, key)
  stage.report.explainSilence(
    claims.length > 0
      ? `Two mods claim the hotkey "${typed}", so it presses neither.`
      : `No Button has the hotkey "${typed}", so it went to the prompt.`,
  )
}

/** A band with nothing to work and nothing to scroll is passed over. */
async function bandTakingKeys(stage: Stage): Promise<Site | undefined> {
  const band = stage.window.isBandCollapsed ? undefined : stage.sites.band
  return band && (band.stops.length > 0 || (await windowOf(stage, band)).lastOffset > 0) ? band : undefined
}

/** `ctrl+x tab`: through the band's controls, then through the panes, then back to the prompt. */
async function cycleKeys(stage: Stage): Promise<void> {
  const [site, paneSite] = [stage.focus.site, stage.sites.pane]
  const { placed, shown } = stage.panes
  const band = await bandTakingKeys(stage)
  if (site && site === paneSite) {
    const next = site.request.seat === 'full' ? undefined : placed[placed.findIndex(pane => pane === shown) + 1]
    return next ? showPane(stage, next.args.id) : stage.focus.blur()
  }
  if (band && site !== band) return focusSite(stage, band.id)
  const isAtEnd = band?.ringControl === band?.stops.at(-1)
  if (band && band.stops.length > 0 && !(isAtEnd && paneSite)) return walkRing(stage, band, 1, 'tab')
  if (paneSite) return focusSite(stage, paneSite.id)
  stage.focus.blur()
  if (!band) stage.report.explainSilence('There is no pane or band to give the keys to.')
}

const nudging =
  (direction: 1 | -1) =>
  (stage: Stage): void => {
    if (stage.focus.site === stage.sites.pane) nudgePane(stage, direction)
  }

const CHORDS: Record<string, (stage: Stage) => void | Promise<void>> = {
  tab: cycleKeys,
  'ctrl+a': toggleBand,
  up: nudging(1),
  left: nudging(1),
  down: nudging(-1),
  right: nudging(-1),
  x: stage => {
    const site = stage.focus.site
    if (site && site === stage.sites.pane) return closeByHand(stage, site.request.requestId)
    stage.report.explainSilence('ctrl+x x closes the pane that has the keys, and none has.')
  },
}

/** The Client that hears this key: one that was clicked, or the one under the ring of a pane in the full seat. */
function clientWithKeys(stage: Stage, { key }: KeyPress): ClientHold | undefined {
  const { client, site } = stage.focus
  if (client) return isLive(stage, client) ? client : undefined
  const control = site?.ringControl
  return site && isA(control, 'Client') && key !== 'tab'
    ? { site, plugin: control.plugin, key: control.key }
    : undefined
}

/** Lets `ui.key` hooks take the key or swap its action. Resolves to what reached the engine. */
async function offerToHooks(
  stage: Stage,
  site: Site | undefined,
  key: KeyPress,
): Promise<{ action?: string } | undefined> {
  const action = (site ? actionOf(site, key) : PROMPT_ACTIONS[keyName(key)]) ?? BUTTON_ACTIONS[keyName(key)]
  const isRaised = stage.isTerminal && (!site || site.isWindowed) && site?.request.seat !== 'full'
  if (!isRaised || !stage.mods.runtime.hears('ui.key')) return {}
  const plugin = site?.ringControl?.plugin ?? site?.request.plugin
  const where = site ? site.address : { component: 'Prompt', requestId: 'site:prompt' }
  let reached: { action?: string } | undefined
  const onReached = ({ action: left }: Props): void => {
    reached = left === action ? {} : { action: left as string | undefined }
  }
  const input = { ...key, ...where, ...(plugin && { plugin }), ...(action && { action }) }
  stage.report.addDeed({ type: 'hooked-key' })
  await stage.mods.runtime.raise('ui.key', input, { onReached })
  return reached
}

export async function pressKey(stage: Stage, pressed: KeyPress): Promise<void> {
  const name = keyName(pressed)
  if (stage.notices.question) return keyAtQuestion(stage.notices.question, pressed)
  if (name !== 'escape') stage.pointer.select(undefined)
  const part = stage.focus.chordPart(name)
  if (part === 'first') return
  const isChord = part === 'second'
  if (isChord && Object.hasOwn(CHORDS, name)) return CHORDS[name]?.(stage)
  const key = isChord ? { key: `ctrl+x ${name}` } : pressed
  if (isChord && (await pressByAction(stage, key.key))) return

  const client = clientWithKeys(stage, key)
  if (client && name !== 'escape') return tellClient(stage, client, { key })
  if (stage.focus.client) {
    stage.focus.blur()
    if (client) return
  }
  const site = stage.focus.site
  const reached = await offerToHooks(stage, site, key)
  if (!reached) return
  const { action } = reached
  if (!action && (await pressByAction(stage, keyName(key)))) return
  if (!site)
    return action && Object.hasOwn(PROMPT_REWRITES, action) ? PROMPT_REWRITES[action]?.(stage) : keyAtPrompt(stage, key)
  await (action ? runAction(stage, site, action) : keyAtSite(stage, site, key))
}

/** Several characters at once, as a paste or an input method gives them. No `ui.key` is raised. */
export async function pasteText(stage: Stage, text: string): Promise<void> {
  const { site } = stage.focus
  const control = site?.ringControl
  const client = clientWithKeys(stage, { key: text })
  const { question } = stage.notices
  if (question) question.typed = (question.typed ?? '') + text
  else if (client) {
    for (const key of characters(text)) await tellClient(stage, client, { key: { key: key === ' ' ? 'space' : key } })
  } else if (site && isA(control, 'Input')) {
    const lines = text.replace(/\r\n?|\n/g, (control.node.props.rows ?? 1) > 1 ? '\n' : ' ')
    await changeInput(stage, site, control, insertText(site.fieldOf(control) as InputState, lines))
  } else {
    stage.focus.blur()
    await typeInPrompt(stage, text)
  }
}
