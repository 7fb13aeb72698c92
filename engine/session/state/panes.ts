import type { Extent } from '../../protocol/room.ts'
import { DOCK_FLOOR, UNASKED_FLOOR } from '../../sites/seats.ts'

export type OpenArgs = Partial<Extent> & {
  id: string
  title?: string
  focus?: true
  closeOnEscape?: true
  holdToasts?: true
  backgroundColor?: string
  placement?: 'widget' | 'full'
  wait?: true
}
export type Closing = { origin: { kind: string }; value?: unknown }

type OpenPane = {
  plugin: string
  args: OpenArgs
  /** False while it waits for a surface with room for it. */
  isPlaced: boolean
  /** The person asked for the whole window, and gets it whenever the pane has the keys. */
  mayFill: boolean
  onClose: ((closing: Closing) => void)[]
}
export type Pane = Readonly<Omit<OpenPane, 'onClose'>>

/** The session's open panes, which every surface shows. */
export class Panes {
  #open: OpenPane[] = []
  #shownId?: string
  /** Those that the person has opened, and not closed by hand since. */
  readonly #familiar = new Set<string>()

  get all(): readonly Pane[] {
    return this.#open
  }

  get placed(): Pane[] {
    return this.#open.filter(({ isPlaced }) => isPlaced)
  }

  get shown(): Pane | undefined {
    return this.find(this.#shownId)
  }

  find(id: string | undefined): Pane | undefined {
    return this.#find(id)
  }

  /** The narrowest terminal that shows this pane unasked. */
  leastColumns(id: string): number {
    return this.#familiar.has(id) ? DOCK_FLOOR : UNASKED_FLOOR
  }

  /** Opens a pane, or gives an open one new arguments. `isAsked`: in answer to the person. */
  open(plugin: string, args: OpenArgs, isAsked: boolean): Pane {
    const pane = this.#find(args.id) ?? { plugin, args, isPlaced: false, mayFill: false, onClose: [] }
    if (!this.#open.includes(pane)) this.#open.push(pane)
    if (isAsked) this.#familiar.add(args.id)
    return Object.assign(pane, { plugin, args, mayFill: args.placement === 'full' && (isAsked || pane.mayFill) })
  }

  place(id: string): void {
    const pane = this.#find(id)
    if (pane) pane.isPlaced = true
  }

  show(id: string): void {
    this.#shownId = id
  }

  closed(id: string): Promise<Closing> {
    return new Promise(resolve => this.#find(id)?.onClose.push(resolve))
  }

  close(id: string, closing: Closing): void {
    const pane = this.#find(id)
    if (closing.origin?.kind === 'person') this.#familiar.delete(id)
    this.#open = this.#open.filter(each => each !== pane)
    if (this.#shownId === id) this.#shownId = this.placed.at(-1)?.args.id
    for (const resolve of pane?.onClose ?? []) resolve(closing)
  }

  #find(id: string | undefined): OpenPane | undefined {
    return this.#open.find(({ args }) => args.id === id)
  }
}
