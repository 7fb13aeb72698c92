import type { ButtonNode, InputNode, MarkdownNode, SelectNode } from '../protocol/tree.ts'
import type { Control } from '../sites/controls.ts'
import { inputHolding, type InputState, selectHolding } from '../sites/fields.ts'
import type { Props, Site } from './site.ts'
import type { Stage } from './stage.ts'

type Workable = Control<ButtonNode | InputNode | SelectNode | MarkdownNode>

async function operate(
  stage: Stage,
  site: Site,
  control: Workable,
  event: 'press' | 'input' | 'select',
  rest: Props,
): Promise<void> {
  const { plugin, key, node } = control
  const input = { plugin, element: key, ...site.address, surface: stage.surface, ...rest }
  if (node.press) await stage.mods.runtime.operate(`ui.${event}`, input, node.press)
}

export function press(
  stage: Stage,
  site: Site,
  control: Control<ButtonNode | MarkdownNode>,
  href?: string,
): Promise<void> {
  stage.report.addDeed({ type: 'press', site: site.id, path: control.path, href })
  return operate(stage, site, control, 'press', href === undefined ? {} : { link: { href } })
}

/** Raises `ui.input` only when the text has changed, and not for a move of the cursor. */
export async function changeInput(
  stage: Stage,
  site: Site,
  control: Control<InputNode>,
  state: InputState,
): Promise<void> {
  const { text } = site.fieldOf(control) as InputState
  site.setField(control, state)
  if (state.text === text) return
  stage.report.addDeed({ type: 'input', site: site.id, path: control.path, text: state.text, isSubmit: false })
  await operate(stage, site, control, 'input', { kind: 'change', value: state.text })
}

/** Enter empties the field, even one that was drawn with a `value`. */
export function submitInput(stage: Stage, site: Site, control: Control<InputNode>, text?: string): Promise<void> {
  const value = text ?? (site.fieldOf(control) as InputState).text
  site.setField(control, inputHolding(''))
  stage.report.addDeed({ type: 'input', site: site.id, path: control.path, text: value, isSubmit: true })
  return operate(stage, site, control, 'input', { kind: 'submit', value })
}

export async function pick(
  stage: Stage,
  site: Site,
  control: Control<SelectNode>,
  value: string | undefined,
): Promise<void> {
  if (value === undefined || !control.node.props.options.some(option => option.value === value)) return
  site.setField(control, selectHolding(control.node, value))
  stage.report.addDeed({ type: 'select', site: site.id, path: control.path, value })
  await operate(stage, site, control, 'select', { value })
}
