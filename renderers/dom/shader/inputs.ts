import { clamp } from '../../../engine/protocol/clamp.ts'
import { MAX_POINTERS, type ShaderInput, type ShaderProgram } from '../../../engine/protocol/shader.ts'

/** The app eases a value to its next, at a pace that nobody has published. */
const EASE_MS = 250
const VALUE_STEPS = 1023
const LINGER_MS = 1000

type Place = { x: number; y: number }
type Pointer = Place & { isPress: boolean; isOverApp: boolean; was?: Place; cameAt?: number; leftAt?: number }

/** The `values` and pointers of one playing shader. Times are in milliseconds since it began. */
export class Inputs {
  readonly #ranges: ShaderProgram['values']
  #easing?: { from: number[]; to: number[]; since: number }
  #pointers: Pointer[] = []

  constructor(ranges: ShaderProgram['values']) {
    this.#ranges = ranges
  }

  take(input: ShaderInput): void {
    const { time } = input
    if (input.type === 'values') {
      const to = this.#ranges.map(({ name, low, high }) => {
        const share = clamp(((input.values[name] ?? low) - low) / (high - low), 0, 1) || 0
        return low + (Math.round(share * VALUE_STEPS) / VALUE_STEPS) * (high - low)
      })
      this.#easing = { from: this.#easing ? this.valuesAt(time) : to, to, since: time }
      return
    }
    const present = this.#pointers.filter(({ leftAt }) => leftAt === undefined)
    if (input.type === 'leave') return present.forEach(pointer => (pointer.leftAt = time))
    const place = { x: input.x, y: input.y, isOverApp: input.isOverApp ?? false }
    for (const pointer of present) {
      Object.assign(pointer, place)
      if (pointer.isPress && input.type === 'up') pointer.leftAt = time
    }
    const isPress = input.type === 'down'
    if (isPress || (input.type === 'move' && present.length === 0)) this.#pointers.push({ ...place, isPress })
    const oldest = this.#pointers.find(({ leftAt }) => leftAt !== undefined) ?? this.#pointers[0]
    if (this.#pointers.length > MAX_POINTERS) this.#pointers = this.#pointers.filter(pointer => pointer !== oldest)
    // The first frame to show a pointer sets this again. One that is drawn alone needs it from here.
    for (const pointer of this.#pointers) pointer.cameAt ??= time
  }

  valuesAt(time: number): number[] {
    const { from = [], to = [], since = 0 } = this.#easing ?? {}
    const share = clamp((time - since) / EASE_MS, 0, 1)
    return to.map((end, index) => end + (from[index]! - end) * (1 - share * share * (3 - 2 * share)))
  }

  /**
   * Each pointer's `where` and `info` in the frame at `time`. With `isNext`, no frame has been left out before it, so a
   * pointer that none has shown is new.
   */
  pointersAt(time: number, isNext: boolean): { where: number[]; info: number[] } {
    this.#pointers = this.#pointers.filter(({ leftAt = time }) => time - leftAt <= LINGER_MS)
    const frame = { where: [] as number[], info: [] as number[] }
    for (const pointer of this.#pointers) {
      const { x, y, was, isPress, isOverApp } = pointer
      if (!was && isNext)
        Object.assign(pointer, { cameAt: time, leftAt: pointer.leftAt === undefined ? undefined : time })
      const { cameAt = time, leftAt = time } = pointer
      frame.where.push(x, y, was?.x ?? x, was?.y ?? y)
      frame.info.push((time - cameAt) / 1000, Number(isPress), Number(isOverApp), (time - leftAt) / 1000)
      pointer.was = { x, y }
    }
    return frame
  }
}
