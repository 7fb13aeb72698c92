import type { Frame, SiteFrame } from '../protocol/frame.ts'
import type { Intent, Spot } from '../protocol/intent.ts'
import type { Outcome } from '../protocol/outcome.ts'
import type { Place, Step } from '../protocol/step.ts'
import { SURFACES } from '../protocol/surface.ts'
import type { Deed, Driver, Session } from '../session/session-contract.ts'
import { controlAt, controlsOf, isA } from '../sites/controls.ts'
import { inputHolding } from '../sites/fields.ts'
import { characters } from '../sites/keys.ts'
import type { View } from './find.ts'
import { deedOfMark, nameDeed } from './name-deed.ts'
import { cellPlaceOf, isSameCell, placeOf, viewOf, wholeCell } from './places.ts'
import { playStep } from './play-step.ts'

/** What came of an action, and the steps that it was. Each says `on` which surfaces it belongs. */
export type Action = Outcome & { steps: Step[] }

const HOME: Place = [0, 0]

/** An action as it was played. */
type Account = {
  /** The keys and cells themselves, which mean something on this surface alone. */
  literal?: Step[]
  /** What they came to, by name. */
  named?: Step[]
  /** The literal steps did more than the named ones say. */
  didMore?: boolean
}

const offsetsOf = ({ sites }: Frame): string => sites.flatMap(({ view }) => view.offset || []).join()

const isPointerInClient = ({ tree, view }: SiteFrame): boolean => isA(controlAt(controlsOf(tree), view.hover), 'Client')

/** A step that names an Input leaves its cursor at the end. */
function leftCursorAtEnd({ sites }: Frame, deed: Deed): boolean {
  const field = deed.type === 'input' && sites.find(({ id }) => id === deed.site)?.view.fields[deed.path]
  return !field || field.type !== 'Input' || field.cursor === inputHolding(field.text).cursor
}

/**
 * Turns a person's actions on one surface into steps. An action is done by playing its step, so a replay cannot do
 * anything else.
 */
export class Recorder {
  readonly #session: Pick<Session, 'frame' | 'drive'>
  readonly #story: View['story']
  /** The pointer is down here, on something that does not answer until it moves or is released. */
  #pressed: Spot | undefined
  /** The pointer has moved here, and no mod has heard of it. Of many such moves, only the last needs a step. */
  #resting: Spot | 'gone' | undefined
  /** The last step that moved the pointer left it in the window. */
  #isInWindow = false

  constructor(session: Pick<Session, 'frame' | 'drive'>, story: View['story']) {
    this.#session = session
    this.#story = story
  }

