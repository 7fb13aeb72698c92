import type { SourcePlace } from '../../protocol/problem.ts'
import { HooksError, readThrown } from '../hooks-error.ts'
import { placesIn } from '../realm/scripts.ts'

export class LoadError extends HooksError {
  readonly place: SourcePlace | undefined

  constructor(plugin: string, cause: unknown) {
    const { message, stack } = readThrown(cause)
    super(`${plugin}: hooks module did not load: ${message}`)
    this.place = placesIn(stack)[0]
    if (this.place) this.stack = stack
  }
}
