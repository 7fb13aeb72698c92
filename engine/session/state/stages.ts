import type { Surface } from '../../protocol/surface.ts'
import type { Stage } from '../stage.ts'

/** A stage for each surface that the session is drawn on. */
export class Stages {
  #all: Stage[] = []
  #acting?: Stage

  /** In the order that they came. */
  get all(): readonly Stage[] {
    return this.#all
  }

  /** The one that the person last did something on. A mod's call that names no surface means this one. */
  get acting(): Stage {
    const stage = this.#acting ?? this.#all[0]
    if (!stage) throw new Error('The session has no stage yet.')
    return stage
  }

  on(surface: Surface): Stage | undefined {
    return this.#all.find(stage => stage.surface === surface)
  }

  add(stage: Stage): Stage {
    this.#all.push(stage)
    return stage
  }
}
