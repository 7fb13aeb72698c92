import { isDeepStrictEqual } from 'node:util'
import type { Fields } from '../../protocol/fields.ts'
import type { Step } from '../../protocol/step.ts'
import type { ClientAct } from '../../protocol/story.ts'

export type TestAct = Step | ClientAct
export type MountStep = Extract<Step, { mount: unknown }>

/** A test has to invent these. In a story, each surface works out its own. */
const LAID_OUT_PROPS =
  /^(bodyColumns|placement|scroll|view|maxRows|maxColumns|columns|rows|isFocused|isCollapsed|onScreen)$/

export const ownProps = (props: Fields = {}): Fields =>
  Object.fromEntries(Object.entries(props).filter(([name]) => !LAID_OUT_PROPS.test(name)))

export const isOnClient = (act: TestAct): act is ClientAct => 'kind' in act

/** A press that no `click` step makes. */
function isOddPress(act: TestAct): boolean {
  const { type, button, shift, alt, ctrl } = isOnClient(act) && act.kind === 'pointer' ? act.event : ({} as Fields)
  return type === 'down' && Boolean((button ?? 'left') !== 'left' || shift || alt || ctrl)
}

/** A test's acts as steps, but for the keys, plain clicks and moves in a Client, which a story makes as a person would. */
export function asStoryActs(acts: TestAct[], mounted: MountStep): TestAct[] {
  let drawnWith = mounted.props
  let held: 'plain' | 'odd' | undefined

  function redraw({ props: given }: MountStep): Step {
    const before = drawnWith
    drawnWith = ownProps(given)
    return isDeepStrictEqual(drawnWith, before) ? { redraw: mounted.mount } : { ...mounted, props: drawnWith }
  }

  function point(act: ClientAct): TestAct {
    const { type } = act.event
    if (type === 'down') held = isOddPress(act) ? 'odd' : 'plain'
    const isPlain = held !== 'odd' && type !== 'leave' && (type !== 'up' || held === 'plain')
    if (type === 'up') held = undefined
    return isPlain ? act : { client: act.client, pointer: act.event }
  }

  return acts.map(act => ('mount' in act ? redraw(act) : isOnClient(act) && act.kind === 'pointer' ? point(act) : act))
}

/** Whether the test did more than press, fill in, choose, and use a Client with keys and the plain pointer. */
export const hasRareAct = (acts: TestAct[]): boolean =>
  acts.some(act => ['mount', 'redraw', 'link', 'post', 'window', 'pointer'].some(field => field in act))