  async act(intent: Intent, isLinked: boolean): Promise<Action> {
    let account: Account = {}
    let resting: Step[] = []
    const outcome = await this.#session.drive(async driver => {
      if (this.#resting) resting = this.restingSteps(driver.frame())
      account = await this.#play(driver, intent)
    })
    const { frame } = outcome
    const { literal = [], named = [], didMore } = account
    const here = (steps: Step[]): Step[] => steps.map(step => ({ ...step, on: frame.surface }))
    const isNamed = named.length > 0 && !didMore
    // A later move to where the pointer rests would be heard by a Client that has been drawn there since.
    const needsPointer = isNamed ? frame.sites.some(isPointerInClient) : literal.length > 0
    const own = [...(needsPointer ? resting : []), ...(isNamed ? [] : here(literal))]
    for (const step of own) this.hear(step)
    if (isNamed) return { ...outcome, steps: [...own, ...(isLinked ? named : here(named))] }
    const on = SURFACES.filter(other => other !== frame.surface)
    return { ...outcome, steps: [...own, ...(isLinked ? named.map(step => ({ ...step, on })) : [])] }
  }

  /** The step that puts the pointer where it rests, if the steps so far do not. */
  restingSteps(frame = this.#session.frame()): Step[] {
    const spot = this.#resting
    if (spot === undefined) return []
    const isOnScreen = spot !== 'gone' && 'screen' in spot
    const isOverSite = spot !== 'gone' && frame.sites.some(({ view }) => view.hover !== undefined)
    const place = isOnScreen || isOverSite ? cellPlaceOf({ frame, story: this.#story }, spot) : undefined
    return place || this.#isInWindow ? [{ hover: place ?? null, on: frame.surface }] : []
  }

  /** A step has been played that was no action of the person's. */
  hear(step: Step): void {
    if (!('hover' in step)) return
    this.#resting = undefined
    this.#isInWindow = step.hover !== null
  }

  async #play(driver: Driver, intent: Intent): Promise<Account> {
    switch (intent.type) {
      case 'pointer':
        if (intent.action === 'move') return this.#move(driver, intent.at)
        return intent.action === 'down' ? this.#press(driver, intent.at) : this.#release(driver, intent.at)
      case 'pointer-leave':
        return this.#move(driver, undefined)
      case 'wheel': {
        const spot = 'site' in intent.at ? { site: intent.at.site, cell: wholeCell(intent.at.cell) } : intent.at
        const at = cellPlaceOf(viewOf(driver), spot)
        return at ? this.#literally(driver, { wheel: Math.trunc(intent.by), at }) : this.#idly(driver, intent)
      }
      case 'key':
        return this.#literally(driver, { key: intent.key === ' ' ? 'space' : intent.key })
      case 'text':
        return this.#literally(
          driver,
          characters(intent.text).length > 1 ? { paste: intent.text } : { type: intent.text },
        )
      case 'blur':
        return driver.frame().prompt.isFocused ? {} : this.#literally(driver, { focus: 'prompt' })
      case 'resize': {
        const { type: _, ...sizes } = intent
        return this.#literally(driver, { resize: sizes })
      }
      case 'threw':
      case 'unheard-scroll':
        return this.#idly(driver, intent)
      default: {
        const step = nameDeed(viewOf(driver), intent)
        if (!step) return this.#idly(driver, intent)
        await playStep(driver, step)
        // Each surface has a keyboard of its own.
        return intent.type === 'focus' ? { literal: [step] } : { named: [step] }
      }
    }
  }

  /** For an intent that leaves nothing to replay, though the session may have something to say of it. */
  async #idly(driver: Driver, intent: Intent): Promise<Account> {
    await driver.act(intent)
    return {}
  }

  /** `meant` is the deed that the step is known to come to, where the session does not tell of it. */
  async #literally(driver: Driver, step: Step, meant?: Deed): Promise<Account> {
    const view = viewOf(driver)
    const wasBusy = driver.held().isChordOpen || view.frame.sites.some(site => site.view.selection)
    const told = await playStep(driver, step)
    const deeds = meant ? [meant] : told
    const named = deeds.flatMap(deed => nameDeed(view, deed) ?? [])
    if (named.length === 0) return { literal: [step] }
    const after = driver.frame()
    const hasScrolled = offsetsOf(after) !== offsetsOf(view.frame) && !('click' in step)
    const isHooked = deeds.some(({ type }) => type === 'hooked-key')
    const didMore = wasBusy || hasScrolled || isHooked || !deeds.every(deed => leftCursorAtEnd(after, deed))
    return { literal: [step], named, didMore }
  }

  /** Whether the mod, or the scroll bar, answers the pointer at this spot as it comes. */
  async #isAnswered(driver: Driver, spot: Spot): Promise<boolean> {
    const { site, path, isOnScrollBar = false } = await driver.locate(spot)
    const tree = driver.frame().sites.find(({ id }) => id === site)?.tree
    return isOnScrollBar || isA(controlAt(controlsOf(tree), path), 'Client')
  }

  async #press(driver: Driver, spot: Spot): Promise<Account> {
    this.#pressed = (await this.#isAnswered(driver, spot)) ? undefined : spot
    const down = !this.#pressed && (await placeOf(driver, spot))
    return down ? this.#literally(driver, { down }) : {}
  }

  async #move(driver: Driver, spot: Spot | undefined): Promise<Account> {
    const literal: Step[] = []
    if (this.#pressed && spot) {
      if (isSameCell(this.#pressed, spot)) return {}
      const down = await placeOf(driver, this.#pressed)
      this.#pressed = undefined
      if (down) literal.push({ down })
      if (down) await playStep(driver, { down })
    }
    const held = driver.held()
    if (held.isPointerDown || held.isPointerInClient || (spot && (await this.#isAnswered(driver, spot)))) {
      const step = { hover: (spot && (await placeOf(driver, spot))) ?? null }
      await playStep(driver, step)
      return { literal: [...literal, step] }
    }
    const before = viewOf(driver)
    await driver.act(spot ? { type: 'pointer', action: 'move', at: spot } : { type: 'pointer-leave' })
    this.#resting = spot ?? 'gone'
    if (offsetsOf(driver.frame()) === offsetsOf(before.frame)) return { literal }
    // A hover style has shortened the tree, and the window has moved for good.
    return { literal: [...literal, { hover: (spot && cellPlaceOf(before, spot)) ?? null }] }
  }

  async #release(driver: Driver, spot: Spot): Promise<Account> {
    const pressed = this.#pressed
    this.#pressed = undefined
    if (!pressed) {
      const up = driver.held().isPointerDown && ((await placeOf(driver, spot)) ?? HOME)
      return up ? this.#literally(driver, { up }) : {}
    }
    const [click, { mark }] = [await placeOf(driver, pressed), await driver.locate(pressed)]
    if (!click) return this.#play(driver, { type: 'blur' })
    const frame = driver.frame()
    return this.#literally(driver, { click }, mark && frame.window.isFullscreen ? deedOfMark(frame, mark) : undefined)
  }
}
