import { expect, test } from '@playwright/test'
import fc from 'fast-check'
import { compileShader } from '../../engine/shader/compile-shader.ts'
import { asShader, randomProgram, runAsJavaScript } from '../support/random-shader.ts'

const WIDTH = 16

/** Each shader's picture on a row of pixels, by the compiler's GLSL alone. */
function drawAll(page, sources) {
  const programs = sources.map(text => {
    const compiled = compileShader({ file: 'shader.ts', text })
    if (compiled instanceof Error) throw new Error(`${compiled.message}\n${text}`)
    return compiled.program.passes[0].glsl
  })
  const draw = ([all, width]) => {
    const gl = new OffscreenCanvas(width, 1).getContext('webgl2', { antialias: false })
    return all.map(({ vertex, fragment }) => {
      const program = gl.createProgram()
      for (const [index, source] of [vertex, fragment].entries()) {
        const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)
        gl.shaderSource(shader, source)
        gl.compileShader(shader)
        if (gl.getShaderInfoLog(shader)) throw new Error(gl.getShaderInfoLog(shader))
        gl.attachShader(program, shader)
      }
      gl.linkProgram(program)
      gl.useProgram(program)
      gl.drawArrays(gl.TRIANGLES, 0, 3)
      const bytes = new Uint8Array(4 * width)
      gl.readPixels(0, 0, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
      return Array.from({ length: width }, (_, x) => [...bytes.subarray(4 * x, 4 * x + 4)])
    })
  }
  return page.evaluate(draw, [programs, WIDTH])
}

/** Each is worked out at x = 3, which the compiler does not know. */
const BY_HAND = {
  'mod(-x, 8)': 5,
  '10 + (-x % 2)': 9,
  '10 + quot(-7, x)': 8,
  '100 + (-x) ** 3': 73,
  'pow(x + 1, 2.5)': 32,
  'smoothstep(4, 2, x) * 100': 50,
  'step(3, x) + step(4, x) * 2': 1,
  'length(vec2(x, 4)) + dot(vec3(x), vec3(1, 2, 3))': 23,
  'normalize(vec2(x, 4)).y * 100': 80,
  'atan(x, x) / PI * 100': 25,
  'mix(vec2(0, 10), vec2(8, 50), x / 4).yx.x': 40,
  '[10, 20, 30][x] + [10, 20, 30][x / 2] + vec4(1, 2, 3, 4)[x]': 54,
  '(x > 2) + (x > 5) + (x && 7) + (x - 3 || 20)': 28,
  'signed(int(x) * 1431655766)': 2,
  'signed((-int(x) >>> 28) + (-int(x) >> 28))': 14,
  'signed(int(x) << 33)': 6,
  'unsigned(-int(x)) / 2 ** 25': 128,
  'signed(int(x * 2 ** 31) >>> 24)': 128,
  'min(1 / (x - 3), 9) + sqrt(2 - x) + normalize(vec2(x - 3)).x': 9,
  '0 * log(x - 3) + 0 * exp(x * 100) + tanh(x * 100) + 0 / (x - 3)': 1,
  '(v => { v.zx = vec2(x, 5); v[x] += 1; return dot(v, vec4(1, 2, 3, 4)) })(vec4(1))': 24,
  '(v => { const copy = v; copy.x = x; return v.x })(vec2(8))': 8,
  '(() => { let sum = 0; for (let i = 0; i < 4; i++) sum += vec2(i, x); return sum.x * sum.y })()': 72,
}

test('operations give the values worked out by hand, and never NaN', async ({ page }) => {
  const names = 'atan dot exp int length log min mix mod normalize PI picture pow quot shader signed smoothstep sqrt'
  const shaderOf = expression => `
    import { ${names.replaceAll(' ', ', ')}, step, tanh, unsigned, vec2, vec3, vec4 } from 'claude-code/shader'
    export default shader({ passes: [picture(({ cell: { x } }) => vec4(${expression}) / 255)] })`
  const rows = await drawAll(page, Object.keys(BY_HAND).map(shaderOf))
  expect(Object.fromEntries(Object.keys(BY_HAND).map((name, index) => [name, rows[index][3][0]]))).toEqual(BY_HAND)
})

test('branches, loops, early exits and shared records give on the GPU what they give in JavaScript', async ({
  page,
}) => {
  const programs = fc.sample(randomProgram, { seed: 22, numRuns: Number(process.env.RUNS ?? 40) })
  const rows = await drawAll(page, programs.map(asShader))
  for (const [index, program] of programs.entries()) {
    const colorAt = runAsJavaScript(program)
    expect(rows[index], program).toEqual(rows[index].map((_, x) => colorAt(x)))
  }
})
