import { look, NULL_DEVICE } from './paths.ts'
import { type Context, noAnswer, type Program, rowOf } from './program.ts'

const integer = (text: string): number => (/^\s*-?\d+\s*$/.test(text) ? Number(text) : noAnswer())

export function testOne(context: Context, operator: string, operand: string): boolean {
  if (operator === '-z' || operator === '-n') return (operand === '') === (operator === '-z')
  if (!/^-[efdsrwxLh]$/.test(operator) || operand === NULL_DEVICE) noAnswer()
  const found = look(context, operand, operator === '-L' || operator === '-h')
  if (!found) return false
  const { kind } = found
  const isOpen = kind !== 'file' || found.error === undefined
  if (operator === '-x') return kind === 'dir' || noAnswer()
  const hasBytes = kind !== 'file' || found.size > 0
  return rowOf(
    {
      e: true,
      r: isOpen,
      w: isOpen,
      f: kind === 'file',
      d: kind === 'dir',
      s: hasBytes,
      L: kind === 'link',
      h: kind === 'link',
    },
    operator.slice(1),
  )
}

export function testTwo(left: string, operator: string, right: string): boolean {
  if (!operator.startsWith('-'))
    return rowOf({ '=': left === right, '==': left === right, '!=': left !== right }, operator)
  const [a, b] = [integer(left), integer(right)]
  return rowOf({ eq: a === b, ne: a !== b, lt: a < b, le: a <= b, gt: a > b, ge: a >= b }, operator.slice(1))
}

function holds(context: Context, args: string[]): boolean {
  const [first = '', second = '', third = ''] = args
  if (args.length <= 1) return first !== ''
  if (first === '!' && !(args.length === 3 && /^(!?==?|-\w\w)$/.test(second))) return !holds(context, args.slice(1))
  return args.length === 2
    ? testOne(context, first, second)
    : args.length === 3
      ? testTwo(first, second, third)
      : noAnswer()
}

export const test: Program = (args, context) => ({ exitCode: holds(context, args) ? 0 : 1 })
