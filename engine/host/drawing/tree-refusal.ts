import type { Refusal } from '../../validator/validate-tree.ts'
import { HooksError } from '../hooks-error.ts'

/** A tree that the validator refused, in the frame that Claude Code puts around the reason. */
export class TreeRefusal extends HooksError {
  readonly refusal: Refusal

  constructor(component: string, refusal: Refusal) {
    super(`returned a tree ${component} refuses: ${refusal.reason}`)
    this.refusal = refusal
  }
}
