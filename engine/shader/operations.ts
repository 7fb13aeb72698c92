/**
 * `fold` works a lane out while reading, and `glsl` spells the step with its guard, so that no value is NaN or
 * infinite. `cost` is for one lane, in additions, as measured from the reports of `claude plugin validate`.
 */
export type Operation = {
  cost: number
  takes?: number
  fold?: (...lanes: number[]) => number
  glsl: (...args: string[]) => string
}

type Fold = NonNullable<Operation['fold']>

const named = (name: string, cost: number, fold?: Fold): Operation => ({
  cost,
  fold,
  glsl: (...args) => `${name}(${args.join(', ')})`,
})
const infix = (sign: string, fold: Fold, cost = 1): Operation => ({ cost, fold, glsl: (a, b) => `${a} ${sign} ${b}` })

const nonzero = (x: string) => `((step(0.0, ${x}) * 2.0 - 1.0) * max(abs(${x}), 1e-18))`
const over = (a: string, b: string) => `clamp(${a} / ${nonzero(b)}, -1e18, 1e18)`

/** On numbers and vectors, lane by lane. One with no `fold` says how many arguments it `takes`. */
export const LANE_FUNCTIONS: Record<string, Operation> = {
  abs: named('abs', 1, x => Math.abs(x)),
  sign: named('sign', 1, x => Math.sign(x)),
  floor: named('floor', 1, x => Math.floor(x)),
  trunc: named('trunc', 1, x => Math.trunc(x)),
  fract: named('fract', 1, x => x - Math.floor(x)),
  sin: named('sin', 4, x => Math.sin(x)),
  cos: named('cos', 4, x => Math.cos(x)),
  sqrt: { cost: 4, fold: x => Math.sqrt(x), glsl: x => `sqrt(max(${x}, 0.0))` },
  exp: { cost: 4, fold: x => Math.exp(x), glsl: x => `exp(min(${x}, 41.0))` },
  log: { cost: 4, fold: x => Math.log(x), glsl: x => `log(max(${x}, 1e-30))` },
  tanh: { cost: 12, fold: x => Math.tanh(x), glsl: x => `tanh(clamp(${x}, -10.0, 10.0))` },
  dx: { ...named('dFdx', 1), takes: 1 },
  dy: { ...named('dFdy', 1), takes: 1 },
  fwidth: { ...named('fwidth', 1), takes: 1 },
  min: named('min', 1, (a, b) => Math.min(a, b)),
  max: named('max', 1, (a, b) => Math.max(a, b)),
  step: named('step', 1, (edge, x) => Number(x >= edge)),
  mod: { cost: 6, fold: (a, b) => a - b * Math.floor(a / b), glsl: (a, b) => `${a} - ${b} * floor(${over(a, b)})` },
  quot: { cost: 6, fold: (a, b) => Math.trunc(a / b), glsl: (a, b) => `trunc(${over(a, b)})` },
  pow: { cost: 9, fold: (a, b) => a ** b, glsl: (a, b) => `min(pow(max(${a}, 1e-30), ${b}), 1e18)` },
  atan: { cost: 20, fold: (y, x) => Math.atan2(y, x), glsl: (y, x) => `atan(${y}, ${nonzero(x)})` },
  mix: named('mix', 1, (a, b, t) => a + (b - a) * t),
  clamp: {
    cost: 1,
    fold: (x, low, high) => Math.min(Math.max(x, low), high),
    glsl: (x, low, high) => `min(max(${x}, ${low}), ${high})`,
  },
  smoothstep: {
    cost: 9,
    takes: 3,
    glsl: (from, to, x) => `smoothstep(0.0, 1.0, (${x} - ${from}) / ${nonzero(`${to} - ${from}`)})`,
  },
}

export const OPERATIONS: Record<string, Operation> = {
  ...LANE_FUNCTIONS,
  '+': infix('+', (a, b) => a + b),
  '-': infix('-', (a, b) => a - b),
  '*': infix('*', (a, b) => a * b),
  '/': { cost: 4, fold: (a, b) => a / b, glsl: over },
  '%': { cost: 8, fold: (a, b) => a % b, glsl: (a, b) => `${a} - ${b} * trunc(${over(a, b)})` },
  negate: { cost: 1, fold: x => -x, glsl: x => `-${x}` },

  length: named('length', 1),
  dot: named('dot', 1),
  normalize: { cost: 2, glsl: v => `${v} / max(length(${v}), 1e-18)` },

  '<': infix('<', (a, b) => Number(a < b)),
  '<=': infix('<=', (a, b) => Number(a <= b)),
  '>': infix('>', (a, b) => Number(a > b)),
  '>=': infix('>=', (a, b) => Number(a >= b)),
  '==': infix('==', (a, b) => Number(a === b)),
  '!=': infix('!=', (a, b) => Number(a !== b)),
  and: infix('&&', (a, b) => a & b),
  or: infix('||', (a, b) => a | b),
  not: { cost: 1, fold: x => 1 - x, glsl: x => `!${x}` },
  select: { cost: 1, glsl: (test, a, b) => `${test} ? ${a} : ${b}` },

  'int+': infix('+', (a, b) => (a + b) | 0),
  'int-': infix('-', (a, b) => (a - b) | 0),
  'int*': infix('*', Math.imul, 4),
  'int&': infix('&', (a, b) => a & b),
  'int|': infix('|', (a, b) => a | b),
  'int^': infix('^', (a, b) => a ^ b),
  'int<<': { cost: 1, fold: (a, b) => a << b, glsl: (a, b) => `${a} << (${b} & 31)` },
  'int>>': { cost: 1, fold: (a, b) => a >> b, glsl: (a, b) => `${a} >> (${b} & 31)` },
  'int>>>': { cost: 1, fold: (a, b) => (a >>> b) | 0, glsl: (a, b) => `int(uint(${a}) >> (${b} & 31))` },
  int: {
    cost: 1,
    fold: x => x | 0,
    glsl: x => `abs(${x}) < 2147483648.0 ? int(${x}) : int(uint(mod(${x}, 4294967296.0)))`,
  },
  signed: named('float', 1, x => x),
  unsigned: { cost: 1, fold: x => x >>> 0, glsl: x => `float(uint(${x}))` },
}
