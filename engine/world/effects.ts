import { type Reality, realityOf } from './reality.ts'
import type { Grants, Permission } from './world-contract.ts'

/** The real things that the user has allowed. */
export class Effects {
  /** Real work that has not ended, which whoever settles has to wait for. */
  readonly inFlight = new Set<Promise<unknown>>()
  readonly grants: Grants | undefined
  readonly reality: Reality | undefined
  #counts = new Map<string, number>()

  constructor(grants: Grants | undefined) {
    this.grants = grants
    this.reality = grants && realityOf(grants)
  }

  /** Real text as a mod may see it. With nothing allowed, no secret of the environment's can have reached it. */
  conceal(text: string): string {
    return this.reality && this.grants?.allow.length ? this.reality.secrets.conceal(text) : text
  }

  reveal(text: string): string {
    return this.reality?.secrets.reveal(text) ?? text
  }

  /**
   * Runs the effect unless another world already has. The nth identical call here is taken to be the nth identical call
   * there: so each surface, and a replay after a reload, shares one run, and pressing a button twice makes two.
   * Undefined when it is not granted.
   */
  once<Result>(
    permission: Permission,
    call: unknown,
    effect: (reality: Reality) => Promise<Result>,
  ): Promise<Result> | undefined {
    const { grants } = this
    if (!grants?.allow.includes(permission)) return undefined
    const name = JSON.stringify(call)
    const count = (this.#counts.get(name) ?? 0) + 1
    this.#counts.set(name, count)
    const key = `${count} ${name}`
    if (!grants.recorded.has(key) && !grants.isReplaying) grants.recorded.set(key, effect(realityOf(grants)))
    const result = grants.recorded.get(key) as Promise<Result> | undefined
    return result && this.waitFor(result)
  }

  waitFor<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): void => void this.inFlight.delete(ended)
    const ended: Promise<void> = work.then(forget, forget)
    this.inFlight.add(ended)
    return work
  }
}
