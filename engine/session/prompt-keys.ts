import { hotkeyClaims, isA } from '../sites/controls.ts'
import { editInput, inputHolding } from '../sites/fields.ts'
import { shownBox } from '../sites/hit-test.ts'
import { keyName, type KeyPress, typedBy } from '../sites/keys.ts'
import { metricsOf } from './measure-site.ts'
import { submitTicked, tick } from './notices.ts'
import { closeByHand } from './panes.ts'
import { clearPrompt, editPrompt, spliceBetween, takeCompletion, typeInPrompt } from './prompt-box.ts'
import { refusalOf } from './sending.ts'
import type { Stage } from './stage.ts'
import type { PendingQuestion } from './state/notices.ts'
import { press } from './work-control.ts'

/** What a key is bound to at the prompt, under the names that `ui.key` gives. */
export const PROMPT_ACTIONS: Record<string, string> = {
  return: 'chat:submit',
  escape: 'chat:cancel',
  'shift+tab': 'chat:cycleMode',
  up: 'history:previous',
  down: 'history:next',
  pageup: 'scroll:pageUp',
  pagedown: 'scroll:pageDown',
}

/** Whether the key was one of those that work a question with several answers. */
function keyAtTicks(question: PendingQuestion, name: string, numbered: string | undefined): boolean {
  const { options, highlighted, typed } = question
  if (name === 'tab') question.highlighted = options.length
  else if (name === 'return' && highlighted === options.length) submitTicked(question)
  else if (name === 'return' || (name === 'space' && !typed)) tick(question, options[highlighted])
  else if (numbered !== undefined) tick(question, numbered)
  else return false
  return true
}

/** A digit or Enter takes an option, until the person begins an answer in their own words. */
export function keyAtQuestion(question: PendingQuestion, key: KeyPress): void {
  const { options, highlighted, typed = '' } = question
  const name = keyName(key)
  const numbered = typed === '' && /^\d$/.test(name) ? options[Number(name) - 1] : undefined
  if (question.ticked && keyAtTicks(question, name, numbered)) return
  const stops = options.length + (question.ticked ? 1 : 0) || 1
  if (name === 'escape') question.settle()
  else if (name === 'return' || numbered !== undefined) question.settle(numbered ?? (typed || options[highlighted]))
  else if (name === 'up' || name === 'down') {
    question.highlighted = (highlighted + (name === 'up' ? -1 : 1) + stops) % stops
  } else question.typed = editInput(inputHolding(typed), key, false)?.text ?? typed
}

/** A bare digit in an empty prompt answers a Button that lies wholly in the band's window. */
async function answerBand(stage: Stage, digit: string): Promise<boolean> {
  const band = stage.window.isBandCollapsed ? undefined : stage.sites.band
  const { winner } = hotkeyClaims(band?.controls ?? [], digit)
  if (!band || !isA(winner, 'Button')) return false
  const box = shownBox(await metricsOf(stage, band), winner.path, band.offset)
  if (!box || box.top < 0 || box.top + box.rows > band.body.rows) return false
  await press(stage, band, winner)
  return true
}

/** Enter runs the command that is lit in the menu, however little of its name has been typed. A mistyped one stays. */
function submitDraft(stage: Stage): void {
  const { prompt, report } = stage
  const { lit, menu } = prompt
  // The menu lists only a few of Claude Code's own commands, and no alias.
  const isSpeltOut = lit === menu[0] && !refusalOf(stage, prompt.text)
  const text = (lit && !isSpeltOut ? lit.text : prompt.text).trim()
  const refusal = text.startsWith('/') && refusalOf(stage, text)
  if (refusal) return prompt.refuse(`${refusal.message} ${refusal.fix}`)
  if (text) report.addDeed({ type: 'send', text })
  clearPrompt(stage)
}

/** Whether the menu, or the suggestion, had a use for the key. */
function offerToMenu(stage: Stage, name: string): boolean {
  const { prompt } = stage
  const { menu, lit, suggestion } = prompt
  if (suggestion !== undefined && (name === 'tab' || name === 'right')) takeCompletion(stage, { text: suggestion })
  else if (menu[0] === undefined) return false
  else if (name === 'up' || name === 'down') prompt.stepMenu(name === 'up' ? -1 : 1)
  else if (name === 'escape') prompt.offer([])
  else if (name === 'tab' || (name === 'return' && lit && !lit.command)) takeCompletion(stage, lit ?? menu[0])
  else return false
  return true
}

const scrollBack =
  (rows: (stage: Stage) => number) =>
  (stage: Stage): void =>
    stage.window.scrollBack(rows(stage))
const halfPage = ({ window: { screen } }: Stage): number => Math.max(1, Math.floor((screen?.transcript.rows ?? 0) / 2))

/** What a `ui.key` hook may turn a key into at the prompt. With any other action there, the key goes on. */
export const PROMPT_REWRITES: Record<string, (stage: Stage) => void | Promise<void>> = {
  'chat:newline': stage => typeInPrompt(stage, '\n'),
  'scroll:lineUp': scrollBack(() => 1),
  'scroll:lineDown': scrollBack(() => -1),
  'scroll:pageUp': scrollBack(halfPage),
  'scroll:pageDown': scrollBack(stage => -halfPage(stage)),
  'scroll:top': scrollBack(() => Infinity),
  'scroll:bottom': scrollBack(() => -Infinity),
}

export async function keyAtPrompt(stage: Stage, key: KeyPress): Promise<void> {
  const name = keyName(key)
  const isEmpty = stage.prompt.isEmpty
  const shownPane = stage.panes.shown
  if (offerToMenu(stage, name)) return
  if (name === 'return') return submitDraft(stage)
  if (name === 'escape' && isEmpty && shownPane?.args.closeOnEscape) return closeByHand(stage, shownPane.args.id)
  if (isEmpty && /^\d$/.test(name) && (await answerBand(stage, name))) return
  const { draft } = stage.prompt
  const edited = editInput({ type: 'Input', ...draft }, key, false)
  if (edited) await editPrompt(stage, spliceBetween(draft, edited), key)

  const sites = stage.sites.shown.filter(site => site.isWindowed && site.tree)
  const typed = typedBy(key)
  const isHotkey = typed !== undefined && sites.some(({ controls }) => hotkeyClaims(controls, typed).claims.length > 0)
  if (sites.length === 0 || (typed !== undefined && !(isHotkey && isEmpty))) return
  const what = isHotkey ? `A hotkey works only while its site has the keys, so "${typed}"` : `"${name}"`
  stage.report.explainSilence(
    `${what} went to the prompt. Give the site the keys: click it, press ctrl+x tab, or open it with focus.`,
  )
}
