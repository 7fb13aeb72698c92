import type { Glsl, ShaderPass, ShaderProgram } from '../../../engine/protocol/shader.ts'
import { createTable, createTexture, type Size, Target } from './targets.ts'

type Gl = WebGL2RenderingContext
type Linked = { program: WebGLProgram; uniforms: { name: string; type: number; location: WebGLUniformLocation }[] }

/** The numbers of one frame, by the names that the GLSL gives them. */
export type Uniforms = Record<string, number[]>

function link(gl: Gl, { vertex, fragment }: Glsl): Linked {
  const program = gl.createProgram()
  const shaders = [vertex, fragment].map((source, index) => {
    const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!
    gl.shaderSource(shader, source)
    gl.compileShader(shader)
    gl.attachShader(program, shader)
    return shader
  })
  gl.linkProgram(program)
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(
      [...shaders.map(shader => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join(' ').trim(),
    )
  const uniforms = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, index) => {
    const { name, type } = gl.getActiveUniform(program, index)!
    return { name: name.replace('[0]', ''), type, location: gl.getUniformLocation(program, name)! }
  })
  return { program, uniforms }
}

/** A compiled shader on one WebGL2 context. */
export class Gpu {
  readonly #gl: Gl
  readonly #passes: ShaderPass[]
  readonly #linked: (Linked | undefined)[]
  /** The scene and the tables, by their names in the GLSL. */
  readonly #textures = new Map<string, WebGLTexture>()
  #targets: (Target | undefined)[] = []
  #points: Size = [1, 1]
  #isFresh = true
  #hasNewScene = false

  constructor(gl: Gl, { passes, tables }: ShaderProgram) {
    for (const name of ['EXT_color_buffer_float', 'OES_texture_float_linear']) gl.getExtension(name)
    this.#gl = gl
    this.#passes = passes
    this.#linked = passes.map(({ glsl }) => glsl && link(gl, glsl))
    tables.forEach((words, index) => this.#textures.set(`table${index}`, createTable(gl, words)))
    this.#textures.set('scene', createTexture(gl, { filter: 'linear', wrap: 'clamp' }))
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true)
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true)
    gl.disable(gl.DITHER)
  }

  /** Empties every buffer. `points` is the window, and `sharpness` the picture's pixels for each of its points. */
  restart(points: Size, sharpness: number): void {
    const gl = this.#gl
    const scaled = (scale: number) => points.map(side => Math.max(1, Math.round(side * scale))) as Size
    ;[gl.canvas.width, gl.canvas.height] = scaled(sharpness)
    for (const target of this.#targets) target?.free()
    this.#targets = this.#passes.map(pass =>
      pass.kind === 'buffer' ? new Target(gl, pass, pass.size ?? scaled(pass.scale ?? sharpness)) : undefined,
    )
    this.#points = points
    this.#isFresh = true
  }

  setScene(picture: TexImageSource): void {
    const gl = this.#gl
    gl.bindTexture(gl.TEXTURE_2D, this.#textures.get('scene')!)
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture)
    this.#hasNewScene = true
  }

  #use({ program, uniforms }: Linked, numbers: Uniforms, res: Size): void {
    const gl = this.#gl
    const all: Uniforms = { ...numbers, res, size: this.#points, px: [this.#points[0] / res[0]] }
    gl.useProgram(program)
    gl.viewport(0, 0, ...res)
    let unit = 0
    for (const { name, type, location } of uniforms) {
      const value = all[name]
      if (!value) {
        gl.activeTexture(gl.TEXTURE0 + unit)
        gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(name) ?? this.#targets[Number(/\d+/.exec(name))]!.texture)
        gl.uniform1i(location, unit++)
      } else if (value.length > 0) {
        gl[type === gl.FLOAT_VEC4 ? 'uniform4fv' : type === gl.FLOAT_VEC2 ? 'uniform2fv' : 'uniform1fv'](
          location,
          value,
        )
      }
    }
  }

  #draw(pass: ShaderPass): void {
    const gl = this.#gl
    if (pass.kind !== 'shapes') return gl.drawArrays(gl.TRIANGLES, 0, 3)
    if (pass.clear) gl.clear(gl.COLOR_BUFFER_BIT)
    gl.enable(gl.BLEND)
    gl.blendFunc(gl.ONE, pass.blend === 'add' ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA)
    const mode = { triangles: gl.TRIANGLES, strip: gl.TRIANGLE_STRIP, points: gl.POINTS, lines: gl.LINES }[pass.draw]
    gl.drawArraysInstanced(mode, 0, pass.count, pass.instances)
    gl.disable(gl.BLEND)
  }

  /**
   * Runs a frame's passes. `buffers` leaves out what is drawn on the picture, for a frame that nobody will see, and
   * `picture` leaves the moving buffers as they are, to show the last frame again.
   */
  run(given: Uniforms, only?: 'buffers' | 'picture'): void {
    const gl = this.#gl
    const numbers = { ...given, fresh: [Number(this.#isFresh)] }
    this.#passes.forEach((pass, index) => {
      const linked = this.#linked[index]
      const target = this.#targets[pass.kind === 'shapes' ? (pass.into ?? -1) : index]
      const { once = false, repeat = 1 } = pass.kind === 'buffer' ? pass : {}
      const isDue = once ? this.#isFresh || this.#hasNewScene : only !== (target ? 'picture' : 'buffers')
      for (let turn = 0; linked && isDue && turn < repeat; turn++) {
        this.#use(linked, { ...numbers, turn: [turn] }, target?.size ?? [gl.canvas.width, gl.canvas.height])
        if (target) target.write(pass.kind === 'shapes' && !pass.clear, () => this.#draw(pass))
        else {
          gl.bindFramebuffer(gl.FRAMEBUFFER, null)
          this.#draw(pass)
        }
      }
    })
    this.#isFresh = this.#hasNewScene = false
  }
}
