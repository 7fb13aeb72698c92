import { clamp } from '../../protocol/clamp.ts'
import type { Decoration } from '../../protocol/frame.ts'
import type { Props } from '../site.ts'

/** `cursor` counts UTF-16 units. */
export type Draft = { text: string; cursor: number }

/** Taking it writes `text` over the word at the cursor. A command has the props of its CommandRow. */
export type Completion = { text: string; label: string; description?: string; argumentHint?: string; command?: Props }

const MENU_ROWS = 5

/** One surface's prompt box, and the menu above it. */
export class Prompt {
  #draft: Draft = { text: '', cursor: 0 }
  #suggestion?: string
  #argumentHint?: string
  #refusal?: string
  /** By the plugin that painted them. */
  readonly #decorations = new Map<string, Decoration[]>()
  #completions: Completion[] = []
  #lit = -1

  /** The same object until the next write. */
  get draft(): Draft {
    return this.#draft
  }

  get text(): string {
    return this.#draft.text
  }

  get isEmpty(): boolean {
    return this.text === ''
  }

  /** It shows while the box is empty. */
  get suggestion(): string | undefined {
    return this.isEmpty ? this.#suggestion : undefined
  }

  get ghost(): string | undefined {
    return this.suggestion ?? this.#argumentHint
  }

  /** Why Enter did not send the draft, until that is written again. */
  get refusal(): string | undefined {
    return this.#refusal
  }

  get decorations(): Decoration[] {
    return [...this.#decorations.values()].flat()
  }

  /** The completions that the menu has room for. */
  get menu(): Completion[] {
    const first = Math.max(0, this.#lit + 1 - MENU_ROWS)
    return this.#completions.slice(first, first + MENU_ROWS)
  }

  get lit(): Completion | undefined {
    return this.#completions[this.#lit]
  }

  write(text: string, cursor = text.length): void {
    if (text !== this.text) this.#decorations.clear()
    this.#draft = { text, cursor: clamp(cursor, 0, text.length) }
    this.#refusal = undefined
    this.offer([])
  }

  refuse(why: string): void {
    this.#refusal = why
  }

  suggest(text: string | undefined): void {
    this.#suggestion = text
  }

  paint(plugin: string, decorations: Decoration[]): void {
    this.#decorations.set(plugin, decorations)
  }

  /** The first command is lit at once. A mod's completions wait for an arrow. */
  offer(completions: Completion[], argumentHint?: string): void {
    this.#completions = completions
    this.#lit = completions[0]?.command ? 0 : -1
    this.#argumentHint = argumentHint
  }

  stepMenu(by: 1 | -1): void {
    const { length } = this.#completions
    this.#lit = (Math.max(this.#lit, by > 0 ? -1 : 0) + by + length) % length
  }
}
