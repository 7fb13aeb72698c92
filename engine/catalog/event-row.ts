import type { Fields } from '../protocol/fields.ts'
import type { Shape } from './value-rules.ts'

/** Who hears an event, and what a hook may pass to `next` and answer. */
export type EventRow = {
  /** Fields that a rewrite must carry on as they came. */
  pins?: string
  /** Fields that a rewrite may leave out, and gets back, but may not change. */
  keeps?: string
  /** What a rewrite must hold. */
  needs?: Shape
  answer?: Shape
  /** Whether this answer, which is no object, will do. */
  otherAnswer?(answer: unknown): boolean
  /** A string field that stands in for the whole answer. */
  refusal?: string
  /** The effect has happened once `next` resolved, so a refusal after that fails the hook. */
  isFinal?: true
  /** `validate` counts a hook on any other event as a gate. */
  cannotRefuse?: true
  /** It streams, and each chunk has this string field. */
  chunkTag?: string
  /** It is about one plugin's site or control, and a hook whose matcher names no `plugin` hears only its own. */
  owner?: 'site' | 'control'
  /** A glob or a negation passes over it. */
  isHeardByName?: true
  /** The turn waits for its hooks, so nothing that they queue behind the turn could ever run. */
  holdsTurn?: true
  /** Whether this input is the person's own act. Only a hook on one may place a pane at any width. */
  isPersons?(input: Fields): boolean
  /** A hook's own time in a session, where that is less than usual. */
  budgetMs?: number
  /** All its hooks share that time, their `$` calls included, and are then cut short. */
  isCutShort?: true
  /** That time ends once a hook has passed it on or taken it, though the hooks have not answered. */
  canBeTaken?: true
  /** How long in all a hook's `$` calls may hold it. */
  heldMs?: number
  /** A test's `$` cannot raise it. */
  isNotInKit?: true
}
