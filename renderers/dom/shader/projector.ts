import type { Playback, ShaderInput, ShaderProgram } from '../../../engine/protocol/shader.ts'
import { Gpu } from './gpu.ts'
import { Player } from './player.ts'
import { scenePicture } from './scene-picture.ts'
import type { Size } from './targets.ts'

/** The story's clock comes in steps. One up to this long is played through in real time, and a longer is a leap. */
const LONGEST_STEP_MS = 500
const POINTER_EVENTS = { pointerdown: 'down', pointermove: 'move', pointerup: 'up', pointerleave: 'leave' } as const

/** Shows a shader on a canvas in a backdrop: it follows the story's clock, the window's size, the Svg and the pointer. */
export class Projector {
  readonly #canvas: HTMLCanvasElement
  readonly #window: Element
  readonly #gl: WebGL2RenderingContext
  readonly #gpu: Gpu
  readonly #player: Player
  readonly #sharpness: number
  readonly #isFrozen: boolean
  readonly #stopped = new AbortController()
  readonly #sizes = new ResizeObserver(() => void this.update(this.#playback))
  #playback: Playback = { time: 0, inputs: [] }
  #fed = new Set<string>()
  #scene: { key: string; ready: Promise<void> } | undefined
  #time: number | undefined
  #tick: number | undefined
  #hasPointer = false

  /** Throws if the browser cannot play it. */
  constructor(canvas: HTMLCanvasElement, program: ShaderProgram, isFrozen: boolean) {
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false, preserveDrawingBuffer: true })
    if (!gl) throw new Error('this browser has no WebGL2')
    this.#canvas = canvas
    this.#window = canvas.closest('.host-window') ?? canvas.parentElement!
    this.#gl = gl
    this.#gpu = new Gpu(gl, program)
    this.#player = new Player(this.#gpu, program)
    this.#sharpness = Math.min(program.sharpness, devicePixelRatio)
    this.#isFrozen = isFrozen
    if (isFrozen) return
    this.#sizes.observe(canvas)
    for (const [name, type] of Object.entries(POINTER_EVENTS)) {
      const listen = (event: Event) => this.#point(type, event as PointerEvent)
      this.#window.addEventListener(name, listen, { signal: this.#stopped.signal })
    }
  }

  #shareOf(x: number, y: number): [number, number] {
    const { left, bottom, width, height } = this.#canvas.getBoundingClientRect()
    return [(x - left) / width, (bottom - y) / height]
  }

  /** The engine hears only of the bare backdrop, so while the real pointer is here it is followed in the page. */
  #point(type: Exclude<ShaderInput['type'], 'values'>, { clientX, clientY, target }: PointerEvent): void {
    const [x, y] = this.#shareOf(clientX, clientY)
    const isOverApp = !(target as Element).closest('.host-backdrop')
    this.#hasPointer = type !== 'leave'
    this.#player.feed({ type, x, y, isOverApp, time: this.#time ?? 0 })
    if (this.#time === this.#playback.time) this.#playOn(true)
  }

  #layOut(): Promise<void> {
    const canvas = this.#canvas
    const points: Size = [canvas.clientWidth || 1, canvas.clientHeight || 1]
    const box = this.#window.querySelector('.host-composer')?.getBoundingClientRect()
    const composer = box ? [...this.#shareOf(box.left, box.bottom), ...this.#shareOf(box.right, box.top)] : [0, 0, 0, 0]
    this.#player.layOut({ points, sharpness: this.#sharpness, composer })
    const shown = canvas.parentElement!.querySelector<HTMLImageElement>('img.el-picture')
    const key = `${points} ${getComputedStyle(canvas).colorScheme} ${shown?.src}`
    const load = async () => {
      const picture = await scenePicture(shown, points, [canvas.width, canvas.height])
      if (this.#scene?.key === key) this.#gpu.setScene(picture)
    }
    if (this.#scene?.key !== key) this.#scene = { key, ready: load() }
    return this.#scene.ready
  }

  /** Never runs ahead of the story's clock, so a pause shows the frame that a snapshot would. */
  #playOn(isChanged: boolean, since = performance.now()): void {
    this.#tick ??= requestAnimationFrame(() => {
      this.#tick = undefined
      if (this.#time === undefined || this.#stopped.signal.aborted) return
      const [before, now] = [this.#time, performance.now()]
      this.#time = Math.min(this.#playback.time, before + now - since)
      if (isChanged || this.#player.frameAt(before) < this.#player.frameAt(this.#time))
        this.#player.show(this.#time, true)
      if (this.#time < this.#playback.time) this.#playOn(false, now)
    })
  }

  /** Resolves once the playback is drawn, or is being played up to. */
  async update(playback: Playback): Promise<void> {
    const keys = playback.inputs.map(input => JSON.stringify(input))
    if (playback.time < this.#playback.time) {
      this.#player.rewind()
      this.#fed.clear()
      this.#time = undefined
    }
    const isNews = ({ type }: ShaderInput, index: number) =>
      !this.#fed.has(keys[index]!) && (type === 'values' || !this.#hasPointer)
    this.#player.feed(...playback.inputs.filter(isNews))
    const isAtRest = playback.time === this.#time
    this.#fed = new Set(keys)
    this.#playback = playback
    await this.#layOut()
    if (this.#playback !== playback || this.#stopped.signal.aborted) return
    const step = playback.time - (this.#time ?? -Infinity)
    if (step <= LONGEST_STEP_MS && !this.#isFrozen) return this.#playOn(isAtRest)
    // A slow machine falls behind a running clock too, and catching up would only put it further behind.
    const isBehind = this.#tick !== undefined
    this.#player.show((this.#time = playback.time), isBehind)
  }

  stop(): void {
    this.#stopped.abort()
    this.#sizes.disconnect()
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext()
  }
}
