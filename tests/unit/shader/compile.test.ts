import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileShader } from '../../../engine/shader/compile-shader.ts'
import { ROOT } from '../../support/cli.ts'

const WATER = readFileSync(join(ROOT, 'examples', 'tide', 'hooks', 'water.ts'), 'utf8')
const compile = text => compileShader({ file: 'shader.ts', text })
const programOf = (top, passes) =>
  compile(`import { buffer, picture, shader, shapes, time, vec2, vec4 } from 'claude-code/shader'
    ${top}
    const main = picture(p => ${top ? 'target.at(p.cell)' : 'vec4(time)'})
    export default shader({ passes: [${passes}] })`).program

test('a mangled file compiles or is refused with a line and a fix, and never crashes', () => {
  const tokens = WATER.split(/\b/)
  const swaps = fc.array(fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom('', ...tokens)), {
    minLength: 1,
    maxLength: 3,
  })
  const check = changes => {
    const outcome = compile(changes.reduce((all, [place, token]) => all.with(place, token), tokens).join(''))
    if (!outcome.program)
      expect(outcome).toMatchObject({ place: { line: expect.any(Number) }, fix: expect.any(String) })
  }
  fc.assert(fc.property(swaps, check), { seed: 22, numRuns: 1000 })
})

test('the digest follows what is drawn, and not how the file is saved or named', () => {
  const { digest } = compile(WATER).program
  const saved = [
    `\ufeff${WATER}`,
    WATER.replaceAll('\n', '\r\n'),
    `// A note\n${WATER}`,
    WATER.replaceAll('slope', 'tilt'),
  ]
  expect(saved.map(text => compile(text).program.digest)).toEqual(saved.map(() => digest))
  expect(compile(WATER.replace('190', '191')).program.digest).not.toBe(digest)
})

test("none of a mod's names reaches the GLSL", () => {
  const { program } = compile(WATER.replaceAll('swell', 'gl_Evil').replaceAll('slope', 'gl_Worse'))
  expect(JSON.stringify(program.passes)).not.toMatch(/Evil|Worse/)
})

test.each([
  ['brackets', `const a = ${'('.repeat(60_000)}1${')'.repeat(60_000)}`],
  ['an operator', `const a = ${'!'.repeat(100_000)}1`],
  [
    'calls',
    `const f0 = x => x\n${Array.from({ length: 4000 }, (_, n) => `const f${n + 1} = x => f${n}(x)`).join('\n')}\nf4000(1)`,
  ],
])('a file that nests %s thousands deep is refused', (_, text) => {
  expect(compile(text).message).toMatch(/too deeply/)
})

test('a list that doubles at each step is not copied for ever', () => {
  const doubled = name =>
    Array.from({ length: 60 }, (_, n) => `const ${name}${n + 1} = [${name}${n}, ${name}${n}]`).join('\n')
  const text = `import { time } from 'claude-code/shader'
    const a0 = [1], b0 = [2]\n${doubled('a')}\n${doubled('b')}\nconst either = time > 1 ? a60 : b60`
  expect(compile(text).message).toMatch(/over 16384 steps/)
})

const DOTS = clear =>
  `const dots = shapes({ count: 1, cover: 1, into: target, clear: ${clear} }, v => ({ at: vec2(v) }), () => vec4(1))`

test.each([
  ['a picture alone', '', 'main', false],
  ['a buffer that is written first', 'const target = buffer({}, () => vec4(time))', 'target, main', false],
  ['a buffer that is written last', 'const target = buffer({}, () => vec4(time))', 'main, target', true],
  ['a buffer that reads itself', 'const target = buffer({}, p => target.at(p.cell))', 'target, main', true],
  ['shapes that pile up', `const target = buffer({})\n${DOTS(false)}`, 'target, dots, main', true],
  ['shapes that clear', `const target = buffer({})\n${DOTS(true)}`, 'target, dots, main', false],
])('earlier frames are played only where they matter: %s', (_, top, passes, hasMemory) => {
  expect(programOf(top, passes).history > 0).toBe(hasMemory)
})
