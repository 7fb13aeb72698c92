import type { Notice, Question } from '../../protocol/frame.ts'
import type { Props } from '../site.ts'

export type Toast = Notice & { key?: string; timeoutMs: number; endsAt?: number }
export type PendingQuestion = Question & { highlighted: number; asked: Props; settle(answer?: string): void }

const KEPT_TOASTS = 50

/** What the mods tell or ask the person outside their sites: toasts, status lines and questions. */
export class Notices {
  #toasts: Toast[] = []
  readonly #status = new Map<string, string>()
  #questions: PendingQuestion[] = []

  get toasts(): readonly Toast[] {
    return this.#toasts
  }

  get status(): Notice[] {
    return Array.from(this.#status, ([plugin, text]) => ({ plugin, text }))
  }

  /** The one that is showing. The rest wait their turn. */
  get question(): PendingQuestion | undefined {
    return this.#questions[0]
  }

  /** It takes the place of the plugin's toast with the same key. With no text, it only takes that one down. */
  showToast(toast: Toast): void {
    const { plugin, key } = toast
    const same = key === undefined ? undefined : this.#toasts.find(each => each.plugin === plugin && each.key === key)
    const others = this.#toasts.filter(each => each !== same)
    this.#toasts = toast.text ? [...others, toast].slice(-KEPT_TOASTS) : others
  }

  /** A toast's time starts at the first call that finds it. */
  ageToasts(now: number): void {
    this.#toasts = this.#toasts.filter(toast => (toast.endsAt ??= now + toast.timeoutMs) > now)
  }

  dismissToast({ plugin, text }: Notice): void {
    const clicked = this.#toasts.findLast(toast => toast.plugin === plugin && toast.text === text && !toast.place)
    this.#toasts = this.#toasts.filter(toast => toast !== clicked)
  }

  dropToasts(): void {
    this.#toasts = []
  }

  setStatus(plugin: string, text: string | undefined): void {
    if (text) this.#status.set(plugin, text)
    else this.#status.delete(plugin)
  }

  /** Resolves with the answer, or with nothing when the question is dismissed. */
  ask(fields: Question & { asked: Props }, signal: AbortSignal): Promise<string | undefined> {
    return new Promise(resolve => {
      const dismiss = (): void => question.settle()
      const question: PendingQuestion = {
        ...fields,
        highlighted: 0,
        settle: answer => {
          signal.removeEventListener('abort', dismiss)
          this.#questions = this.#questions.filter(each => each !== question)
          resolve(answer)
        },
      }
      signal.addEventListener('abort', dismiss)
      this.#questions.push(question)
    })
  }
}
