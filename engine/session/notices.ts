import { tickedAnswer } from '../protocol/ticked-answer.ts'
import type { Props } from './site.ts'
import type { Shared, Stage } from './stage.ts'
import type { PendingQuestion } from './state/notices.ts'

export type ToastArgs = { text: string; timeoutMs?: number; place?: 'bar'; key?: string; isRemoval?: true }
export type AskInput = {
  tool_use_id?: string
  questions?: { question?: string; options?: { label?: string }[]; multiSelect?: boolean }[]
}

const TOAST = { timeoutMs: 4000, characters: 2000 }

export function showToast(stage: Stage, plugin: string, args: ToastArgs): void {
  const { text, key, place, timeoutMs = TOAST.timeoutMs } = args
  const said = args.isRemoval ? '' : text
  // The main screen has nothing for a box to float over.
  const isOnBar = place === 'bar' || (stage.isTerminal && !stage.window.size.isFullscreen)
  const line = (place === 'bar' || !isOnBar || !said ? said : `${plugin}: ${said}`).slice(0, TOAST.characters)
  const toast = { plugin, text: line, key, timeoutMs, ...(isOnBar && { place: 'bar' as const }) }
  stage.notices.showToast({ ...toast, ...(isOnBar && stage.isTerminal && { onBar: place ? 'waits' : 'replaces' }) })
  ageToasts(stage)
}

/** A toast's time runs on the virtual clock, and only while no pane holds toasts back. */
export function ageToasts({ panes, notices, mods }: Shared): void {
  if (!panes.shown?.args.holdToasts) notices.ageToasts(mods.world.clock.now())
}

export const setStatus = ({ notices }: Shared, plugin: string, text: string | undefined): void =>
  notices.setStatus(plugin, text?.slice(0, TOAST.characters))

export function tick(question: PendingQuestion | undefined, option: string | undefined): void {
  if (!question?.ticked || option === undefined || !question.options.includes(option)) return
  const { ticked } = question
  question.ticked = ticked.includes(option) ? ticked.filter(each => each !== option) : [...ticked, option]
}

export function submitTicked(question: PendingQuestion | undefined): void {
  if (question && tickedAnswer(question)) question.settle(tickedAnswer(question))
}

/** The floor of a mod's own AskUserQuestion call, which is what `$.ui.ask` makes. */
export async function askPerson(stage: Stage, plugin: string, input: AskInput, signal: AbortSignal): Promise<Props> {
  const { questions = [], tool_use_id = 'toolu_question' } = input
  const asked = { tool: 'AskUserQuestion', tool_use_id, questions }
  const answers: [string, string][] = []
  // As recorded, the keys go to the prompt afterwards, and not back to the site that had them.
  for (const { focus } of stage.stages.all) focus.blur()
  for (const { question = '', options = [], multiSelect } of questions) {
    const labels = options.map(({ label }) => label ?? '')
    const shown = { plugin, text: question, options: labels, asked, ...(multiSelect && { ticked: [] }) }
    const answer = await stage.mods.world.awaitPerson(stage.notices.ask(shown, signal))
    if (answer === undefined) return { deny: 'The question was dismissed.' }
    stage.report.addDeed({ type: 'answer', text: answer })
    answers.push([question, answer])
  }
  const text = answers.map(([question, answer]) => `${question} ${answer}`).join('\n')
  return { result: { questions, answers: Object.fromEntries(answers) }, text }
}
