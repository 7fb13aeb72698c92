import type { BufferOptions } from '../../../engine/protocol/shader.ts'

type Gl = WebGL2RenderingContext
export type Size = [width: number, height: number]
type Side = { texture: WebGLTexture; framebuffer: WebGLFramebuffer }

/** Makes a texture, and leaves it bound. */
export function createTexture(gl: Gl, { filter, wrap }: Pick<BufferOptions, 'filter' | 'wrap'>): WebGLTexture {
  const texture = gl.createTexture()
  gl.bindTexture(gl.TEXTURE_2D, texture)
  const near = filter === 'nearest' ? gl.NEAREST : gl.LINEAR
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, near)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter === 'mipmap' ? gl.LINEAR_MIPMAP_LINEAR : near)
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, axis, wrap === 'repeat' ? gl.REPEAT : gl.CLAMP_TO_EDGE)
  return texture
}

export function createTable(gl: Gl, words: number[]): WebGLTexture {
  const texture = createTexture(gl, { filter: 'nearest', wrap: 'clamp' })
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    gl.RGBA32UI,
    words.length / 4,
    1,
    0,
    gl.RGBA_INTEGER,
    gl.UNSIGNED_INT,
    new Uint32Array(words),
  )
  return texture
}

/** A shader's buffer: two textures that take turns, so that a pass can read what it last wrote. */
export class Target {
  readonly size: Size
  readonly #gl: Gl
  readonly #hasLevels: boolean
  #sides: [read: Side, written: Side]

  constructor(gl: Gl, options: BufferOptions, size: Size) {
    this.size = size
    this.#gl = gl
    this.#hasLevels = options.filter === 'mipmap'
    const format = options.float === 32 ? gl.RGBA32F : options.float === 16 ? gl.RGBA16F : gl.RGBA8
    const side = (): Side => {
      const [texture, framebuffer] = [createTexture(gl, options), gl.createFramebuffer()]
      gl.texStorage2D(gl.TEXTURE_2D, this.#hasLevels ? 32 - Math.clz32(Math.max(...size)) : 1, format, ...size)
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer)
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
      return { texture, framebuffer }
    }
    this.#sides = [side(), side()]
  }

  get texture(): WebGLTexture {
    return this.#sides[0].texture
  }

  /** With `keeps`, `draw` starts from what the buffer holds. */
  write(keeps: boolean, draw: () => void): void {
    const gl = this.#gl
    const [read, written] = this.#sides
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, written.framebuffer)
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read.framebuffer)
    if (keeps) gl.blitFramebuffer(0, 0, ...this.size, 0, 0, ...this.size, gl.COLOR_BUFFER_BIT, gl.NEAREST)
    draw()
    this.#sides = [written, read]
    if (!this.#hasLevels) return
    gl.bindTexture(gl.TEXTURE_2D, written.texture)
    gl.generateMipmap(gl.TEXTURE_2D)
  }

  free(): void {
    for (const { texture, framebuffer } of this.#sides) {
      this.#gl.deleteFramebuffer(framebuffer)
      this.#gl.deleteTexture(texture)
    }
  }
}
