import type { ControlIntent, Intent, Spot } from '../protocol/intent.ts'
import type { NodePath } from '../protocol/node-path.ts'
import type { Place, Step } from '../protocol/story.ts'
import { tickedAnswer } from '../protocol/ticked-answer.ts'
import { type Control, controlAt, isA } from '../sites/controls.ts'
import { hasRing } from './focusing.ts'
import { findControl } from './play-step.ts'
import { placeOf } from './places.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'

/** A place that is in no site, however the sites lie. */
const OUTSIDE: Place = [-1000, -1000]

/** The control at a path, if a step that names its key would find that very one. */
function namedControl(stage: Stage, site: Site | undefined, path: NodePath | undefined): Control | undefined {
  const control = site && controlAt(site.controls, path)
  return control && findControl(stage, control.key, control.node.type)?.control === control ? control : undefined
}

const showPaneStep = (stage: Stage, id?: string): Step[] =>
  stage.panes.filter(({ args }) => args.id === id).map(({ args }) => ({ click: { text: args.title ?? args.id } }))

const closePaneStep = (id?: string): Step => ({ event: 'ui.close', input: { id, origin: { kind: 'person' } } })

const tickSteps = ({ questions }: Stage, option: string): Step[] =>
  questions[0]?.options.includes(option) ? [{ click: { text: option } }] : []

function releaseSteps(stage: Stage, at: Spot): Step[] {
  if (!stage.drag) return []
  const { from, origin, hit, hasMoved } = stage.drag
  const [start, end] = [placeOf(stage, from, origin), placeOf(stage, at, origin)]
  if (hasMoved) return start && end ? [{ drag: [start, end] }] : []
  if (hit.mark?.kind === 'tab') return showPaneStep(stage, hit.mark.id)
  if (hit.mark?.kind === 'close') return [closePaneStep(stage.shownPaneId)]
  if (hit.mark?.kind === 'band-toggle') return [{ key: 'ctrl+x ctrl+a' }]
  const [question] = stage.questions
  if (hit.mark?.kind === 'option' && question?.ticked) return tickSteps(stage, hit.mark.id ?? '')
  if (hit.mark?.kind === 'option') return [{ answer: hit.mark.id ?? '' }]
  if (hit.mark?.kind === 'submit') return question && tickedAnswer(question) ? [{ answer: tickedAnswer(question) }] : []
  const control = namedControl(stage, hit.site, hit.path)
  if (isA(control, 'Button')) return [{ press: control.key }]
  if (isA(control, 'Input') && hit.site && !hasRing(stage, hit.site, control)) return [{ click: { key: control.key } }]
  return start ? [{ click: start }] : []
}

function controlSteps(stage: Stage, intent: ControlIntent): Step[] {
  const site = stage.sites.get(intent.site)
  const control = site && controlAt(site.controls, intent.path)
  if (!control) return []
  const { key } = control
  if (intent.type === 'focus') return isA(control, 'Input') || isA(control, 'Select') ? [{ click: { key } }] : []
  if (intent.type === 'input') return [{ input: key, text: intent.text, submit: intent.isSubmit }]
  if (intent.type === 'select') return [{ select: key, value: intent.value }]
  if (intent.href !== undefined) return [{ click: { text: intent.href } }]
  const isUnique = namedControl(stage, site, intent.path) !== undefined
  return [isUnique || !isA(control, 'Button') ? { press: key } : { click: { text: control.node.props.label } }]
}

/** The steps that would do what an intent is about to. They name keys where they can, so they hold on any surface. */
export function stepsOf(stage: Stage, intent: Intent): Step[] {
  switch (intent.type) {
    case 'wheel': {
      const at = placeOf(stage, intent.at)
      return [{ wheel: intent.by, ...(at && { at }) }]
    }
    case 'pointer': {
      if (intent.action === 'up') return releaseSteps(stage, intent.at)
      const hover = intent.action === 'move' && !stage.drag && placeOf(stage, intent.at)
      return hover ? [{ hover }] : []
    }
    case 'pointer-leave':
      return stage.pointer ? [{ hover: OUTSIDE }] : []
    case 'key':
      return [{ key: intent.key === ' ' ? 'space' : intent.key }]
    case 'text':
      return [{ type: intent.text }]
    case 'press':
    case 'focus':
    case 'input':
    case 'select':
      return controlSteps(stage, intent)
    case 'blur':
      return stage.holder ? [{ click: OUTSIDE }] : []
    case 'show-pane':
      return showPaneStep(stage, intent.id)
    case 'close-pane':
      return [closePaneStep(intent.id)]
    case 'toggle-band':
      return [{ key: 'ctrl+x ctrl+a' }]
    case 'answer':
      return [{ answer: intent.text }]
    case 'tick':
      return tickSteps(stage, intent.option)
    case 'dismiss-toast':
      return [{ click: { text: intent.text } }]
    case 'threw':
      return []
    case 'resize': {
      const { columns = stage.window.columns, rows = stage.window.rows } = intent
      return intent.columns === undefined && intent.rows === undefined ? [] : [{ resize: [columns, rows] }]
    }
  }
}
