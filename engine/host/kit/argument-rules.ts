import * as is from '../../catalog/value-rules.ts'

const scope = { in: is.optional(is.string) }

/** What each call that stands for a surface or a person takes as its first argument. */
const ARGUMENTS: Record<string, is.Shape | is.ValueRule> = {
  mount: {
    plugin: is.string,
    requestId: is.optional(is.string),
    viewport: is.optional(is.shaped({ columns: is.count, rows: is.count })),
  },
  press: { key: is.string, link: is.optional(is.shaped({ href: is.string })) },
  input: { key: is.string, text: is.string, kind: is.optional(is.oneOf('change', 'submit')) },
  select: { key: is.string, value: is.string },
  key: { key: is.string, ...scope },
  pointer: { type: is.string, x: is.finiteNumber, y: is.finiteNumber, ...scope },
  resize: { columns: is.count, rows: is.count, ...scope },
  post: is.rule('JSON data', data => data !== undefined),
  advance: is.milliseconds,
  setBeneath: is.listOf(
    is.shaped({ x: is.finiteNumber, y: is.finiteNumber, columns: is.finiteNumber, rows: is.finiteNumber }),
  ),
  setWindowFocused: is.boolean,
  setMotionReduced: is.boolean,
  redraw: is.optional(is.record),
}

export function checkArgument(call: string, argument: unknown): void {
  const rule = ARGUMENTS[call] ?? is.anything
  const wrong =
    typeof rule === 'function'
      ? is.misfit({ 'its argument': rule }, { 'its argument': argument })
      : is.misfit(rule, argument)
  if (wrong) throw new TypeError(`${call}: ${wrong}`)
}
