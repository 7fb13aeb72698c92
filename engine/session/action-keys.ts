import { type Control, isA } from '../sites/controls.ts'
import type { ButtonNode } from '../protocol/tree.ts'
import { visibleSites } from './compose-frame.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'
import { press } from './work-control.ts'

/** The default keys whose action no part of Claude Code takes at the prompt, so that a Button may. */
export const BUTTON_ACTIONS: Record<string, string> = {
  'ctrl+x b': 'app:cycleDiffBase',
  'ctrl+up': 'app:diffFileListUp',
  'meta+up': 'app:diffFileListUp',
  'ctrl+down': 'app:diffFileListDown',
  'meta+down': 'app:diffFileListDown',
}

const rank = ({ request: { component } }: Site): number => ['AbovePrompt', 'Pane'].indexOf(component)

/** Presses the Button that has this key's action: a pane's before the band's before any other, then the last drawn. */
export async function pressByAction(stage: Stage, key: string): Promise<boolean> {
  if (!stage.isTerminal || !Object.hasOwn(BUTTON_ACTIONS, key)) return false
  const isBound = (control: Control): control is Control<ButtonNode> =>
    isA(control, 'Button') && control.node.props.action === BUTTON_ACTIONS[key]
  const site = visibleSites(stage)
    .toSorted((one, other) => rank(one) - rank(other))
    .findLast(({ controls }) => controls.some(isBound))
  const button = site?.controls.findLast(isBound)
  if (site && button) await press(stage, site, button)
  return button !== undefined
}
