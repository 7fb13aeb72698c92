import type { Notice, Question } from '../../protocol/frame.ts'
import type { Props } from '../site.ts'

export type Toast = Notice & {
  key?: string
  timeoutMs: number
  endsAt?: number
  /** The terminal's bar has one line: a toast there waits its turn, or replaces the plugin's last such one. */
  onBar?: 'waits' | 'replaces'
}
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
    const { plugin, key, onBar, text } = toast
    const own = this.#toasts.filter(each => each.plugin === plugin)
    const same = own.find(
      each => (key !== undefined && each.key === key) || (onBar === 'replaces' && each.onBar === onBar),
    )
    if (same && text) return void (this.#toasts = this.#toasts.map(each => (each === same ? toast : each)))
    // One that is still waiting gives way to the plugin's next, unseen.
    const gone = same ?? (onBar && text ? own.find(each => this.#isWaiting(each)) : undefined)
    const others = this.#toasts.filter(each => each !== gone)
    this.#toasts = text ? [...others, toast].slice(-KEPT_TOASTS) : others
  }

  /** A toast's time starts at the first call that finds it showing, or when the one that it waited for ended. */
  ageToasts(now: number): void {
    let barFreeAt: number | undefined = now
    this.#toasts = this.#toasts.filter(toast => {
      const start = toast.onBar ? barFreeAt : now
      if (start === undefined) return true
      const endsAt = (toast.endsAt ??= start + toast.timeoutMs)
      if (toast.onBar) barFreeAt = endsAt > now ? undefined : endsAt
      return endsAt > now
    })
  }

  #isWaiting(toast: Toast): boolean {
    return toast.onBar !== undefined && toast !== this.#toasts.find(({ onBar }) => onBar)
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
