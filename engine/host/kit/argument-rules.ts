import * as is from '../../catalog/kinds.ts'

const scope = { in: is.optional(is.text) }

/** What each call that stands for a surface or a person takes as its first argument. */
const ARGUMENTS: Record<string, is.Shape | is.Kind> = {
  mount: {
    plugin: is.text,
    requestId: is.optional(is.text),
    viewport: is.optional(is.shaped({ columns: is.count, rows: is.count })),
  },
  press: { key: is.text, link: is.optional(is.shaped({ href: is.text })) },
  input: { key: is.text, text: is.text, kind: is.optional(is.oneOf('change', 'submit')) },
  select: { key: is.text, value: is.text },
  key: { key: is.text, ...scope },
  pointer: { type: is.text, x: is.number, y: is.number, ...scope },
  resize: { columns: is.count, rows: is.count, ...scope },
  post: is.kind('JSON data', data => data !== undefined),
  advance: is.wait,
  setBeneath: is.listOf(is.shaped({ x: is.number, y: is.number, columns: is.number, rows: is.number })),
  setWindowFocused: is.flag,
  setMotionReduced: is.flag,
  redraw: is.optional(is.record),
}

const isKind = (rule: is.Shape | is.Kind): rule is is.Kind => typeof rule.fits === 'function'

export function checkArgument(call: string, argument: unknown): void {
  const rule = ARGUMENTS[call] ?? is.anything
  const wrong = isKind(rule)
    ? is.misfit({ 'its argument': rule }, { 'its argument': argument })
    : is.misfit(rule, argument)
  if (wrong) throw new TypeError(`${call}: ${wrong}`)
}
