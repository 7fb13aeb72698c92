import type { ShaderInput, ShaderProgram } from '../../protocol/shader.ts'

type Untimed<Input> = Input extends unknown ? Omit<Input, 'time'> : never

/** A page that draws a frame afresh replays no further back than these reach. */
const KEPT_INPUTS = 256

/** A Shader from when it was first drawn. It has no program when its file or its values are refused. */
export class ShaderRun {
  readonly program: ShaderProgram | undefined
  readonly startedAt: number
  #inputs: ShaderInput[] = []

  constructor(program: ShaderProgram | undefined, now: number) {
    this.program = program
    this.startedAt = now
  }

  get inputs(): ShaderInput[] {
    return this.#inputs
  }

  get hasPointer(): boolean {
    const last = this.#inputs.findLast(({ type }) => type !== 'values')
    return last !== undefined && last.type !== 'leave'
  }

  feed(input: Untimed<ShaderInput>, now: number): void {
    const values = this.#inputs.findLast(({ type }) => type === 'values')
    const isSame = (one: ShaderInput | undefined) =>
      JSON.stringify(one) === JSON.stringify({ ...input, time: one?.time })
    if (input.type === 'values' && isSame(values)) return
    const all = [...this.#inputs, { ...input, time: now - this.startedAt }]
    this.#inputs = all.filter((one, index) => one === values || index >= all.length - KEPT_INPUTS)
  }
}
