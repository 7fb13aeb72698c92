import type { ShaderInput, ShaderProgram } from '../../../engine/protocol/shader.ts'
import type { Gpu } from './gpu.ts'
import { Inputs } from './inputs.ts'
import type { Size } from './targets.ts'

/** `composer` is the prompt box: left, bottom, right and top, each from 0 to 1. */
export type Layout = { points: Size; sharpness: number; composer: number[] }

/** Plays a shader forward in time. Frames fall at whole multiples of its frame time, so one time gives one picture. */
export class Player {
  readonly #gpu: Gpu
  readonly #program: ShaderProgram
  #layout: Layout | undefined
  #inputs: Inputs
  #waiting: ShaderInput[] = []
  /** The last frame that was played, and the one from which the buffers have been. */
  #frame: number | undefined
  #firstFrame = 0

  constructor(gpu: Gpu, program: ShaderProgram) {
    this.#gpu = gpu
    this.#program = program
    this.#inputs = new Inputs(program.values)
  }

  layOut(layout: Layout): void {
    const isResized =
      String([layout.points, layout.sharpness]) !== String([this.#layout?.points, this.#layout?.sharpness])
    this.#layout = layout
    if (isResized) this.#restart()
  }

  #restart(): void {
    this.#gpu.restart(this.#layout!.points, this.#layout!.sharpness)
    this.#frame = undefined
  }

  /** Forgets all that it has been fed, to play from the start again. */
  rewind(): void {
    this.#inputs = new Inputs(this.#program.values)
    this.#waiting = []
    if (this.#layout) this.#restart()
  }

  feed(...inputs: ShaderInput[]): void {
    this.#waiting = [...this.#waiting, ...inputs].sort((one, other) => one.time - other.time)
  }

  frameAt(time: number): number {
    return Math.floor((time * this.#program.fps) / 1000)
  }

  #run(frame: number, until: number, steps: number, only?: 'buffers' | 'picture'): void {
    const { fps, history } = this.#program
    while (this.#waiting[0] && this.#waiting[0].time <= until) this.#inputs.take(this.#waiting.shift()!)
    const { where, info } = this.#inputs.pointersAt(until, history > 0 && only !== 'picture')
    const count = frame - (history > 0 ? this.#firstFrame : 0)
    const scalars = {
      time: frame / fps,
      dt: steps / fps,
      frame: count,
      first: Number(count === 0),
      still: 0,
      pointerCount: where.length / 4,
    }
    const numbers = Object.fromEntries(Object.entries(scalars).map(([name, value]) => [name, [value]]))
    this.#gpu.run(
      { ...numbers, where, info, values: this.#inputs.valuesAt(until), composer: this.#layout!.composer },
      only,
    )
  }

  /**
   * Shows the frame at `time`, after those that it depends on, as far back as the program's `history`. With `mayDrop`,
   * the frames since the last are left out and `dt` is longer, as when the app falls behind.
   */
  show(time: number, mayDrop = false): void {
    const { fps, history } = this.#program
    const frame = this.frameAt(time)
    if (this.#frame !== undefined && frame <= this.#frame) {
      // Without memory the buffers are safe to run again, with what has been fed since.
      return this.#run(this.#frame, time, 1, history > 0 ? 'picture' : undefined)
    }
    if (this.#frame !== undefined && mayDrop) this.#run(frame, time, Math.min(frame - this.#frame, fps / 10))
    else {
      const from = Math.max((this.#frame ?? -1) + 1, frame - history)
      if (this.#frame === undefined) this.#firstFrame = from
      for (let each = from; each < frame; each++) this.#run(each, (each * 1000) / fps, 1, 'buffers')
      this.#run(frame, time, 1)
    }
    this.#frame = frame
  }
}
