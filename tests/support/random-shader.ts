import fc from 'fast-check'

/** Whole numbers under 64 are exact on any GPU, so a program must give there just what it gives in JavaScript. */
const pick = (...choices) => fc.constantFrom(...choices)
const spelt = (parts, ...holes) =>
  fc.tuple(...holes).map(values => parts.reduce((text, part, index) => text + values[index - 1] + part))

const PLACES = ['a', 'b', 'c', 'record.v', 'list[1]', 'list[mod(a, 4)]', 'rows[mod(b, 2)].v', 'other.v']

const { block } = fc.letrec(tie => ({
  number: fc.oneof(
    { maxDepth: 2 },
    pick('x', 'i', '1', '2', '7', ...PLACES),
    spelt`mod(${tie('number')} ${pick('+', '-', '*')} ${tie('number')}, 64)`,
    spelt`(${tie('test')} ? ${tie('number')} : ${tie('number')})`,
    spelt`${pick('search', 'max')}(${tie('number')}, ${tie('number')})`,
    spelt`bump()`,
  ),
  test: fc.oneof(
    { maxDepth: 1 },
    spelt`${pick('x', 'i', ...PLACES)} ${pick('<', '>=', '!==')} ${pick('2', '5', '9', 'b')}`,
    spelt`(${tie('test')} ${pick('&&', '||')} bump() < ${pick('4', '12')})`,
  ),
  statement: fc.oneof(
    { maxDepth: 3 },
    spelt`{ const next = ${tie('number')}; ${pick(...PLACES)} = next }`,
    spelt`if (${tie('test')}) ${tie('block')} else ${tie('block')}`,
    spelt`if (${tie('test')}) return ${tie('number')};`,
    spelt`[a, b] = [b, a];`,
    spelt`for (${pick('let i = 0; i < 3; i++', 'let i = 6; i > 0; i -= 2', 'const i of range(3)')}) {
      ${tie('block')} if (${tie('test')}) ${pick('break', 'continue')}; ${tie('block')} }`,
  ),
  block: fc.array(tie('statement'), { minLength: 1, maxLength: 3 }).map(lines => `{\n${lines.join('\n')}\n}`),
}))

/** The text of a function `colorAt(x)`, which gives four whole numbers. It is JavaScript too. */
export const randomProgram = block.map(
  body => `function search(from, limit) {
  for (let n = 0; n < 4; n++) if (from + n > limit) return n
  return 5
}
function colorAt(x) {
  let a = x, b = 3, c = 0
  const i = 0, record = { v: 1 }, other = record, list = [x, 2, 3, 4], rows = [{ v: 5 }, { v: x }]
  const bump = () => (c = mod(c + 1, 64))
  const work = () => { ${body}\nreturn 63 }
  const result = work()
  return [result + a, b + c, record.v + list[0] + list[1] + list[2], list[3] + rows[0].v + rows[1].v]
}`,
)

export const asShader = program => `import { max, mod, picture, range, shader, vec4 } from 'claude-code/shader'
${program}
const main = picture(p => {
  const [r, g, b, a] = colorAt(p.cell.x)
  return vec4(r, g, b, a) / 255
})
export default shader({ fps: 30, passes: [main] })`

export const runAsJavaScript = program =>
  new Function('mod', 'max', 'range', `${program}\nreturn colorAt`)(
    (a, b) => a - b * Math.floor(a / b),
    Math.max,
    length => Array.from({ length }, (_, index) => index),
  )
