import { isHosting, type Surface } from '../../protocol/surface.ts'
import type { Stage } from '../stage.ts'

/** A stage for each surface that the session is drawn on. */
export class Stages {
  #own?: Stage
  #attached: Stage[] = []
  #acting?: Stage

  /** Of the surface that the session was opened on, attached or not. */
  get own(): Stage {
    if (!this.#own) throw new Error('The session has no stage yet.')
    return this.#own
  }

  /** Those that are attached, in the order that they came. */
  get all(): readonly Stage[] {
    return this.#attached
  }

  /** What `$.session.surfaces()` gives. The terminal that a phone has joined is among them, and is not drawn. */
  get surfaces(): Surface[] {
    const terminal: Surface[] = isHosting(this.own.surface) ? [] : ['terminal']
    return [...new Set([...terminal, ...this.#attached.map(({ surface }) => surface)])]
  }

  /** The one that the person last did something on. A mod's call that names no surface means this one. */
  get acting(): Stage {
    return this.#acting ?? this.own
  }

  on(surface: Surface): Stage | undefined {
    return this.#attached.find(stage => stage.surface === surface)
  }

  has(stage: Stage): boolean {
    return this.#attached.includes(stage)
  }

  openOn(stage: Stage): void {
    this.#own = stage
  }

  attach(stage: Stage): void {
    this.#attached.push(stage)
  }

  detach(stage: Stage): void {
    this.#attached = this.#attached.filter(each => each !== stage)
    if (this.#acting === stage) this.#acting = undefined
  }

  actOn(stage: Stage): void {
    this.#acting = stage
  }
}
