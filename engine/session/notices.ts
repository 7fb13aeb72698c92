import type { Notice, Question } from '../protocol/frame.ts'
import { tickedAnswer } from '../protocol/ticked-answer.ts'
import type { Props } from './site.ts'
import type { PendingQuestion, Stage } from './stage.ts'

export type ToastArgs = { text: string; timeoutMs?: number; place?: 'bar'; key?: string; isRemoval?: true }
export type AskInput = {
  tool_use_id?: string
  questions?: { question?: string; options?: { label?: string }[]; multiSelect?: boolean }[]
}

const TOAST = { timeoutMs: 4000, characters: 2000, kept: 50 }

export function showToast(stage: Stage, plugin: string, args: ToastArgs): void {
  const { text, key, place, timeoutMs = TOAST.timeoutMs } = args
  const same = key === undefined ? undefined : stage.toasts.find(each => each.plugin === plugin && each.key === key)
  const leaving = same ?? (stage.toasts.length >= TOAST.kept ? stage.toasts[0] : undefined)
  stage.toasts = stage.toasts.filter(each => each !== leaving)
  if (args.isRemoval || !text) return
  // The main screen has nothing for a box to float over.
  const isOnBar = place === 'bar' || (stage.isTerminal && !stage.window.isFullscreen)
  const line = place === 'bar' || !isOnBar ? text : `${plugin}: ${text}`
  stage.toasts.push({ plugin, text: line.slice(0, TOAST.characters), key, timeoutMs, ...(isOnBar && { place: 'bar' }) })
  ageToasts(stage)
}

/** A toast's time runs on the virtual clock, and only while no pane holds toasts back. */
export function ageToasts(stage: Stage): void {
  if (stage.shownPane?.args.holdToasts) return
  const now = stage.world.clock.now()
  stage.toasts = stage.toasts.filter(toast => (toast.endsAt ??= now + toast.timeoutMs) > now)
}

export function dismissToast(stage: Stage, { plugin, text }: Notice): void {
  const clicked = stage.toasts.findLast(toast => toast.plugin === plugin && toast.text === text && !toast.place)
  stage.toasts = stage.toasts.filter(toast => toast !== clicked)
}

export function setStatus(stage: Stage, plugin: string, text: string | undefined): void {
  if (text) stage.status.set(plugin, text.slice(0, TOAST.characters))
  else stage.status.delete(plugin)
}

export function tick(question: PendingQuestion | undefined, option: string | undefined): void {
  if (!question?.ticked || option === undefined || !question.options.includes(option)) return
  const { ticked } = question
  question.ticked = ticked.includes(option) ? ticked.filter(each => each !== option) : [...ticked, option]
}

export function submitTicked(question: PendingQuestion | undefined): void {
  if (question && tickedAnswer(question)) question.settle(tickedAnswer(question))
}

function askOne(stage: Stage, fields: Question & { asked: Props }, signal: AbortSignal): Promise<string | undefined> {
  return new Promise(resolve => {
    const dismiss = (): void => question.settle()
    const question: PendingQuestion = {
      ...fields,
      highlighted: 0,
      settle(answer) {
        signal.removeEventListener('abort', dismiss)
        stage.questions = stage.questions.filter(each => each !== question)
        if (answer !== undefined) stage.deeds.push({ type: 'answer', text: answer })
        resolve(answer)
      },
    }
    signal.addEventListener('abort', dismiss)
    stage.questions.push(question)
  })
}

/** The floor of a mod's own AskUserQuestion call, which is what `$.ui.ask` makes. */
export async function askPerson(stage: Stage, plugin: string, input: AskInput, signal: AbortSignal): Promise<Props> {
  const { questions = [], tool_use_id = 'toolu_question' } = input
  const asked = { tool: 'AskUserQuestion', tool_use_id, questions }
  const answers: [string, string][] = []
  for (const { question = '', options = [], multiSelect } of questions) {
    const labels = options.map(({ label }) => label ?? '')
    const answer = await askOne(
      stage,
      { plugin, text: question, options: labels, asked, ...(multiSelect && { ticked: [] }) },
      signal,
    )
    if (answer === undefined) return { deny: 'The question was dismissed.' }
    answers.push([question, answer])
  }
  const text = answers.map(([question, answer]) => `${question} ${answer}`).join('\n')
  return { result: { questions, answers: Object.fromEntries(answers) }, text }
}
